# Whom an entry aims at, and with what, when its player has the choice.

name: K1 a weapon that is out of range needs no anti-tank rating for its team to take aim
rules: fow-v4
play: shooting
range: 12in
attackers:
  - name: gun
    type: gun
    weapons:
      - {name: pistol, range: 4in, rof: 1}
      - {name: cannon, anti_tank: 20, firepower: 1+, rof: 1}
defenders:
  - {name: foot, type: infantry, platoon: foot}
  - {profile: stug}
expect:
  stug.status: {destroyed: 1/2} # hit on 4+
  acts: [is_threat.unrated]
---
name: K1 within its target, a gun aims at the marked team
rules: fow-v4
play: shooting
attackers:
  - {name: gun, type: gun, target: tanks, weapons: [{anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {name: first, profile: stug, platoon: tanks}
  - {name: second, profile: stug, platoon: tanks, aimed_at: true}
expect: {first.status: active, second.status: destroyed}
---
name: K1 within its target, a gun's player picks the entry that it is sure to destroy
rules: fow-v4
play: shooting
attackers:
  - {name: gun, type: gun, target: tanks, weapons: [{anti_tank: 8, firepower: 1+, rof: 1}]}
defenders:
  - {name: heavy, type: tank, armour: 7/5/2, platoon: tanks}
  - {name: light, type: tank, armour: 1/1/1, platoon: tanks}
expect:
  acts: [aim_on_target.picked]
  heavy.status: active
  light.status: {destroyed: 2/3} # hit on 3+
---
name: K1 a gun keeps to a target whose tanks have all bailed out
rules: fow-v4
play: shooting
attackers:
  - {name: gun, type: gun, target: tanks, weapons: [{anti_tank: 20, firepower: 1+, hits: 1}]}
defenders:
  - {name: other, profile: stug, platoon: others}
  - {name: stalled, profile: stug, platoon: tanks, status: bailed}
expect: {other.status: active, stalled.status: destroyed}
---
name: K2 vehicles of one entry that would fire different weapons each keep to their own
rules: fow-v4
play: shooting
attackers:
  - name: tank
    type: tank
    armour: 6/4/1
    count: 2
    at: [[0, 0], [30, 0]]
    weapons:
      - {name: gun, anti_tank: 20, firepower: 1+, rof: 1, range: 12in}
      - {name: mg, anti_tank: 2, firepower: 6+, rof: 3, range: 12in, vehicle_mg: true}
defenders:
  - {name: foot, type: infantry, platoon: foot, at: [0, 10]}
  - {profile: stug, at: [30, 10], facing: 180}
expect:
  hits: {mean: 5/2} # the one's machine-gun has three dice on 3+, and the other's gun has one on 4+
  acts: [usual_weapons.mixed]
