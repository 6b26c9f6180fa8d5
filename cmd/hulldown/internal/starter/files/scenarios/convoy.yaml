# The files in this folder are the club's standard fights. `check`, `test`, `compare` and `pack` all take them.
name: A machine-gun catches a convoy
rules: ../club.rules
play: shooting
range: 12in
attackers:
  - profile: mg_team # to see the units: hulldown show club.rules --units
defenders:
  - profile: truck
    count: 3

# Only `hulldown test` reads this. Three shots hit on 3+, and each truck that is hit saves on 4+.
expect:
  destroyed: {0: 8/27, mean: 1}
