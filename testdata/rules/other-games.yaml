name: '40k: criticals on less than 6, against a mixed unit'
rules: wh40k
play: shooting
attackers:
- name: shooter
  weapons:
  - {name: gun_1, attacks: 3, skill: 5+, strength: 5, damage: d3, critical_hit: 4+, sustained_hits: 1, reroll_hits: failures}
  - {name: gun_2, attacks: d3, skill: 3+, strength: 3, ap: -1, critical_wound: 4+, devastating_wounds: true, reroll_hits: ones, twin_linked: true}
defenders:
- {name: model_1, toughness: 4, save: 4+}
- {name: model_2, toughness: 6, save: 2+, wounds: 2}
expect:
  damage: {mean: 2.084003739}
  destroyed: {mean: 1.351136223}
---
name: a model that is slain costs its points
rules: wh40k
play: shooting
attackers: {name: shooter, weapons: [{name: gun, skill: 3+, strength: 4}]}
defenders: {name: model, toughness: 4, save: 4+, points: 10}
expect: {destroyed: {mean: 1/6}, acts: [loss.standard]}
