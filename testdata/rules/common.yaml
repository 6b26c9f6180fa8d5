# C1 to C4: ratings, bailing out twice, and who may attack or be hit.

name: C1 each skill has its test
rules: fow-v3
play: assault
attackers:
  - {name: conscripts, type: infantry, skill: conscript}
  - {name: regulars, type: infantry}
  - {name: veterans, type: infantry, skill: veteran}
defenders:
  - {profile: rifle_team}
expect:
  hits: {0: 1/9, 3: 1/9, mean: 3/2}  # 5+, 4+ and 3+; all miss 2/3 x 1/2 x 1/3
---
name: C3 each motivation has its test
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 7, firepower: 1+, hits: 3}]}
defenders:
  - {name: reluctant, profile: sherman, status: bailed, motivation: reluctant}
  - {name: confident, profile: sherman, status: bailed}
  - {name: fearless, profile: sherman, status: bogged, motivation: fearless}
expect:
  # Only a save of 1 ties. The test then fails 2/3, 1/2 and 1/3 of the time.
  reluctant.status: {destroyed: 1/9}
  confident.status: {destroyed: 1/12}
  fearless.status: {bogged: 5/6, bailed: 1/9, destroyed: 1/18}
  never_acts: [bail_out.first_time]
---
name: C4 only active teams on their own feet shoot
rules: fow-v3
play: shooting
attackers:
  - {name: bogged, profile: sherman, status: bogged}
  - {name: wreck, profile: sherman, status: destroyed}
  - {name: gone, profile: sherman, status: removed}
  - {profile: truck, passengers: [{profile: mg_team}]}
  - {profile: rifle_team}
defenders:
  - {name: target, type: infantry}
expect:
  hits: {0: 1/3, 1: 2/3}  # the rifle team's one shot
  mg_team.fired: false
---
name: C4 teams that are gone take no hits and do not set the score
rules: fow-v3
play: shooting
attackers:
  - {profile: rifle_team}
defenders:
  - {name: dead, type: infantry, skill: conscript, status: destroyed}
  - {name: gone, profile: truck, skill: conscript, status: removed}
  - {name: target, type: infantry, skill: veteran}
expect:
  gone.status: removed
  destroyed: {1: 5/6, 2: 1/6}  # the one that began so, and 1/2 to hit x 1/3 to fail the save
---
name: C4 given hits are subject to range
rules: fow-v3
play: shooting
range: 17in
attackers:
  - {name: squad, type: infantry, weapons: [{range: 16in, anti_tank: 2, firepower: 6+, hits: 5}]}
defenders:
  - {profile: mg_team}
expect: {hits: 0, defenders.pinned: false, squad.fired: false}
---
name: C4 a destroyed team rolls no more dice
rules: fow-v3
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 2, firepower: 6+, hits: 3}]}
defenders:
  - {name: first, type: infantry}
  - {name: second, type: infantry}
dice: [1, 3]  # the first team's second hit is wasted
expect: {hits: 3, first.status: destroyed, second.status: active}
