# 5/6 to hit and 5/6 to wound.
name: a natural 1 fails to hit
rules: wh40k
attackers: {name: a, weapons: [{skill: 1+, strength: 8}]}
defenders: {name: b, toughness: 4, save: 7+}
expect: {destroyed: {1: 25/36}}
---
# 5/6 to hit, 5/6 to wound and 1/6 to fail the save.
name: a natural 1 is no critical, and fails to save
rules: wh40k
attackers: {name: a, weapons: [{skill: 2+, strength: 8, hit_modifier: 1, wound_modifier: 1, critical_hit: 1+, critical_wound: 1+}]}
defenders: {name: b, toughness: 4, save: 1+, invulnerable: 1+}
expect: {destroyed: {1: 25/216}}
---
name: a natural 6 hits and wounds
rules: wh40k
attackers: {name: a, weapons: [{skill: 7+, strength: 2, wound_modifier: -1, critical_hit: 7+, critical_wound: 7+}]}
defenders: {name: b, toughness: 4, save: 7+}
expect: {destroyed: {1: 1/36}}
---
# A critical hit adds 2 hits on average. That makes 2/3 of a hit, and half of them wound.
name: sustained hits may be dice
rules: wh40k
attackers: {name: a, weapons: [{skill: 5+, strength: 4, sustained_hits: d3}]}
defenders: {name: b, count: 4, toughness: 4, save: 7+}
expect: {destroyed: {mean: 1/3}}
---
# Both attacks wound on 3+: (5/9)^2.
name: a unit keeps its bodyguard's toughness
rules: wh40k
attackers: {name: a, weapons: [{attacks: 2, skill: 2+, strength: 4}]}
defenders: [{name: guard, toughness: 3, save: 7+}, {name: leader, toughness: 8, save: 7+}]
expect: {destroyed: {2: 25/81}}
---
# Both attacks wound on 3+, and the first that does goes to the guard.
name: a leader is hit last, though wounded and listed first
rules: wh40k
attackers: {name: a, weapons: [{attacks: 2, torrent: yes, strength: 4}]}
defenders:
  - {name: captain, leader: yes, toughness: 8, save: 7+, wounds: 2, wounds_lost: 1}
  - {name: guard, toughness: 3, save: 7+}
expect: {guard.status: {destroyed: 8/9}, captain.status: {destroyed: 4/9}}
---
name: a leader whose bodyguard fell earlier has its own toughness
rules: wh40k
attackers: {name: a, weapons: [{torrent: yes, strength: 4}]}
defenders:
  - {name: guard, toughness: 3, save: 7+, status: destroyed}
  - {name: captain, leader: yes, toughness: 8, save: 7+}
expect: {captain.status: {destroyed: 1/6}}
---
# +3 to hit counts as +1, and -2 to wound as -1: 2/3 * 1/3.
name: modifiers count for 1 at most
rules: wh40k
attackers:
  - {name: a, stationary: yes, hit_modifier: 1, weapons: [{skill: 4+, strength: 4, heavy: yes, hit_modifier: 1, wound_modifier: -1}]}
defenders: {name: b, toughness: 4, save: 7+, wound_modifier: -1}
expect: {destroyed: {1: 2/9}}
---
# +2 and -2 to hit cancel, and +3 and -1 to wound give +1: 1/2 * 2/3.
name: modifiers are added up before they are capped
rules: wh40k
attackers: {name: a, wound_modifier: 3, weapons: [{skill: 4+, strength: 4, hit_modifier: 2}]}
defenders: {name: b, toughness: 4, save: 7+, hit_modifier: -2, wound_modifier: -1}
expect: {destroyed: {1: 1/3}}
---
# Only a 1 is re-rolled, so each face counts for 7/36. A 5 hits and a 6 is lethal: 7/36 * (1 + 7/12).
name: criticals and re-rolls of 1s go by the die itself
rules: wh40k
attackers:
  - {name: a, weapons: [{skill: 4+, strength: 4, hit_modifier: -2, lethal_hits: yes, reroll_hits: ones, reroll_wounds: ones}]}
defenders: {name: b, toughness: 4, save: 7+}
expect: {destroyed: {1: 133/432}}
---
name: heavy does nothing for a model that moved
rules: wh40k
attackers: {name: a, stationary: no, weapons: [{skill: 4+, strength: 4, heavy: yes, reroll_wounds: failures}]}
defenders: {name: b, toughness: 4, save: 7+}
expect: {destroyed: {1: 3/8}}
---
# Each wounds on 4+. The saves are 3+, 3+, 4+ and the invulnerable 5+: (1/3 + 1/3 + 1/2 + 2/3) / 2.
name: cover and a 3+ save
rules: wh40k
attackers:
  - name: a
    weapons:
      - {name: no_ap, torrent: yes, strength: 4}
      - {name: some_ap, torrent: yes, strength: 4, ap: -1}
      - {name: flamer, torrent: yes, strength: 4, ap: -1, ignores_cover: yes}
      - {name: much_ap, torrent: yes, strength: 4, ap: -4}
defenders: {name: b, toughness: 4, save: 3+, invulnerable: 5+, wounds: 4, cover: yes}
expect: {damage: {mean: 11/12}}
---
name: cover helps a 4+ save against no armour penetration
rules: wh40k
attackers: {name: a, weapons: [{torrent: yes, strength: 4}]}
defenders: {name: b, toughness: 4, save: 4+, cover: yes}
expect: {destroyed: {1: 1/6}}
---
# Ten are standing, so each weapon has 3 attacks, whatever the first kills.
name: blast counts the models that stood when the target was chosen
rules: wh40k
attackers: {name: a, count: 2, weapons: [{torrent: yes, strength: 4, blast: yes}]}
defenders:
  - {name: fallen, count: 5, toughness: 4, save: 7+, status: destroyed}
  - {name: b, count: 10, toughness: 4, save: 7+}
expect: {damage: {mean: 3, 6: 1/64}}
---
# Half of 1 + d3 attacks, 1 attack, 3 damage, 1 damage and nothing.
name: rapid fire and melta need half range, and every weapon needs to reach
rules: wh40k
range: 12in
attackers:
  - name: a
    weapons:
      - {name: rifle, range: 24in, torrent: yes, strength: 4, rapid_fire: d3}
      - {name: carbine, range: 23in, torrent: yes, strength: 4, rapid_fire: 1}
      - {name: big_melta, range: 24in, torrent: yes, strength: 4, melta: 2}
      - {name: small_melta, range: 12in, torrent: yes, strength: 4, melta: 2}
      - {name: pistol, range: 11in, torrent: yes, strength: 4}
defenders: {name: b, toughness: 4, save: 7+, wounds: 12}
expect: {damage: {mean: 4}}
---
# Only the near model has a second attack.
name: each model measures its own range
rules: wh40k
attackers:
  - {name: near, range: 10in, weapons: [&rifle {range: 24in, torrent: yes, strength: 4, rapid_fire: 1}]}
  - {name: far, range: 20in, weapons: [*rifle]}
  - {name: fallen, range: 10in, status: destroyed, weapons: [*rifle]}
defenders: {name: b, toughness: 4, save: 7+, wounds: 6}
expect: {damage: {mean: 3/2}}
---
# If both wound, the pistol does 1 and the cannon finishes that model: 2 wounds lost, and not 3.
name: devastating wounds come after the other attacks
rules: wh40k
attackers:
  - name: gunner
    weapons:
      - {name: cannon, torrent: yes, strength: 8, damage: 2, critical_wound: 2+, devastating_wounds: yes}
      - {name: pistol, torrent: yes, strength: 8}
defenders: {name: guards, count: 2, toughness: 4, save: 7+, wounds: 2}
expect: {damage: {0: 1/36, 1: 5/36, 2: 5/6}}
---
# Each attack is devastating on 1/6, and an ordinary wound on 1/3. The captain falls to two devastating wounds (1/36),
# to one of each in either order (1/9), or to two ordinary ones and a failed save (1/54).
name: a devastating wound waits for the leader with the better save
rules: wh40k
attackers: {name: a, count: 2, weapons: [{torrent: yes, strength: 4, devastating_wounds: yes}]}
defenders:
  - {name: guard, toughness: 4, save: 7+}
  - {name: captain, leader: yes, toughness: 4, save: 2+}
expect: {captain.status: {destroyed: 17/108}}
---
# Each wounds on 5/6, for 1, for 2, and for 1 + 2.
name: a devastating wound keeps its own weapon's damage
rules: wh40k
range: 6in
attackers:
  - {name: a, weapons: [&gun {range: 12in, torrent: yes, strength: 4, critical_wound: 2+, devastating_wounds: yes}]}
  - {name: b, weapons: [{<<: *gun, damage: 2}]}
  - {name: c, weapons: [{<<: *gun, melta: 2}]}
defenders: {name: tank, toughness: 10, save: 2+, wounds: 12}
expect: {damage: {mean: 5}}
---
# Each attack is devastating on 1/6, or an ordinary wound on 1/3 of which 1/6 are not saved. Two must get through: (2/9)^2.
name: devastating wounds need not wait where all is alike
rules: wh40k
attackers: {name: a, count: 2, weapons: [{torrent: yes, strength: 4, damage: 2, devastating_wounds: yes}]}
defenders: {name: b, count: 2, toughness: 4, save: 2+, wounds: 3}
expect: {destroyed: {1: 4/81}, never_acts: [set_aside.waits]}
