name: Four tanks a side, each in its own place
rules: fow-v4
play: firefight
attackers:
- {name: sherman, profile: sherman, count: 4, facing: 0, at: [[2, 4], [6, 5], [10, 4], [14, 5]]}
defenders:
- {name: panzer, profile: panzer_iv, count: 4, facing: 180, at: [[2, 20], [6, 21], [10, 20], [14, 21]]}
