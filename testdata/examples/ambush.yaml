# Two anti-tank guns spring an ambush on a column in a village street.
# With positions, ranges and flanks are measured on the table, and passengers must find room to dismount.
#
#   hulldown odds ambush.yaml --picture ambush.svg   the odds, and a drawing of the table
#   hulldown run ambush.yaml                         one play, with where each team ends up

name: Ambush in the village
rules: fow-v3
play: shooting

table: [36, 24]           # inches; x runs east and y runs north
terrain:
  - {name: church, impassable: true, outline: [[7, 17.5], [14, 17.5], [14, 21.5], [7, 21.5]]}
  - {name: barn, impassable: true, outline: [[18, 17.5], [23, 17.5], [23, 20.5], [18, 20.5]]}

attackers:
  - name: roadblock       # fires down the street, at front armour
    profile: six_pounder
    at: [32, 15]          # the centre of its base
    facing: 270           # degrees clockwise from north
  - name: orchard         # fires from the south, at side armour
    profile: six_pounder
    at: [10, 4]
    facing: 20

defenders:
  - name: panzer
    profile: panzer_iv
    skill: veteran
    at: [21, 15]
    facing: 90
    passengers:
      - {name: riders, profile: rifle_team}
  - name: halftrack
    profile: halftrack
    skill: veteran
    count: 2
    at: [[15.5, 15], [10, 15]]   # one point for each
    facing: 90
    passengers:
      - {name: grenadiers, profile: mg_team}

# Each gun has a target within 16in, so all six shots need 4+.
expect:
  hits: {0: 1/64, mean: 3}
