# S1, S11 to S13 and X1 to X5: what a weapon aims at, and how many dice it rolls.

name: S1 a team that moved does not use its pinned rate of fire
rules: fow-v3
play: shooting
platoons: {attackers: {pinned: true}}
attackers:
  - {name: runner, profile: mg_team, moved: true}
  - {name: sitter, profile: mg_team}
defenders:
  - {name: target, type: infantry}
expect:
  hits: {mean: 2}  # one die and two, on 3+
---
name: S1 pinning does not slow the machine-gun of an unarmoured vehicle
rules: fow-v3
play: shooting
platoons: {attackers: {pinned: true}}
attackers:
  - {name: jeep, type: tank, armoured: false, weapons: [tank_mg]}
defenders:
  - {name: target, type: infantry}
expect:
  hits: {mean: 2}  # three dice on 3+
---
name: S1 a target at the least range is in range
rules: fow-v3
play: shooting
range: 8in
attackers:
  - {name: mortar, type: gun, weapons: [{min_range: 8in, anti_tank: 2, firepower: 3+}]}
defenders:
  - {name: target, type: infantry}
expect:
  hits: {1: 2/3}
---
name: S11 a weapon aims at a platoon that has an active team
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, hits: 2}]}
defenders:
  - {profile: tiger, status: bailed, platoon: heavy}
  - {profile: stug, platoon: light}
expect: {tiger.status: bailed, stug.status: destroyed}
---
name: S11 with no active team it aims at the first
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, hits: 2}]}
defenders:
  - {profile: tiger, status: bailed, platoon: heavy}
  - {profile: stug, status: bogged, platoon: light}
expect: {tiger.status: destroyed, stug.status: bogged}
---
name: S12 artillery is not ready, and given hits are scored beside the main weapon
rules: fow-v3
play: shooting
attackers:
  - name: gun
    type: gun
    weapons:
      - {name: shells, rof: 6, anti_tank: 4, firepower: 4+, artillery: true}
      - {name: earlier, hits: 1, anti_tank: 2, firepower: 6+}
      - {name: direct, anti_tank: 9, firepower: 3+}
      - {name: spare, rof: 6, anti_tank: 9, firepower: 3+}
defenders:
  - {name: target, type: infantry}
expect:
  hits: {1: 1/3, 2: 2/3}
---
name: S13 a Sherman fires its gun in full and one die with each machine-gun
rules: fow-v3
play: shooting
attackers: [sherman]
defenders: [rifle_team]
expect:
  hits: {mean: 10/3}  # five dice on 3+
---
name: S13 the main gun alone, and the machine-guns alone
rules: fow-v3
play: shooting
attackers:
  - {profile: panther, fires: main_gun}
  - {profile: sherman, fires: machine_guns}
defenders: [rifle_team]
expect:
  hits: {mean: 14/3}  # two dice, and three, one and one, on 3+
---
name: S13 machine-guns with no gun beside them fire even at armour
rules: fow-v3
play: shooting
attackers:
  - {profile: halftrack, weapons: [tank_mg]}
defenders: [tiger]
expect:
  hits: {mean: 2}
---
name: S13 a second gun rolls one die
rules: fow-v3
play: shooting
attackers:
  - name: lee
    type: tank
    weapons:
      - {name: 37mm, rof: 3, anti_tank: 7, firepower: 4+}
      - {name: 75mm, rof: 2, anti_tank: 10, firepower: 3+}
defenders: [stug]
expect:
  hits: {mean: 2}  # two dice with the better gun, and one with the other
---
name: X1 a stabiliser does not help against pinning
rules: fow-v3
play: shooting
platoons: {attackers: {pinned: true}}
attackers:
  - {name: portee, type: tank, armoured: false, moved: true, weapons: [{rof: 4, anti_tank: 2, firepower: 6+, stabiliser: true}]}
defenders: [rifle_team]
expect:
  hits: {mean: 1}  # two dice on 4+
---
name: X2 a gun with no high explosive leaves the infantry to the machine-gun
rules: fow-v3
play: shooting
attackers:
  - {name: tank, type: tank, weapons: [{name: gun, rof: 2, anti_tank: 7, firepower: 4+, no_he: true}, tank_mg]}
defenders: [rifle_team]
expect:
  hits: {mean: 2}  # three dice on 3+
---
name: X3 semi-indirect fire gains nothing after a move, or with a target close by
rules: fow-v3
play: shooting
attackers:
  - {name: moving, type: tank, at: [0, -10], moved: true, weapons: &gun [{rof: 2, anti_tank: 2, firepower: 3+, semi_indirect: true}]}
  - {name: close, type: tank, at: [0, 0], weapons: *gun}
defenders:
  - {name: near, type: infantry, at: [0, 12]}
  - {name: far, type: infantry, at: [0, 24]}
expect:
  hits: {mean: 11/6}  # one die on 4+, and two on 3+
---
name: X4 a breakthrough gun allows riders no save, but armour keeps its own
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 7, firepower: 1+, breakthrough: true, hits: 1}]}
defenders:
  - {profile: stug, passengers: [rifle_team]}
expect: {stug.status: active, rifle_team.status: destroyed}
---
name: X5 skirts do nothing for the front, or against a heavy gun
rules: fow-v3
play: shooting
attackers:
  - name: guns
    type: gun
    weapons:
      - {name: light, anti_tank: 20, firepower: 5+, hits: 1}
      - {name: heavy, anti_tank: 19, firepower: 4+, hits: 1}
defenders:
  - {name: ahead, profile: stug, schurzen: true}
  - {name: beside, profile: stug, schurzen: true, flanked: true}
expect:
  # The higher anti-tank rating goes to the thicker armour.
  ahead.status: {destroyed: 1/3, bailed: 2/3}
  beside.status: {destroyed: 1/2, bailed: 1/2}
---
name: X5 the skirts roll after the save
rules: fow-v3
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 8, firepower: 5+, hits: 3}]}
defenders:
  - {profile: stug, schurzen: true, flanked: true}
dice: [6, 5, 4, 1, 3, 2]  # a bounce; a tie that the skirts stop; a hit through both, which fails its firepower
expect: {stug.status: bailed}
---
name: C9 a vehicle's machine-guns are known by their names
rules: fow-v3
play: shooting
attackers:
  - name: tank
    type: tank
    armour: 6/4/1
    moved: true
    weapons:
      - {name: Co-ax Machine Gun, rof: 6, anti_tank: 2, firepower: 6+}
  - name: car
    type: transport
    moved: true
    weapons:
      - {name: .50 cal (MG), rof: 6, anti_tank: 2, firepower: 6+}
  - name: others # each of these is slowed
    type: transport
    moved: true
    weapons:
      - {name: MG42, rof: 6, anti_tank: 2, firepower: 6+}
  - {name: declared, type: transport, moved: true, weapons: [{name: MG, vehicle_mg: false, rof: 6, anti_tank: 2, firepower: 6+}]}
  - {name: foot, type: infantry, moved: true, weapons: [{name: MG, rof: 6, anti_tank: 2, firepower: 6+}]}
defenders:
  - {name: target, type: tank, armour: 9/9/9}
expect:
  hits: {mean: 14} # 6 + 6 + 3 + 3 + 3 dice at 3+
