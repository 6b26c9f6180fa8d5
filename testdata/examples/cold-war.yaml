# Team Yankee: two M1A1s against five T-72s.
#
#   hulldown odds cold-war.yaml
#   hulldown odds cold-war.yaml --vary night=no,yes   what thermal sights are worth

name: T-72s come over the ridge
rules: team-yankee
play: firefight
range: 24in

attackers:
  - {profile: t72_company_5, moved: true}

defenders: m1a1_platoon

expect:
  winner: {attackers: 49%}
