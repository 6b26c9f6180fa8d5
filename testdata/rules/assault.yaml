# A1 to A11: one round of blows.

name: A1 2in is in reach
rules: fow-v3
play: assault
range: 2in
attackers:
  - {profile: rifle_team, hits: 1}
defenders:
  - {profile: mg_team}
expect: {mg_team.status: destroyed}
---
name: A1 given hits need an enemy in reach
rules: fow-v3
play: assault
range: 5.1cm
attackers:
  - {profile: rifle_team, hits: 1}
defenders:
  - {profile: mg_team}
expect: {hits: 0}
---
name: A1 passengers, transports and bogged tanks do not strike
rules: fow-v3
play: assault
attackers:
  - {profile: sherman, status: bogged, hits: 1}
  - {profile: halftrack, passengers: [{profile: rifle_team, hits: 1}]}
defenders:
  - {profile: mg_team}
expect: {hits: 0}
---
name: A3 an active tank comes before a bogged truck
rules: fow-v3
play: assault
attackers:
  - {profile: bazooka, hits: 1}
defenders:
  - {profile: truck, status: bogged}
  - {profile: tiger}
expect:
  truck.status: bogged
  tiger.status: {destroyed: 1/6, bailed: 1/6}  # top armour 2 against 4
---
name: A1 a tank may not hit an armoured vehicle
rules: fow-v3
play: assault
attackers:
  - {profile: tiger, hits: 2}
defenders:
  - {profile: halftrack}
  - {profile: truck}
expect: {hits: 2, halftrack.status: active, truck.status: destroyed}
---
name: A8 only the first weapon counts
rules: fow-v3
play: assault
attackers:
  - name: gun
    type: gun
    hits: 1
    weapons:
      - {name: slow, rof: 1, anti_tank: 20, firepower: 1+}
      - {name: quick, rof: 3, anti_tank: 20, firepower: 1+}
defenders:
  - {profile: stug}
expect:
  stug.status: {active: 5/6, bailed: 1/6}
---
name: A9 a gun fires even where that is useless
rules: fow-v3
play: assault
tactics: usual
attackers:
  - {profile: ptrd, hits: 1}
defenders:
  - {profile: tiger}
expect:
  tiger.status: active  # anti-tank 5 against side armour 8; Tank Assault 3 could have tied
  never_acts: [top_save.save]
---
name: A9 a gun with no weapon fights as infantry
rules: fow-v3
play: assault
attackers:
  - {profile: ptrd, weapons: [], hits: 1}
defenders:
  - {profile: tiger}
expect:
  tiger.status: {active: 5/6, bailed: 1/6}  # top armour 2 against 3
---
name: A9 the field of fire ends at 45 degrees
rules: fow-v3
play: assault
attackers:
  - {name: gun, type: gun, hits: 2, at: [0, 0], weapons: [{rof: 2, anti_tank: 20, firepower: 1+}]}
defenders:
  - {name: inside, profile: tiger, at: [2.5, 2.5]}
  - {name: outside, profile: tiger, at: [-2.6, 2.5]}
expect: {inside.status: destroyed, outside.status: active}
---
name: A11 riders are lost only with their tank
rules: fow-v3
play: assault
attackers:
  - {profile: bazooka, hits: 1}
defenders:
  - {profile: stug, passengers: [{profile: rifle_team}]}
expect:
  destroyed: {0: 2/3, 2: 1/3}  # a save of 1 or 2, with top armour 1 against 4
  rifle_team.dismounted: false
  passengers.pinned: false
