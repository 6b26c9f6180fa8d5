# V1 to V9, V11, V14 and X1 to X6: what the fourth edition changes.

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
  - {name: quick, type: tank, moved: true, weapons: [{anti_tank: 2, firepower: 6+}]}
  - {name: slow, type: tank, moved: true, weapons: [{rof: 2, slow_firing: true, anti_tank: 2, firepower: 6+}]}
  - {name: fixed, type: tank, moved: true, weapons: [{moving_rof: 0, anti_tank: 2, firepower: 6+}]}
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
  - {name: beyond, profile: stug, at: [-7.3, 10], facing: 180}  # 6.1in between the bases
  - {name: marked, profile: stug, at: [0, 10], aimed_at: true}
  - {name: within, profile: stug, at: [7.2, 10], facing: 180}   # 6in
expect: {beyond.status: active, marked.status: destroyed, within.status: destroyed}
---
name: V4 the first active target stands in for a marked team that is not valid
rules: fow-v4
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {profile: rifle_team, status: destroyed, aimed_at: true}
  - {profile: tiger, status: bailed}
  - {profile: stug}
  - {profile: mg_team}
expect: {tiger.status: bailed, stug.status: destroyed, mg_team.status: active}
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
  - {profile: stug, bazooka_skirts: false}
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
---
name: V8 a team may leave its assault weapon unused
rules: fow-v4
play: assault
attackers:
  - {profile: bazooka, hits: 1, fights_as_infantry: true}
defenders: [sherman]
expect:
  sherman.status: {active: 5/6, bailed: 1/6}  # top armour 1 against 2
---
name: V1 a card may be typed as it is printed
rules: fow-v4
play: shooting
attackers:
  - {name: tank, type: tank, moved: true, weapons: [{rof: 3/2, anti_tank: 7, firepower: 1+}]}
defenders:
  - {name: target, type: tank, armour: 6/4/1, hit_on: AUTO, motivation: 2+, status: bailed}
expect:
  hits: 2
  target.status: {bailed: 1225/1296}  # each hit ties 1 time in 6, and the crew then fails 1 time in 6
---
name: V1 a skill may be a score
rules: fow-v4
play: assault
attackers:
  - {name: squad, type: infantry, skill: 2+}
defenders: [rifle_team]
expect:
  hits: {1: 5/6}
---
name: V2 a machine-gun is slowed, and pinning makes a slow weapon less accurate
rules: fow-v4
play: shooting
platoons: {attackers: {pinned: true}}
attackers:
  - {name: jeep, type: tank, armoured: false, weapons: [heavy_mg]}
  - {name: gun, type: gun, weapons: [howitzer_direct]}
  - {name: unarmed, type: gun, weapons: [{rof: 0, anti_tank: 2, firepower: 6+}]}
defenders: [rifle_team]
expect:
  hits: {mean: 11/6}  # two dice on 3+, and one on 4+
---
name: X1 and X6 slow firing, a stabiliser and an overworked crew add 1 between them
rules: fow-v4
play: shooting
attackers:
  - {profile: sherman, moved: true}
  - {profile: t34_76, moved: true}
  - name: all-three
    type: tank
    moved: true
    weapons: [{anti_tank: 2, firepower: 6+, slow_firing: true, stabiliser: true, overworked: true}]
defenders: [is2]
expect:
  hits: {mean: 2}  # two dice, one and one, all on 4+
---
name: X2 no high explosive adds 1 against infantry
rules: fow-v4
play: shooting
attackers: [six_pounder]
defenders: [rifle_team]
expect:
  hits: {mean: 1}  # two dice on 4+
---
name: X3 an accurate gun ignores range while it stands still
rules: fow-v4
play: shooting
range: 20in
attackers:
  - {name: halted, type: tank, weapons: &gun [{anti_tank: 2, firepower: 6+, accurate: true}]}
  - {name: moving, type: tank, moved: true, weapons: *gun}
defenders: [rifle_team]
expect:
  hits: {mean: 7/6}  # 3+ and 4+
---
name: X3 to X5 the third edition's special rules are gone
rules: fow-v4
play: shooting
range: 20in
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 5+, semi_indirect: true, breakthrough: true}]}
defenders:
  - {profile: sherman, flanked: true, schurzen: true, passengers: [rifle_team]}
expect:
  sherman.status: {active: 1/2}
  rifle_team.status: {destroyed: 1/6}
---
name: X5 bazooka skirts make side armour 5 against light weapons alone
rules: fow-v4
play: shooting
attackers:
  - name: guns
    type: gun
    weapons:
      - {name: light, anti_tank: 6, firepower: 5+, hits: 1}
      - {name: heavy, anti_tank: 6, firepower: 4+, hits: 1}
defenders:
  - {profile: stug, count: 2, flanked: true}
expect:
  stug-1.status: {destroyed: 0, bailed: 1/18}    # armour 5 ties on a 1
  stug-2.status: {destroyed: 1/6, bailed: 1/4}  # armour 3 fails on 1 or 2, and ties on 3
---
name: V4 armour that hits cannot go to does not call for the rocket
rules: fow-v4
play: shooting
attackers: [panzerfaust_team]
defenders: [rifle_team, sherman]
expect:
  hits: {mean: 2}  # the machine-gun's three dice on 3+
---
name: V4 armour that is aimed at does
rules: fow-v4
play: shooting
attackers: [panzerfaust_team]
defenders: [rifle_team, {profile: sherman, aimed_at: true}]
expect:
  hits: {1: 2/3}
  sherman.status: {destroyed: 5/27}  # 2/3 to hit x 5/6 to fail the save x 1/3 for firepower
---
name: V9 warriors, man-packed guns and guns that have gone to ground
rules: fow-v4
play: shooting
attackers:
  - {name: west, type: gun, at: [0, 0], weapons: [{range: 8in, anti_tank: 2, firepower: 6+, hits: 1}]}
  - {name: east, type: gun, at: [20, 0], weapons: [{range: 8in, anti_tank: 2, firepower: 6+, hits: 2}]}
defenders:
  - {profile: truck, at: [0, 6], warrior: true, recce: true}
  - {profile: ptrd, at: [20, 6]}
  - {name: hidden, type: gun, at: [23, 6], gone_to_ground: true}
expect:
  truck.status: {destroyed: 1/3}
  ptrd.status: {destroyed: 1/3}
  hidden.status: {destroyed: 1/2}
---
name: V11 a vehicle with no gun fires all its machine-guns in full, even at armour
rules: fow-v4
play: shooting
attackers:
  - {profile: sherman, fires: machine_guns}
defenders: [is2]
expect:
  hits: {mean: 10/3}  # two dice and three, on 3+
---
name: V11 a vehicle with two guns fires only the better one
rules: fow-v4
play: shooting
attackers:
  - name: lee
    type: tank
    weapons:
      - {name: 37mm, rof: 3, anti_tank: 7, firepower: 4+}
      - {name: 75mm, rof: 2, anti_tank: 10, firepower: 3+}
defenders: [is2]
expect:
  hits: {mean: 4/3}
---
name: V14 given hits can be mistaken, and infantry need only be beyond 4in
rules: fow-v4
play: shooting
range: 5in
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 2, firepower: 6+, hits: 1}]}
defenders:
  - {profile: bazooka, precious: true}
  - {profile: rifle_team}
expect:
  bazooka.status: {destroyed: 1/9}
  rifle_team.status: {destroyed: 2/9}
---
name: V14 a tank within 8in cannot be mistaken
rules: fow-v4
play: shooting
range: 8in
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {profile: firefly, precious: true}
  - {profile: british_sherman}
expect: {firefly.status: destroyed, british_sherman.status: active}
---
name: V14 no die is rolled for a precious team that nobody hits
rules: fow-v4
play: shooting
range: 12in
attackers: [pak40]
defenders:
  - {profile: firefly, precious: true}
  - {profile: british_sherman}
dice: [1, 2]
expect: {hits: 0}
---
name: V14 nor for one that nobody aims at
rules: fow-v4
play: shooting
range: 12in
attackers: [pak40]
defenders:
  - {profile: british_sherman}
  - {profile: firefly, precious: true}
dice: [4, 1, 1, 3]  # a hit, a miss, the save and firepower
expect: {british_sherman.status: destroyed, firefly.status: active}
---
name: V2 being out of command hampers the attackers alone
rules: fow-v4
play: firefight
facts: {turn_limit: 1, out_of_command: true}
attackers:
  - {name: ours, type: tank, armour: 9/9/9, weapons: [{anti_tank: 1, firepower: 6+}]}
defenders:
  - {name: theirs, type: tank, armour: 9/9/9, weapons: [{anti_tank: 1, firepower: 6+}]}
expect:
  hits: {mean: 7/6} # 4+ and then 3+
---
name: V14 a troop's Firefly is precious
rules: fow-v4
play: shooting
tactics: usual
range: 20in
attackers: tiger
defenders:
  - {profile: sherman_troop_4}
expect:
  never_acts: [mistaken_target.swap] # the Shermans are aimed at
---
name: V14 and so is a platoon's bazooka, once it is all that is left to aim at
rules: fow-v4
play: firefight
range: 12in
attackers: {profile: tiger, count: 1}
defenders: us_rifle_platoon
expect:
  acts: [mistaken_target.swap]
---
name: X8 the American battery has Time on Target
rules: fow-v4
play: bombardment
range: 40in
attackers: us_105mm_battery
defenders: [{name: squad, type: infantry}]
dice: [3, 3, 3, 2] # ranges in at once, hits, and the passed save is rolled again
expect: {squad.status: destroyed}
---
name: The half-track has its card
rules: fow-v4
play: shooting
range: 18in
attackers: halftrack
defenders: halftrack
expect:
  hits: {mean: 3/2} # three dice at 4+
