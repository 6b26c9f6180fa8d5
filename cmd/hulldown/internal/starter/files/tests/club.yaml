# Each scenario here pins down one of our house rules. Separate them with a line of three dashes.

name: Trucks save on 4+
rules: ../club.rules
play: shooting
attackers:
  - name: gunners
    type: infantry
    weapons:
      - {name: mg, anti_tank: 2, firepower: 6+, hits: 1} # one hit, with no roll for it
defenders:
  - profile: truck
expect:
  destroyed: {1: 1/2}
