name: Eight armies attack six
rules: risk
play: battle
attackers:
  - {name: red, armies: 8}
defenders:
  - {name: blue, armies: 6}
