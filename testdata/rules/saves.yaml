# S6 to S10: what a shooting hit does.

name: S6 long range adds 1 to side armour too
rules: fow-v3
play: shooting
range: 20in
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 7, firepower: 5+, hits: 1}]}
defenders:
  - {profile: stug, flanked: true}
expect:
  # Armour 4: a save of 1 or 2 is lower and 3 ties. Bailed: 1/3 x 2/3 + 1/6 x 1/3.
  stug.status: {destroyed: 1/9, bailed: 5/18}
---
name: S6 a vehicle gains nothing from bulletproof cover
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 20, firepower: 4+, hits: 2}]}
defenders:
  - {profile: stug, bulletproof_cover: true}
  - {profile: truck, bulletproof_cover: true, gone_to_ground: true}
expect:
  stug.status: {destroyed: 1/2, bailed: 1/2}
  truck.status: {destroyed: 2/3}
---
name: S6 a rating that no rule reads may be left out
rules: fow-v3
play: shooting
attackers:
  - {name: shooter, type: tank, weapons: [{anti_tank: 10, firepower: 1+, hits: 1}]}
defenders:
  - {name: target, type: tank, front: 6}
expect:
  target.status: {destroyed: 1/2, bailed: 1/6}  # 1 to 3 is lower, and 4 ties
---
name: S7 the dice of a hit are location, save, firepower and motivation
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 6, firepower: 4+, hits: 1}]}
defenders:
  - {profile: panzer_iv, status: bogged, turret_flanked: true}
dice: [4, 3, 4, 3]  # the turret's side armour 3 ties, firepower passes, and the crew's nerve fails
expect: {panzer_iv.status: destroyed}
---
name: S8 a tank without armour saves as any such vehicle
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 2, firepower: 6+, hits: 2}]}
defenders:
  - {name: portee, type: tank, armoured: false}
  - {name: scout, type: tank, armoured: false, recce: true}
expect:
  portee.status: {destroyed: 2/3}
  scout.status: {destroyed: 1/3}
---
name: S9 the shield faces as the gun does, not as the hull
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, at: [0, 0], weapons: [{anti_tank: 2, firepower: 6+, hits: 2}]}
defenders:
  - {name: shielded, profile: truck, gun_shield: true, at: [-2, 10], facing: 0, turret_facing: 180}
  - {name: exposed, profile: truck, gun_shield: true, at: [2, 10], facing: 180, turret_facing: 0}
expect:
  shielded.status: {destroyed: 1/6}  # the firepower test alone
  exposed.status: {destroyed: 2/3}   # the 5+ save alone
---
name: S9 an armoured vehicle ignores its gun shield
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 2, firepower: 1+, hits: 1}]}
defenders:
  - {profile: halftrack, gun_shield: true}
expect:
  halftrack.status: {active: 5/6, bailed: 1/6}  # only a save of 1 ties
---
name: S10 cover and a shield together give one firepower test
rules: fow-v3
play: shooting
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 2, firepower: 4+, hits: 2}]}
defenders:
  - {name: both, profile: pak40, bulletproof_cover: true}
  - {name: neither, profile: pak40, flanked: true, gone_to_ground: true}
expect:
  both.status: {destroyed: 1/3}     # 2/3 x 1/2
  neither.status: {destroyed: 1/3}  # a 3+ save, and no test
