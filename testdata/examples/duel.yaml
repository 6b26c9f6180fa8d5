# One tank fires on another: the smallest scenario, and a good one to copy.
#
#   hulldown odds duel.yaml --set panther.flanked=yes
#   hulldown odds duel.yaml --vary panther.profile=stug,panther,tiger
#   hulldown run duel.yaml --dice 5,2,1,4   two rolls to hit, a save and a firepower test

name: A Sherman 76 meets a Panther
rules: fow-v3
play: shooting
range: 12in

attackers:
  - profile: sherman_76

defenders:
  - profile: panther

# Two shots hit on 3+.
expect:
  hits: {0: 1/9, 1: 4/9, 2: 4/9}
