# Five named dice, thrown up to sixty times.
rules: throws.rules
play: battle
attackers:
- {name: red, size: 30}
defenders:
- {name: blue, size: 30}
expect:
  taken: {1: 0.676114}
