# B1 to B4 and V13: artillery.

name: B1 the easiest team sets the score to range in
rules: fow-v3
play: bombardment
attackers:
  - {name: gun, type: gun, count: 3, weapons: [{anti_tank: 4, firepower: 4+, artillery: true}]}
defenders:
  - {name: hidden, type: infantry, skill: veteran, concealed: true, gone_to_ground: true}
  - {name: plain, type: infantry, skill: veteran}
expect:
  hits: {mean: 17/24}  # two teams, each hit 1/2 x 1/2 + 1/4 x 1/3 + 1/8 x 1/6 of the time
---
name: B2 7+ cannot hit
rules: fow-v3
play: bombardment
attackers:
  - {name: gun, type: gun, count: 3, skill: conscript, weapons: [{anti_tank: 4, firepower: 4+, artillery: true}]}
defenders: [rifle_team]
dice: [1, 2, 3]  # ranged in at the third try
expect: {hits: 0, defenders.pinned: false}
---
name: B2 only active guns with a target in range count
rules: fow-v3
play: bombardment
range: 40in
facts: {ranged_in: true}
attackers:
  - {name: short, type: gun, skill: veteran, weapons: [{range: 32in, anti_tank: 4, firepower: 4+, artillery: true}]}
  - {name: long, type: gun, count: 2, weapons: &shells [{anti_tank: 4, firepower: 4+, artillery: true}]}
  - {name: bogged, profile: stug, status: bogged, weapons: *shells}
defenders: [rifle_team]
expect:
  hits: {1: 1/4}  # two guns re-roll their hits
  short.fired: false
---
name: B3 riders share their tank's hit, and B4 armour is not pinned
rules: fow-v3
play: bombardment
range: 40in
facts: {ranged_in: true}
attackers:
  - {name: gun, type: gun, count: 3, weapons: [{anti_tank: 3, firepower: AUTO, artillery: true}]}
defenders:
  - {profile: stug, passengers: [rifle_team]}
expect:
  stug.status: {destroyed: 1/12, bailed: 1/12}  # top armour 1, with nothing for range
  rifle_team.status: {destroyed: 1/3}
  defenders.pinned: false
  passengers.pinned: {true: 1/2}
---
name: B3 a vehicle's gun shield does nothing
rules: fow-v3
play: bombardment
facts: {ranged_in: true}
attackers:
  - {name: gun, type: gun, count: 3, weapons: [{anti_tank: 3, firepower: 6+, artillery: true}]}
defenders:
  - {profile: truck, gun_shield: true}
expect:
  truck.status: {destroyed: 1/3}
---
name: V13 terrain makes ranging harder, and a better spotter does not help
rules: fow-v4
play: bombardment
range: 40in
facts: {near_terrain: true, spotter: 2+}
attackers: us_105mm_battery
defenders: [mg_team]
expect:
  hits: {1: 17/48}  # ranging on 4+: 1/2 x 1/2 + 1/4 x 1/3 + 1/8 x 1/6
---
name: V13 a repeat bombardment does not make vehicles re-roll
rules: fow-v4
play: bombardment
range: 40in
facts: {ranged_in: true}
attackers: us_105mm_battery
defenders: [truck, rifle_team]
expect:
  truck.status: {destroyed: 4/9}         # 2/3 x 2/3
  rifle_team.status: {destroyed: 10/27}  # 2/3 x 5/9
---
name: T1 thermal sights range in at night as by day
rules: team-yankee
play: bombardment
range: 40in
facts: {night: true}
attackers:
  - {name: seeing, profile: us_105mm, count: 3, thermal_imaging: true}
defenders: [saw_team]
expect:
  hits: {1: 34/81}  # 2/3 x 1/2 + 2/9 x 1/3 + 2/27 x 1/6
---
name: T1 other guns find it harder
rules: team-yankee
play: bombardment
range: 40in
facts: {night: true}
attackers: us_105mm_battery
defenders: [saw_team]
expect:
  hits: {1: 17/48}
---
name: B5 the second battery ranges in on whoever the first has left
rules: fow-v3
play: bombardment
attackers:
  - {name: first, type: gun, count: 3, platoon: first, weapons: [{anti_tank: 3, firepower: 4+, artillery: true}]}
  - {name: escort, type: infantry, platoon: escort}
  - {name: second, type: gun, count: 3, platoon: second, weapons: [{anti_tank: 3, firepower: 4+, artillery: true}]}
defenders:
  - {name: raw, type: infantry, skill: conscript}
  - {name: old, type: infantry, skill: veteran}
# The first ranges in on 2+, hits and destroys the conscripts, and misses the veterans. The second needs 4+.
dice: [2, 4, 1, 1, 3, 3, 3]
expect: {raw.status: destroyed, old.status: active, hits: 1}
---
name: B2 a hit that names no team goes to one that a shell struck
rules: house/stray-shell.rules
play: bombardment
attackers: [{name: guns, type: gun, count: 3, weapons: [{anti_tank: 3, firepower: 4+, artillery: true}]}]
defenders:
  - {name: missed, type: infantry}
  - {name: first, type: infantry}
  - {name: second, type: infantry}
# The guns range in, miss one team and hit two. Each of those takes a stray too, and the first fails its second save.
dice: [6, 1, 6, 6, 6, 1, 6, 6]
expect: {missed.status: active, first.status: destroyed, second.status: active, hits: 4}
