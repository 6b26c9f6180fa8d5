package interpreter

import (
	"fmt"
	"testing"
)

// The budget counts work and not time, so this holds on any machine.
func TestALargeBombardmentIsExact(t *testing.T) {
	const (
		shells  = "[{anti_tank: 3, firepower: 3+, artillery: true}]"
		battery = "{name: %[1]s, platoon: %[1]s, type: gun, count: 4, weapons: " + shells + "}"
		riders  = "[{name: rider, type: infantry, count: 2}]"
		tanks   = "{name: tank, type: tank, front: 6, side: 3, top: 1, count: 100, passengers: " + riders + "}"
	)
	one := fmt.Sprintf(battery, "a")
	two := one + ", " + fmt.Sprintf(battery, "b")
	for _, test := range []struct{ rules, attackers, defenders string }{
		{"fow-v3", one, "{name: squad, type: infantry, count: 400}"},
		{"fow-v4", one, "{name: squad, type: infantry, count: 300}, " + tanks},
		{"fow-v4", two, "{name: squad, type: infantry, count: 20}"},
		{"fow-v3", two, "{name: hidden, type: infantry, concealed: true, count: 4}, {name: seen, type: gun, count: 5}"},
	} {
		rules, err := Load(test.rules)
		if err != nil {
			t.Fatal(err)
		}
		const format = "play: bombardment\nrange: 40in\nattackers: [%s]\ndefenders: [%s]"
		scenarios, err := ReadScenarios("shells.yaml", fmt.Appendf(nil, format, test.attackers, test.defenders))
		if err != nil {
			t.Fatal(err)
		}
		fight, err := rules.SetUp(t.Context(), scenarios[0])
		if err != nil {
			t.Fatal(err)
		}
		_, err = fight.Odds(t.Context(), Options{Budget: 0.25})
		if err != nil {
			t.Errorf("%v: %v", test, err)
		}
	}
}
