name: Ten rifles at five armoured troopers
rules: wh40k
play: shooting
range: 12in
attackers:
  - name: shooter
    count: 10
    weapons:
      - {name: rifle, range: 24in, attacks: 2, skill: 3+, strength: 4, ap: -1, damage: 1}
defenders:
  - {name: trooper, count: 5, toughness: 4, save: 3+, wounds: 2}
