rules: fow-v4
play: firefight
range: 16in
attackers:
  - profile: sherman_platoon_5
defenders:
  - profile: panzer_iv_platoon
