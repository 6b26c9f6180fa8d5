rules: fow-v3
play: firefight
range: 16in
attackers:
  - profile: sherman
    count: 4
defenders:
  - profile: panzer_iv
    count: 3
