# On an equal total in S6, a failed firepower test bails the crew out.

name: A failed test bails the crew out
rules: [fow-v3, house/as-translated]
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 8, firepower: 6+, hits: 1}]}
defenders:
  - {profile: stug}
expect:
  stug.status: {active: 31/36, bailed: 5/36}  # 1/6 to tie x 5/6 to fail
---
name: A gun in an assault still needs a passed test
rules: [fow-v3, house/as-translated]
play: assault
tactics: usual
attackers:
  - {name: gun, type: gun, hits: 1, weapons: [{rof: 2, anti_tank: 4, firepower: 6+}]}
defenders:
  - {profile: stug}
expect:
  stug.status: {active: 35/36, bailed: 1/36}
---
name: The fourth edition's assaults use the changed table
rules: [fow-v4, house/as-translated]
play: assault
attackers:
  - {profile: rifle_team, hits: 1}
defenders:
  - {profile: stug}
expect: {stug.status: active}  # a tie at best, and firepower 1+ never fails
