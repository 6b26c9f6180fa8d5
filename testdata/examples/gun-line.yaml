# Tanks drive into range of anti-tank guns that have dug in, and stay to shoot it out.
#
#   hulldown odds gun-line.yaml
#   hulldown odds gun-line.yaml --vary range=12in,24in

name: T-34s take on a gun line
rules: fow-v4
play: firefight
range: 14in

attackers:
  - {profile: t34_85_company, moved: true}  # the move counts in the first turn only

defenders:
  - {profile: pak40_platoon, dug_in: true, gone_to_ground: true}

expect:
  winner: {attackers: 15%}
