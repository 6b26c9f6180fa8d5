# P1 to P7: riders, passengers and dismounting.

name: P1 riders take the hits that are wasted on their wrecked tank
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, hits: 2}]}
defenders:
  - {profile: stug, passengers: [{profile: rifle_team}]}
expect:
  stug.status: destroyed
  rifle_team.dismounted: {true: 1/9}  # two saves of 5+
  never_acts: [wreck_save.save]
---
name: P1 a riding gun has neither its shield nor its own save
rules: fow-v3
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 2, firepower: 6+, hits: 1}]}
defenders:
  - {profile: stug, passengers: [{profile: pak40, gone_to_ground: true}]}
expect:
  pak40.status: {destroyed: 2/3}
---
name: P2 riders with no room are destroyed, and their platoon is still pinned
rules: fow-v3
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 2, firepower: 6+, hits: 1}]}
defenders:
  - {profile: stug, room_to_dismount: false, passengers: [{profile: rifle_team}]}
expect: {rifle_team.status: destroyed, rifle_team.dismounted: false, passengers.pinned: true}
---
name: P3 vehicles that began the play destroyed or removed keep their passengers
rules: fow-v3
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 2, firepower: 6+, hits: 1}]}
defenders:
  - {profile: halftrack, status: destroyed, passengers: [{profile: rifle_team}]}
  - {profile: truck, status: removed, passengers: [{profile: mg_team}]}
  - {profile: stug}
expect: {destroyed: 1, rifle_team.dismounted: false, mg_team.dismounted: false, passengers.pinned: false}
---
name: P4 a transport that its crew abandons counts as destroyed
rules: fow-v3
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 2, firepower: 1+, hits: 1}]}
defenders:
  - {profile: halftrack, status: bailed, passengers: [{profile: rifle_team}]}
expect:
  passengers.pinned: {true: 1/12}  # 1/6 to tie x 1/2 to fail the motivation test
  rifle_team.dismounted: {true: 1/36}
  rifle_team.status: {destroyed: 1/18}
---
name: P4 riders roll before passengers, wherever they are listed
rules: fow-v3
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 2, firepower: 6+, hits: 2}]}
defenders:
  - {profile: truck, passengers: [{name: inside, type: infantry}]}
  - {profile: stug, passengers: [{name: on-top, type: infantry}]}
dice: [1, 1, 5, 4]  # truck, StuG, rider, passenger
expect: {on-top.dismounted: true, inside.status: destroyed}
---
name: P6 a transport that carries anyone is not taken off
rules: fow-v3
play: shooting
terrain:  # a lane with a dead end, just long enough for the two vehicles
  - name: walls
    impassable: true
    outline: [[-8, 8], [-0.7, 8], [-0.7, 17.9], [0.7, 17.9], [0.7, 8], [8, 8], [8, 24], [-8, 24]]
attackers:
  - {name: gun, type: gun, at: [0, 4], weapons: [{range: 8in, anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {profile: halftrack, at: [0, 14], facing: 180, passengers: [{name: squad, type: infantry, base: [1, 1]}]}
  - {profile: truck, at: [0, 16.6], facing: 180, passengers: [{profile: mg_team}]}
expect: {squad.status: destroyed, truck.status: active}
---
name: C7 a transport that is taken off to make room is no loss
rules: fow-v3
play: shooting
terrain:
  - name: walls
    impassable: true
    outline: [[-8, 8], [-0.7, 8], [-0.7, 17.9], [0.7, 17.9], [0.7, 8], [8, 8], [8, 24], [-8, 24]]
attackers:
  - {name: gun, type: gun, at: [0, 4], weapons: [{range: 8in, anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {profile: halftrack, at: [0, 14], facing: 180, passengers: [{name: squad, type: infantry, base: [1, 1]}]}
  - {profile: truck, at: [0, 16.6], facing: 180, points: 1}
expect: {acts: [loss.standard]}
---
name: P7 a team that began the play destroyed takes up no room
rules: fow-v3
play: shooting
terrain:
  - name: walls
    impassable: true
    outline: [[-8, 8], [-0.7, 8], [-0.7, 17.9], [0.7, 17.9], [0.7, 8], [8, 8], [8, 24], [-8, 24]]
attackers:
  - {name: gun, type: gun, at: [0, 4], weapons: [{range: 8in, anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {profile: halftrack, at: [0, 14], facing: 180, passengers: [{name: squad, type: infantry, base: [1, 1]}]}
  - {profile: truck, at: [0, 16.6], facing: 180, status: destroyed}
expect:
  squad.dismounted: {true: 1/3}  # whenever it passes its 5+ save
  truck.status: destroyed
