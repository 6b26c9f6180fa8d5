# Six turns of return fire, whose states merge.
rules: duel.rules
play: duel
range: 20in
attackers: [{profile: sherman}]
defenders: [{profile: panzer_iv}]
expect:
  destroyed: {1: 0.4119838364}
  bailed: {1: 0.0913655891}
