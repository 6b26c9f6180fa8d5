# V1 to V8: what the fourth edition changes.

name: V1 a team with no card keeps its third-edition ratings
rules: fow-v4
play: shooting
attackers:
  - {profile: rifle_team}
defenders:
  - {profile: truck, skill: veteran}
expect:
  truck.status: {destroyed: 1/3}  # 1/2 to hit x 2/3 to fail the save
  never_acts: [hit_on.card, usual_save.card]
---
name: V2 moving costs accuracy only to a slow weapon
rules: fow-v4
play: shooting
attackers:
  - name: tank
    type: tank
    moved: true
    weapons:
      - {name: quick, anti_tank: 2, firepower: 6+}
      - {name: slow, rof: 2, slow_firing: true, anti_tank: 2, firepower: 6+}
      - {name: fixed, moving_rof: 0, anti_tank: 2, firepower: 6+}
defenders:
  - {profile: rifle_team}
expect:
  hits: {0: 1/6, 1: 1/2, 2: 1/3}  # one die on 3+ and one on 4+
---
name: V2 night, smoke and being out of command add up
rules: fow-v4
play: shooting
facts: {night: true, smoke: true, out_of_command: true}
attackers:
  - {profile: rifle_team}
defenders:
  - {profile: mg_team, hit_on: 2+}
expect:
  hits: {1: 1/3}  # 5+
---
name: V3 the second die follows only a 6
rules: fow-v4
play: shooting
attackers:
  - {profile: mg_team}
defenders:
  - {profile: rifle_team, hit_on: 6+, concealed: true}
dice: [5, 6, 4, 6, 5, 3]  # a miss, a 6 and a 4, a 6 and a 5, and the save
expect: {hits: 1, rifle_team.status: active}
---
name: V3 9+ cannot hit
rules: fow-v4
play: shooting
facts: {smoke: true}
attackers:
  - {profile: mg_team}
defenders:
  - {profile: rifle_team, hit_on: 6+, concealed: true, gone_to_ground: true}
expect: {hits: 0}
---
name: V4 hits land within 6in of the team aimed at
rules: fow-v4
play: shooting
attackers:
  - {name: gun, type: gun, at: [0, 0], weapons: [{anti_tank: 20, firepower: 1+, hits: 3}]}
defenders:
  - {name: beyond, profile: stug, at: [-7.3, 10]}  # 6.1in between the bases
  - {name: marked, profile: stug, at: [0, 10], aimed_at: true}
  - {name: within, profile: stug, at: [7.2, 10]}   # 6in
expect: {beyond.status: active, marked.status: destroyed, within.status: destroyed}
---
name: V4 the first valid target stands in for a marked team that is not valid
rules: fow-v4
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {profile: rifle_team, status: destroyed, aimed_at: true}
  - {profile: tiger, status: bailed}
  - {profile: stug}
  - {profile: mg_team}
expect: {tiger.status: destroyed, stug.status: active, mg_team.status: active}
---
name: V5 a brutal weapon makes riders re-roll, but not their tank
rules: fow-v4
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 8, firepower: 1+, brutal: true, hits: 1}]}
defenders:
  - {profile: stug, passengers: [{profile: rifle_team}]}
expect:
  stug.status: {active: 5/6}
  rifle_team.status: {active: 4/9}  # two saves of 3+
---
name: V6 passengers count towards a platoon of twelve
rules: fow-v4
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 0, firepower: 6+, hits: 7}]}
defenders:
  - {profile: halftrack, count: 4, passengers: [{profile: rifle_team, count: 2, platoon: defenders}]}
expect:
  defenders.pinned: false
  acts: [hits_to_pin.large]
---
name: V7 a passenger's one save is its own, and is not re-rolled
rules: fow-v4
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, brutal: true, hits: 1}]}
defenders:
  - {profile: halftrack, passengers: [{profile: rifle_team, save: 2+}]}
expect:
  rifle_team.dismounted: {true: 5/6}
---
name: V8 a gun strikes top armour like any other team
rules: fow-v4
play: assault
attackers:
  - {profile: pak40, hits: 1}
defenders:
  - {profile: stug}
expect:
  stug.status: {active: 5/6, bailed: 1/6}  # top armour 1 against 2
---
name: V8 an assault weapon goes for the lowest side armour
rules: fow-v4
play: assault
attackers:
  - {name: squad, type: infantry, hits: 1, weapons: [{anti_tank: 10, firepower: 5+, assault_weapon: true}]}
defenders:
  - {profile: sherman, top: 0}
  - {profile: stug}
expect:
  sherman.status: active
  stug.status: {destroyed: 1/3, bailed: 2/3}  # side armour 3 cannot reach 10
---
name: V8 the strongest hit need not go to the vehicle
rules: fow-v4
play: assault
attackers:
  - {name: hunters, type: infantry, hits: 1, weapons: [{anti_tank: 20, firepower: 1+, assault_weapon: true}]}
  - {profile: rifle_team, hits: 1}
defenders:
  - {profile: tiger}
  - {profile: mg_team}
expect: {tiger.status: active, mg_team.status: destroyed}  # top armour 2 is lower than side armour 8
