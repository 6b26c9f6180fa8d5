# S1 to S5: scoring hits, allocating them, and pinning.

name: S1 a moving weapon rolls half its dice, with a penalty only at rate of fire 1
rules: fow-v3
play: shooting
attackers:
  - {profile: mg_team, moved: true}
  - {profile: rifle_team, moved: true}
defenders:
  - {name: target, type: infantry}
expect:
  hits: {0: 1/6, 1: 1/2, 2: 1/3}  # one die on 3+ and one on 4+
---
name: S1 a weapon that rolls no dice has not fired
rules: fow-v3
play: shooting
attackers:
  - {name: idle, type: gun, weapons: [{rof: 0, anti_tank: 9, firepower: 3+}]}
  - {name: missed, type: gun, weapons: [{hits: 0, anti_tank: 9, firepower: 3+}]}
defenders:
  - {profile: stug}
expect: {hits: 0, idle.fired: false, missed.fired: true}
---
name: S2 going to ground helps only a concealed team
rules: fow-v3
play: shooting
attackers:
  - {profile: rifle_team}
defenders:
  - {name: target, type: infantry, gone_to_ground: true}
expect:
  hits: {1: 2/3}
  never_acts: [to_hit.gone_to_ground]
---
name: S2 a target out of range does not set the score
rules: fow-v3
play: shooting
attackers:
  - {profile: rifle_team, at: [0, 0]}
defenders:
  - {name: far, type: infantry, skill: conscript, at: [0, 20]}
  - {name: near, type: infantry, skill: veteran, concealed: true, at: [0, 10]}
expect:
  hits: {1: 1/3}  # 4+, and 1 more for concealment
  far.status: active
---
name: S4 an active team far away comes before a bailed-out one close by
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, at: [0, 0], weapons: [{anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {name: near, profile: stug, status: bailed, at: [0, 10], facing: 180}
  - {name: far, profile: stug, at: [0, 25], facing: 180}
expect: {near.status: bailed, far.status: destroyed}
---
name: S4 a tank in the open comes before infantry in cover
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {profile: rifle_team, bulletproof_cover: true}
  - {profile: stug}
expect: {rifle_team.status: active, stug.status: destroyed}
---
name: S4 a gun shield is not cover, and teams without armour come first
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 4+, hits: 1}]}
defenders:
  - {profile: stug}
  - {profile: pak40}
expect:
  stug.status: active
  pak40.status: {destroyed: 1/3}  # 2/3 to fail the save x 1/2 for firepower
---
name: S4 the weakest armour is the hull's that faces the shooter
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {profile: panzer_iv, turret_flanked: true}  # front 6
  - {profile: panther, flanked: true}           # side 5
expect: {panzer_iv.status: active, panther.status: destroyed}
---
name: S4 the highest anti-tank goes to the thickest armour
rules: fow-v3
play: shooting
attackers:
  - name: guns
    type: gun
    weapons:
      - {name: heavy, anti_tank: 20, firepower: 1+, hits: 1}
      - {name: light, anti_tank: 8, firepower: 1+, hits: 1}
defenders:
  - {profile: halftrack}
  - {profile: panther}
expect: {halftrack.status: destroyed, panther.status: destroyed}  # the light gun could not harm the Panther
---
name: S5 a passenger without armour lets its armoured platoon be pinned
rules: fow-v3
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 0, firepower: 6+, hits: 5}]}
defenders:
  - {profile: halftrack, platoon: grenadiers, passengers: [{profile: mg_team, platoon: grenadiers}]}
expect: {grenadiers.pinned: true}
---
name: S5 a team that is gone does not let its armoured platoon be pinned
rules: fow-v3
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 0, firepower: 6+, hits: 5}]}
defenders:
  - {profile: halftrack}
  - {profile: mg_team, status: destroyed}
expect: {hits: 5, defenders.pinned: false}
---
name: S5 each platoon counts its own hits
rules: fow-v3
play: shooting
attackers:
  - {name: west, type: infantry, at: [0, 0], weapons: [{range: 8in, anti_tank: 2, firepower: 6+, hits: 5}]}
  - {name: east, type: infantry, at: [20, 0], weapons: [{range: 8in, anti_tank: 2, firepower: 6+, hits: 4}]}
defenders:
  - {name: first, type: infantry, at: [0, 6], platoon: left}
  - {name: second, type: infantry, at: [20, 6], platoon: right}
expect: {left.pinned: true, right.pinned: false}
---
name: S5 the hits that riders take are not counted
rules: fow-v3
play: shooting
attackers:
  - {name: squad, type: infantry, weapons: [{anti_tank: 2, firepower: 6+, hits: 4}]}
defenders:
  - {profile: stug, passengers: [{profile: rifle_team, count: 2}]}
expect:
  hits: 4
  never_acts: [shooting.pin]
