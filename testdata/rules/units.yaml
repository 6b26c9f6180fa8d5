# The sample units.

name: The tanks' rates of fire
rules: fow-v3
play: shooting
range: 32in
attackers:
  - profile: sherman
  - profile: sherman_76
  - profile: t34_85
  - profile: panzer_iv
  - profile: stug
  - profile: panther
  - profile: tiger
defenders:
  - {name: target, type: infantry}
expect:
  hits: {mean: 7}  # 14 dice on 4+
---
name: The rates of fire of guns and infantry
rules: fow-v3
play: shooting
range: 8in
attackers:
  - profile: pak40
  - profile: six_pounder
  - profile: ptrd
  - profile: rifle_team
  - profile: mg_team
  - profile: bazooka
defenders:
  - {name: target, type: infantry}
expect:
  hits: {mean: 8}  # 12 dice on 3+
---
name: Front armour
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 12, firepower: 1+, hits: 9}]}
defenders:
  - profile: sherman
  - profile: sherman_76
  - profile: t34_85
  - profile: panzer_iv
  - profile: stug
  - profile: panther
  - profile: tiger
  - profile: halftrack
  - profile: truck
expect:
  # One hit each, which destroys (11 - front) times in 6.
  sherman.status: {destroyed: 5/6}
  sherman_76.status: {destroyed: 2/3}
  t34_85.status: {destroyed: 2/3}
  panzer_iv.status: {destroyed: 5/6}
  stug.status: {destroyed: 2/3}
  panther.status: {destroyed: 1/6}
  tiger.status: {destroyed: 1/3}
  halftrack.status: destroyed
  truck.status: {destroyed: 2/3}  # no armour, so a 5+ save
---
name: Side armour
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 9, firepower: 1+, hits: 7}]}
defenders:
  - {profile: sherman, flanked: true}
  - {profile: sherman_76, flanked: true}
  - {profile: t34_85, flanked: true}
  - {profile: panzer_iv, flanked: true}
  - {profile: stug, flanked: true}
  - {profile: panther, flanked: true}
  - {profile: tiger, flanked: true}
expect:
  # One hit each, which destroys (8 - side) times in 6.
  sherman.status: {destroyed: 2/3}
  sherman_76.status: {destroyed: 2/3}
  t34_85.status: {destroyed: 1/2}
  panzer_iv.status: {destroyed: 5/6}
  stug.status: {destroyed: 5/6}
  panther.status: {destroyed: 1/2}
  tiger.status: {destroyed: 0, bailed: 1/6}
