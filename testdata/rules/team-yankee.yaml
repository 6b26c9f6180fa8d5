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
  head-on.status: destroyed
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
