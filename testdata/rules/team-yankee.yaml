# T1 and T2: what Team Yankee changes.

name: T1 an ordinary gun suffers from range, night and smoke
rules: team-yankee
play: shooting
range: 20in
facts: {night: true, smoke: true}
attackers:
  - {profile: sherman}
defenders:
  - {profile: tiger, hit_on: 2+}
expect:
  hits: {mean: 2/3}  # two dice on 5+
---
name: T1 a guided missile with thermal sights is still out of command
rules: team-yankee
play: shooting
range: 20in
facts: {night: true, smoke: true, out_of_command: true}
attackers:
  - {name: launcher, type: gun, thermal_imaging: true, weapons: [{anti_tank: 2, firepower: 3+, guided: true}]}
defenders:
  - {profile: tiger, hit_on: 2+}
expect:
  hits: {1: 2/3}
  never_acts: [to_hit.distant, to_hit.night, to_hit.smoke]
---
name: T2 each kind of armour against a shaped charge
rules: team-yankee
play: shooting
attackers:
  - {name: launcher, type: gun, weapons: [{anti_tank: 17, firepower: 1+, heat: true, hits: 5}]}
defenders:
  - {name: skirts, profile: stug, flanked: true, bazooka_skirts: true}
  - {name: applique, profile: stug, flanked: true, applique: true}
  - {name: reactive, profile: stug, flanked: true, era: true}
  - {name: thick, profile: stug, flanked: true, side: 14, applique: true}
  - {name: head-on, profile: stug, chobham: true}
expect:
  # One hit each, which destroys (16 - armour) times in 6.
  skirts.status: destroyed
  applique.status: {destroyed: 1/2}
  reactive.status: {destroyed: 0, bailed: 1/6}
  thick.status: {destroyed: 1/3}
  head-on.status: {destroyed: 0, bailed: 1/6}
---
name: T2 special armour does nothing against solid shot
rules: team-yankee
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 10, firepower: 1+, hits: 1}]}
defenders:
  - {profile: stug, flanked: true, bazooka_skirts: true, applique: true, chobham: true, era: true}
expect: {stug.status: destroyed}
---
name: T2 skirts count in an assault, and a tandem warhead does not defeat them
rules: team-yankee
play: assault
attackers:
  - name: squad
    type: infantry
    hits: 1
    weapons: [{anti_tank: 13, firepower: 1+, heat: true, tandem: true, assault_weapon: true}]
defenders:
  - {profile: stug, bazooka_skirts: true, era: true}
expect:
  stug.status: {destroyed: 1/3, bailed: 1/6}  # armour 10: 1 or 2 is lower, and 3 ties
---
name: T1 a stabiliser costs nothing, and a missile cannot fire on the move
rules: team-yankee
play: shooting
range: 20in
attackers:
  - {profile: m1_abrams, moved: true}
  - {profile: dragon_team, moved: true}
defenders: [t72]
expect:
  hits: {mean: 4/3}  # two dice on 3+
  dragon_team.fired: false
---
name: T1 a missile fires only at infantry that sit in bulletproof cover
rules: team-yankee
play: shooting
range: 12in
attackers: [dragon_team]
defenders:
  - {name: open, profile: saw_team}
  - {name: arriving, profile: saw_team, bulletproof_cover: true, moved: true}
  - {name: sitting, profile: saw_team, bulletproof_cover: true}
expect:
  open.status: active
  arriving.status: active
  sitting.status: {destroyed: 1/9}  # 1/2 to hit x 1/3 to fail the save x 2/3 for firepower
---
name: T2 each kind of armour protects the front too
rules: team-yankee
play: shooting
attackers:
  - {name: launcher, type: gun, weapons: [{anti_tank: 15, firepower: 1+, heat: true, hits: 3}]}
defenders:
  - {name: skirts, profile: leopard_1}
  - {name: laminate, profile: leopard_1, bdd: true}
  - {name: reactive, profile: leopard_1, era: true}
expect:
  skirts.status: {destroyed: 2/3}
  laminate.status: {destroyed: 1/6}
  reactive.status: active
---
name: T2 skirts do nothing against a light gun that fires solid shot
rules: team-yankee
play: shooting
attackers:
  - {name: cannon, type: gun, weapons: [{anti_tank: 5, firepower: 5+, hits: 1}]}
defenders:
  - {profile: stug, flanked: true}
expect:
  stug.status: {destroyed: 1/18}  # side armour 3 fails on a 1
