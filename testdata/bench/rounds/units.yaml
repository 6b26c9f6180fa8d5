# Twenty rounds, with casualties taken in listed order.
rules: units.rules
play: battle
facts: {rounds: 20}
attackers:
- {name: redinf, profile: inf, count: 7}
- {name: redart, profile: art, count: 3}
- {name: redarm, profile: arm, count: 3}
- {name: redfig, profile: fig, count: 2}
defenders:
- {name: blueinf, profile: inf, count: 10}
- {name: blueart, profile: art, count: 2}
- {name: bluearm, profile: arm, count: 2}
- {name: bluefig, profile: fig, count: 1}
expect:
  blue_left: {0: 0.45902}
