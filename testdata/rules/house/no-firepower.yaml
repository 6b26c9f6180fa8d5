# Every firepower test passes.

name: Armour, cover and shields all lose their test
rules: [fow-v3, house/no-firepower]
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 10, firepower: 6+, hits: 3}]}
defenders:
  - {profile: stug}
  - {profile: rifle_team, bulletproof_cover: true}
  - {profile: truck, gun_shield: true}
expect:
  stug.status: {destroyed: 1/3, bailed: 1/6}  # 1 or 2 is lower, and 3 ties
  rifle_team.status: {destroyed: 1/3}
  truck.status: destroyed
---
name: No die is rolled in an assault either
rules: [fow-v3, house/no-firepower]
play: assault
attackers:
  - {profile: ptrd, hits: 1}
defenders:
  - {profile: stug}
dice: [1]
expect: {stug.status: destroyed}
