name: A Sherman fires on a Panzer IV
rules: ../club.rules
play: shooting
range: 20in
attackers:
  - profile: sherman
defenders:
  - name: panzer
    profile: panzer_iv

# Only `hulldown test` reads this.
expect:
  destroyed: {1: more than 0}
