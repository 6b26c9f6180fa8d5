rules: team-yankee
play: firefight
range: 24in
attackers:
  - profile: m1_platoon
defenders:
  - profile: t72_company_5
