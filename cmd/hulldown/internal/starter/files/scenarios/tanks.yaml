name: Five Shermans fight three Panzer IVs
rules: ../club.rules
play: firefight
range: 20in
attackers: sherman_platoon_5
defenders: panzer_iv_platoon

# `hulldown test` fails if a house rule leaves either side with less than one chance in twenty.
expect:
  winner: {attackers: at least 5%, defenders: at least 5%}
