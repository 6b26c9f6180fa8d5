# Sixty attacks whose repeat is inside a table, each dealt to the first model that is standing.
name: Sixty attacks at ten models
rules: attacks.rules
play: shooting
attackers:
- name: gun0
  count: 20
  weapons:
  - {name: w0, attacks: 3, skill: 3, strength: 5, ap: 1, damage: d3, sustained: 1, lethal: true, devastating: true, redo: ones}
defenders:
- {name: target, toughness: 5, save: 3, wounds: 3, shrug: 5, count: 10}
expect:
  slain: {mean: 7.88346}
