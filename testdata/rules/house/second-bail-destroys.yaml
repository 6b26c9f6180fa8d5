# A vehicle that must bail out when already bailed out or bogged is destroyed, with no test.

name: Two ties destroy a fresh tank
rules: [fow-v3, house/second-bail-destroys]
play: assault
attackers:
  - {profile: rifle_team, hits: 2}
defenders:
  - {profile: stug, motivation: fearless}
expect:
  stug.status: {active: 25/36, bailed: 5/18, destroyed: 1/36}  # each hit ties on a 1
---
name: No die is rolled, whatever the card says
rules: [fow-v4, house/second-bail-destroys]
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 10, firepower: 3+, hits: 1}]}
defenders:
  - {profile: stug, status: bogged, remount: 2+}
dice: [1, 2]  # save and firepower
expect: {stug.status: destroyed}
