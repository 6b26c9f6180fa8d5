name: A Sherman fires on a Panzer IV
rules: fow-v3
play: shooting
range: 20in
attackers:
  - profile: sherman
defenders:
  - name: panzer
    profile: panzer_iv
    skill: veteran

# Only `hulldown test` reads this.
expect:
  hits: {0: 4/9, 1: 4/9, 2: 1/9}
  destroyed: {1: 14.5%}
