rules: skirmish.rules
play: skirmish
attackers: [{name: archer, count: 4}, {name: slinger, aim: 7+}]
defenders: [{name: guard, count: 2}]
