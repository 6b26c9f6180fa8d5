# C5, F1 to F5 and V10: a firefight. The gun of these tanks has one die and destroys whatever it hits,
# so each fight is a short sum.

name: F1 the attackers shoot first
rules: fow-v3
play: firefight
attackers:
  - {name: red, profile: stug, weapons: &gun [{anti_tank: 20, firepower: AUTO}]}
defenders:
  - {name: blue, profile: stug, weapons: *gun}
expect:
  winner: {attackers: 3/4, defenders: 1/4}  # 2/3 at once, and 1 turn in 9 decides nothing
  lost: {1: 1/4}
  turns: {mean: 9/8}
---
name: F4 a move counts in each side's first turn alone
rules: fow-v3
play: firefight
attackers:
  - {name: red, profile: stug, moved: true, weapons: &gun [{anti_tank: 20, firepower: AUTO}]}
defenders:
  - {name: blue, profile: stug, moved: true, weapons: *gun}
expect:
  winner: {attackers: 11/16}  # 1/2 + 1/4 x 3/4
---
name: F4 going to ground helps only against the opening shots
rules: fow-v3
play: firefight
attackers:
  - {name: red, profile: stug, concealed: true, gone_to_ground: true, weapons: &gun [{anti_tank: 20, firepower: AUTO}]}
defenders:
  - {name: blue, profile: stug, concealed: true, gone_to_ground: true, weapons: *gun}
expect:
  winner: {attackers: 5/9}  # 5+ once, and then 4+ for both: 1/3 + 2/3 x 1/2 x 2/3
---
name: F2 a platoon rallies on its first team in play, before it shoots
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
platoons: {attackers: {pinned: true}}
attackers:
  - {name: fallen, type: infantry, motivation: reluctant, status: destroyed}
  - {profile: mg_team, motivation: fearless}
defenders:
  - {name: target, type: infantry}
expect:
  attackers.pinned: {false: 2/3}
  hits: {mean: 16/9}  # three dice if it rallies and two if not, on 3+
---
name: F2 crews get back in, and bogged tanks free themselves
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
attackers:
  - {name: plain, profile: stug, weapons: [], status: bailed}
  - {name: protected, profile: stug, weapons: [], status: bailed, protected_ammo: true}
  - {name: stuck, profile: stug, weapons: [], status: bogged, skill: conscript}
defenders: [truck]
expect:
  plain.status: {active: 1/2}
  protected.status: {active: 3/4}
  stuck.status: {active: 1/3}
  winner: none
  turns: {mean: 1}
---
name: F3 a platoon that flees takes its passengers with it
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
attackers:
  - {name: red, profile: stug, weapons: [{anti_tank: 20, firepower: AUTO}]}
defenders:
  - {name: wreck, profile: stug, weapons: [], status: destroyed}
  - {name: lead, profile: stug, weapons: []}
  - {name: rear, profile: stug, weapons: [], passengers: [rifle_team]}
expect:
  winner: {attackers: 1/3, none: 2/3}  # 2/3 to destroy the lead tank x 1/2 to fail the test
  rifle_team.status: {removed: 1/3}
  destroyed: {1: 1/3, 2: 2/3}
---
name: F3 a battered platoon does not test again unless the shooting hurts it
rules: fow-v3
play: firefight
facts: {turn_limit: 2}
attackers: [rifle_team]
defenders:
  - {name: wreck, profile: tiger, count: 2, status: destroyed}
  - {profile: tiger, weapons: []}
expect:
  winner: none
  never_acts: [morale_check.nerve]
---
name: F3 transports count for nothing
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
attackers:
  - {name: red, profile: stug, weapons: [{anti_tank: 20, firepower: AUTO}]}
defenders:
  - {name: wreck, profile: stug, count: 2, status: destroyed}
  - {profile: halftrack}
  - {name: blue, profile: stug, weapons: []}
expect:
  halftrack.status: {destroyed: 2/3}
  blue.status: active
---
name: F1 the defenders' shooting unloads the attackers' riders, with positions
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
attackers:
  - {profile: tiger, weapons: [], at: [0, 0], keeps_passengers: true, passengers: [{name: riders, type: infantry, platoon: escort}]}
defenders:
  - {profile: rifle_team, at: [0, 10], facing: 180}
expect:
  escort.pinned: {true: 2/3}
  riders.dismounted: {true: 2/9}
  lost: {1: 4/9}
---
name: V10 a platoon tests at the start of its own turn, after it has remounted
rules: fow-v4
play: firefight
facts: {turn_limit: 1}
attackers:
  - {name: shaken, profile: panzer_iv, weapons: [], status: bailed, protected_ammo: true}
  - {name: fit, profile: panzer_iv, weapons: []}
defenders: [truck]
expect:
  winner: {defenders: 1/9}  # 1/3 to stay out x 1/3 to fail its last stand
  lost: 0
---
name: V10 three infantry teams, two guns or two tanks are enough
rules: fow-v4
play: firefight
range: 60in
facts: {turn_limit: 1}
attackers:
  - {name: few, profile: rifle_team, count: 2, platoon: weak}
  - {name: few-lost, profile: rifle_team, status: destroyed, platoon: weak}
  - {name: rifles, profile: rifle_team, count: 3, platoon: foot}
  - {name: rifles-lost, profile: rifle_team, status: destroyed, platoon: foot}
  - {name: guns, profile: pak40, count: 2, platoon: battery}
  - {name: guns-lost, profile: pak40, status: destroyed, platoon: battery}
  - {name: tanks, profile: stug, count: 2, platoon: armour}
  - {name: tanks-lost, profile: stug, status: destroyed, platoon: armour}
defenders: [truck]
expect:
  few.status: {removed: 1/2}
  rifles.status: active
  guns.status: active
  tanks.status: active
---
name: V1 a card's rally rating
rules: fow-v4
play: firefight
range: 60in
facts: {turn_limit: 1}
platoons: {attackers: {pinned: true}}
attackers: [british_rifles]
defenders: [truck]
expect:
  attackers.pinned: {false: 1/3}
---
name: F4 rifles that fire at infantry give their platoon away
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
attackers:
  - {name: hidden, type: infantry, concealed: true, gone_to_ground: true, weapons: [{anti_tank: 2, firepower: 6+}]}
defenders:
  - {name: tanks, type: tank, armour: 6/4/1, weapons: [{anti_tank: 2, firepower: 6+}]}
  - {name: riflemen, type: infantry, platoon: foot, aimed_at: true}
expect:
  lost: {1: 1/6} # hit on 4+, and not on 5+; saved on 3+
  acts: [can_harm.soft]
---
name: C8 rifles that fire at a tank with riders give their platoon away
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
attackers:
  - {name: hidden, type: infantry, concealed: true, gone_to_ground: true, weapons: [{anti_tank: 2, firepower: 6+}]}
defenders:
  - {name: tank, type: tank, armour: 6/4/1, weapons: [{anti_tank: 2, firepower: 6+}], passengers: [{name: riders, type: infantry}]}
expect:
  lost: {1: 1/6}
  acts: [can_harm.ridden]
---
name: F6 passengers get off at once, and have moved in that turn alone
rules: fow-v3
play: firefight
facts: {turn_limit: 2}
attackers:
  - {profile: truck, passengers: [{name: squad, type: infantry, weapons: [{rof: 4, anti_tank: 0, firepower: 6+}]}]}
defenders:
  - {name: bunker, type: tank, armour: 9/9/9}
expect:
  hits: {mean: 4} # two dice and then four, at 3+
---
name: F6 a carrier may keep its passengers
rules: fow-v3
play: firefight
facts: {turn_limit: 2}
attackers:
  - {profile: truck, keeps_passengers: true, passengers: [{name: squad, type: infantry, weapons: [{rof: 4, anti_tank: 0, firepower: 6+}]}]}
defenders:
  - {name: bunker, type: tank, armour: 9/9/9}
expect:
  hits: 0
---
name: F6 a passenger with no room stays aboard
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
table: [1.5, 20]
attackers:
  - {profile: truck, at: [0.75, 2], passengers: [{name: squad, type: infantry, weapons: [{rof: 4, anti_tank: 0, firepower: 6+}]}]}
defenders:
  - {name: bunker, type: tank, armour: 9/9/9, at: [0.75, 15]}
expect:
  hits: 0
  lost: 0
---
name: F3 a platoon that was battered before tests only when it is hurt again
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 2, firepower: 6+}]}
defenders:
  - {name: wrecks, type: infantry, count: 3, status: destroyed}
  - {name: left, type: infantry, count: 2}
expect:
  winner: {attackers: 1/9} # hit on 3+, unsaved on 1 or 2, and then the test fails
---
name: F3 the loss of a transport calls for no test
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
attackers:
  - {name: gun, type: gun, weapons: [{anti_tank: 2, firepower: 6+}]}
defenders:
  - {profile: truck}
  - {name: wrecks, type: infantry, count: 3, status: destroyed}
  - {name: left, type: tank, armour: 9/9/9}
expect:
  winner: none
  truck.status: {destroyed: 4/9}
---
name: X7 a commander re-rolls to rally, and a crew with protected ammunition still rolls only twice
rules: fow-v3
play: firefight
facts: {turn_limit: 1}
platoons: {attackers: {commander: true, pinned: true}}
attackers:
  - {name: tank, type: tank, armour: 6/4/1, status: bailed, protected_ammo: true}
defenders:
  - {name: squad, type: infantry}
expect:
  attackers.pinned: {true: 1/4}
  tank.status: {bailed: 1/4}
