# W1 to W7 and V12: a whole assault. Most of these teams have no weapons, so that each fight is a short sum.
# Between two such teams, the first to strike wins 2 times in 3.

name: W1 infantry test their nerve against tanks
rules: fow-v3
play: charge
attackers:
  - {name: squad, type: infantry, motivation: reluctant}
defenders:
  - {profile: tiger, weapons: []}
expect:
  repulsed: {true: 2/3}
---
name: W1 but not against tanks that are bailed out, which are then captured
rules: fow-v3
play: charge
attackers:
  - {name: squad, type: infantry}
defenders:
  - {profile: tiger, status: bailed, passengers: [rifle_team]}
expect:
  winner: attackers
  repulsed: false
  destroyed: 2
  rounds: {mean: 1}
---
name: W2 defenders fire as if halted, at the flanks of teams that have not gone to ground
rules: fow-v3
play: charge
attackers:
  - {profile: panther, concealed: true, gone_to_ground: true}
defenders:
  - {name: gun, type: gun, moved: true, weapons: [{anti_tank: 12, firepower: AUTO}]}
platoons: {defenders: {breaks_off: true}}
expect:
  repulsed: {true: 1/2}  # one die on 4+, and side armour 5 cannot reach 12
  lost: {1: 1/2}
---
name: W2 defensive fire reaches 8in
rules: fow-v3
play: charge
attackers:
  - {name: squad, type: infantry, at: [0, 0], base: [1, 1]}
defenders:
  - {name: near, type: infantry, at: [0, 2], base: [1, 1]}
  - {name: within, profile: rifle_team, at: [9, 0], base: [1, 1]}
  - {name: beyond, profile: rifle_team, at: [-9.1, 0], base: [1, 1]}
expect:
  repulsed: {true: 2/9}  # one die on 3+, and a failed save
  beyond.fired: false
---
name: W3 five hits stop a charge
rules: fow-v3
play: charge
attackers:
  - {name: squad, type: infantry, count: 6}
defenders:
  - {name: hmg, type: infantry, weapons: [{rof: 5, anti_tank: 2, firepower: 6+}]}
expect:
  repulsed: {true: 32/243}
---
name: W3 so do two vehicles knocked out, but not one that was bailed out before
rules: fow-v3
play: charge
attackers:
  - {profile: stug, count: 3}
  - {name: shaken, profile: stug, status: bailed}
defenders:
  - {name: gun, type: gun, weapons: [{rof: 2, anti_tank: 20, firepower: 4+}]}
expect:
  repulsed: {true: 4/9}
---
name: W5 one die serves every platoon of a side
rules: fow-v3
play: charge
attackers:
  - {name: squad, type: infantry}
defenders:
  - {name: first, type: infantry, platoon: left}
  - {name: second, type: infantry, motivation: reluctant, platoon: right}
  - {name: third, type: infantry, motivation: fearless, platoon: rear}
# A blow destroys the first team. The 4 sends the reluctant platoon away, and the fearless one strikes back and hits.
dice: [4, 4, 4]
expect: {winner: defenders, destroyed: 1, lost: 1, rounds: 2}
---
name: W5 a tank without armour takes its platoon away, and another platoon fights on
rules: fow-v3
play: charge
attackers:
  - {name: squad, type: infantry}
defenders:
  - {name: picket, type: infantry, platoon: rifles}
  - {name: jeep, type: tank, armoured: false, platoon: scouts}
expect:
  winner: {attackers: 2/3}  # one against one, since the jeep leaves before it can strike or be hit
  jeep.status: active
---
name: W7 a counterattack reaches 6in
rules: fow-v3
play: charge
attackers:
  - {name: squad, type: infantry, at: [0, 0], base: [1, 1]}
defenders:
  - {name: picket, type: infantry, at: [0, 2], base: [1, 1]}
  - {name: within, type: infantry, at: [7, 0], base: [1, 1]}
  - {name: beyond, type: infantry, at: [-7.1, 0], base: [1, 1]}
# The picket falls and the platoon holds. One team strikes back and misses, and then falls too. The last is out of reach.
dice: [4, 4, 1, 4]
expect: {winner: attackers, destroyed: 2, rounds: 3}
---
name: V12 there is no tank terror, and a side tests even when no hit was scored
rules: fow-v4
play: charge
attackers:
  - {name: squad, type: infantry, counterattack: AUTO}
defenders:
  - {profile: tiger, weapons: [], assault: 4+}
expect:
  repulsed: false
  winner: {attackers: 2/3}  # the Tiger cannot be hurt, but leaves half the time: 1/2 / (1 - 1/2 x 1/2)
---
name: V14 there is no Mistaken Target in defensive fire
rules: fow-v4
play: charge
attackers:
  - {name: squad, type: infantry, precious: true, at: [0, 0]}
defenders:
  - {name: picket, type: infantry, at: [0, 2]}
  - {profile: rifle_team, at: [0, 7]}
expect:
  repulsed: {true: 2/9}
  never_acts: [mistaken_target.swap]
---
name: A house rule on shooting changes defensive fire too
rules: [fow-v3, house/no-firepower]
play: charge
attackers: [stug]
defenders:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 6+}]}
platoons: {defenders: {breaks_off: true}}
expect:
  lost: {1: 2/3}
---
name: W1 each platoon tests for itself, and a commander re-rolls
rules: fow-v3
play: charge
platoons: {led: {commander: true}}
attackers:
  - {name: first, type: infantry, platoon: led}
  - {name: second, type: infantry, platoon: alone}
defenders:
  - {name: tank, type: tank, armour: 6/4/1}
expect:
  repulsed: {true: 1/8}
---
name: W3 a stopped platoon abandons nothing
rules: fow-v3
play: charge
attackers:
  - {name: rifles, type: infantry, motivation: reluctant}
  - {name: carrier, type: transport, armour: 1/0/0, status: bailed}
defenders:
  - {name: tank, type: tank, armour: 6/4/1}
dice: [4]
expect:
  repulsed: true
  carrier.status: bailed
---
name: W2 chargers are concealed if the scenario says so itself
rules: fow-v3
play: defensive_fire
attackers:
  - {name: rifles, type: infantry, dug_in: true, concealed: true, gone_to_ground: true}
defenders:
  - {name: gun, type: gun, moved: true, weapons: [{anti_tank: 2, firepower: 6+}]}
expect:
  rifles.status: {destroyed: 1/6} # hit on 4+, with no cover
