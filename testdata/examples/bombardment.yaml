# A battery shells guns in their pits. Every defender that is listed is under the template.
#
#   hulldown odds bombardment.yaml
#   hulldown odds bombardment.yaml --set ranged_in=yes   a repeat bombardment

name: 25-pounders shell gun pits
rules: fow-v4
play: bombardment
range: 40in

attackers: british_25pdr_troop

defenders:
  - {profile: pak40_platoon, dug_in: true}

# The guns range in on 3+, and hit on 4+, 5+ or 6 by the try: 2/3 x 1/2 + 2/9 x 1/3 + 2/27 x 1/6 = 34/81 for each team.
# A hit destroys 1 time in 6: a failed save of 3+, and firepower 4+.
expect:
  hits: {mean: 34/27}
  destroyed: {mean: 17/81}
