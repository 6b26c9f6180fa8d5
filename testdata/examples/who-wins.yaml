# Two Shermans and a Firefly meet three Panzer IVs, and both sides shoot until one is gone.
#
#   hulldown odds who-wins.yaml                                 who wins, and at what cost
#   hulldown run who-wins.yaml                                  one fight, turn by turn
#   hulldown odds who-wins.yaml --set defenders=tiger_platoon   the same troop against Tigers

name: A Sherman troop meets Panzer IVs
rules: fow-v4
play: firefight           # the attackers shoot first
range: 12in

attackers: sherman_troop  # ready-made platoons, with the ratings of their cards
defenders: panzer_iv_platoon

# Only `hulldown test` reads this.
expect:
  winner: {attackers: 69%}
