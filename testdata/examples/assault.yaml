# Infantry storm two StuGs and their escort. Hits are spread evenly, the defender picks how many
# the escort takes, and the strongest blows go to the vehicles.
#
#   hulldown odds assault.yaml
#   hulldown odds assault.yaml --set pioneers.count=4
#   hulldown compare assault.yaml --with house/spare-the-bailed   what a house rule would change

name: Pioneers storm the StuGs
rules: fow-v3
play: assault             # with no range and no positions, every team is in reach

attackers:
  - {name: rifles, profile: rifle_team, count: 3}
  - name: pioneers
    profile: rifle_team
    count: 2
    skill: veteran        # keys beside a profile override it
    tank_assault: 4

defenders:
  - {name: stug, profile: stug}
  - {name: bailed-stug, profile: stug, status: bailed}
  - {name: escort, profile: mg_team}

# Three blows land on 4+ and two on 3+. The escort has no save. The defender gives a single hit
# to the StuG that is not bailed out, so the escort survives if at most one lands: 1/72 + 7/72.
expect:
  hits: {mean: 17/6}
  escort.status: {active: 1/9}
