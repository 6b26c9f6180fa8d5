name: A machine-gun catches a convoy
rules: fow-v3
play: shooting
range: 12in
attackers:
  - profile: mg_team # to see a profile: hulldown show fow-v3 --block mg_team
defenders:
  - profile: truck
    count: 3

# Only `hulldown test` reads this. Three shots hit on 3+, and each truck that is hit saves on 5+.
expect:
  destroyed: {0: 125/729, mean: 4/3}
