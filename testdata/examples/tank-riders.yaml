# Three Shermans open fire on two Panzer IVs that carry infantry on their decks.
# Every hit on a tank is also a hit on each team that rides it.
#
#   hulldown odds tank-riders.yaml                    the exact odds
#   hulldown run tank-riders.yaml                     one play, die by die
#   hulldown odds tank-riders.yaml --set range=12in   the same fight, closer in

name: Shermans catch a tank-riding platoon
rules: fow-v3
play: shooting
range: 20in               # beyond 16in, so harder to hit and harder to penetrate

attackers:
  - profile: sherman      # a ready-made unit, with its armour and its gun
    count: 3              # makes sherman-1, sherman-2 and sherman-3

defenders:
  - name: panzer
    profile: panzer_iv
    count: 2
    skill: veteran
    passengers:           # each tank carries one
      - {name: riders, profile: rifle_team}

# Only `hulldown test` reads this. Six shots need 5+, and any hit pins the riders: 1 - (2/3)^6.
expect:
  hits: {mean: 2}
  passengers.pinned: {true: 665/729}
