# Fourth edition: T-34s advance on dug-in guns in the dark. Ratings come from the unit cards,
# and the shooter picks the team to aim at.
#
#   hulldown odds night-attack.yaml
#   hulldown odds night-attack.yaml --set night=no   the same attack by day

name: T-34s attack by night
rules: fow-v4
play: shooting
range: 12in
facts: {night: true}

attackers:
  - {name: t34, profile: t34_85, count: 5, moved: true}

defenders:
  - name: pak
    profile: pak40
    count: 2
    aimed_at: true        # hits go only to teams of this type
    hit_on: 4+
    save: 3+
    concealed: true
    bulletproof_cover: true
  - name: infantry
    profile: mg_team
    count: 2
    hit_on: 4+
    save: 3+
    concealed: true
    gone_to_ground: true
    bulletproof_cover: true

# Each moving tank has one shot. It needs 4+, with 1 more for concealment and 1 for night.
expect:
  hits: {mean: 5/6}
  infantry-1.status: active
