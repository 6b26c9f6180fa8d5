# In an assault, the active teams in reach take every hit.

name: An active team takes even the hits that it wastes
rules: [fow-v3, house/spare-the-bailed]
play: assault
attackers:
  - {profile: bazooka, hits: 3}
defenders:
  - {profile: halftrack, status: bailed}
  - {profile: rifle_team}
expect: {hits: 3, halftrack.status: bailed, rifle_team.status: destroyed}
---
name: With no active team in reach, the hits are spread evenly
rules: [fow-v3, house/spare-the-bailed]
play: assault
attackers:
  - {profile: rifle_team, hits: 2}
defenders:
  - {profile: truck, count: 2, status: bogged}
expect: {destroyed: 2}
---
name: Shooting is unchanged
rules: [fow-v4, house/spare-the-bailed]
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, hits: 2}]}
defenders:
  - {profile: stug}
  - {profile: tiger, status: bailed}
expect: {destroyed: 2}
