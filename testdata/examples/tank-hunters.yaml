# Three Panzer IVs meet a rifle platoon and two M10s. What they shoot at first decides the fight.
#
#   hulldown odds tank-hunters.yaml                        who wins, and how
#   hulldown run tank-hunters.yaml                         one fight, with the reason for each choice
#   hulldown odds tank-hunters.yaml --set tactics=usual    if they shoot at whatever is listed first

name: Panzer IVs meet rifles and tank hunters
rules: fow-v4
play: firefight  # the attackers shoot first
range: 12in

attackers: panzer_iv_platoon
defenders: [us_rifle_platoon, m10_platoon]

# Only `hulldown test` reads this.
expect:
  winner: {attackers: 95%}
