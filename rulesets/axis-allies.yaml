name: A combined attack on dug-in infantry
rules: axis-allies
play: battle
attackers:
  - {name: red_infantry, profile: infantry, count: 4}
  - {name: red_artillery, profile: artillery, count: 2}
  - {name: red_tank, profile: tank, count: 2}
defenders:
  - {name: blue_infantry, profile: infantry, count: 6}
  - {name: blue_fighter, profile: fighter}
