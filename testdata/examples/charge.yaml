# A whole assault: defensive fire, and then rounds of blows until one side breaks off.
#
#   hulldown odds charge.yaml
#   hulldown odds charge.yaml --vary defenders.pinned=no,yes   what pinning them first is worth

name: British rifles charge machine-guns
rules: fow-v4
play: charge              # with no range and no positions, the sides are in contact

attackers: british_rifle_platoon
defenders: smg34_platoon
