# A location roll of 1 strikes the tracks, where a failed save immobilises the vehicle.

name: Even a vehicle with no turret rolls for location
rules: [fow-v3, house/immobilised]
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 10, firepower: 1+, hits: 1}]}
defenders:
  - {profile: stug}
expect:
  # A save of 1 or 2 is lower, and 3 ties. The tracks break on all three.
  stug.immobilised: {true: 1/12}
  immobilised: {1: 1/12}
  stug.status: {destroyed: 5/18, bailed: 5/36}  # 5/6 of 1/3, and of 1/6
---
name: An immobilised vehicle that is then destroyed is counted once
rules: [fow-v3, house/immobilised]
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, hits: 2}]}
defenders:
  - {profile: stug}
expect:
  stug.immobilised: {true: 1/6}  # the first hit strikes the tracks
  immobilised: {1: 1/36}         # both do
  destroyed: {1: 35/36}
