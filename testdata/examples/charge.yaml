# A whole assault: defensive fire, and then rounds of blows until one side breaks off.
#
#   hulldown odds charge.yaml
#   hulldown odds charge.yaml --vary defenders.pinned=no,yes   what pinning them first is worth

name: British rifles charge machine-guns
rules: fow-v4
play: charge              # with no range and no positions, the sides are in contact

attackers: british_rifle_platoon
defenders: smg34_platoon

# Twenty-four dice hit on 4+, and the charge gets in only if four or fewer do: (1 + 24 + 276 + 2024 + 10626) / 2^24.
expect:
  repulsed: {false: 12951/16777216}
