package interpreter_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hulldown/hulldown/interpreter"
)

const oneShot = `
rules: fow-v3
play: shooting
attackers:
  - {name: pak, type: gun, weapons: [{name: gun, anti_tank: 10, firepower: 3+}]}
defenders:
  - {name: truck, type: transport}
`

func setUpOneShot(loader interpreter.Loader, with ...string) *interpreter.Fight {
	scenarios, err := interpreter.ReadScenarios("one-shot.yaml", []byte(oneShot))
	if err != nil {
		log.Fatal(err)
	}
	rules, err := loader.LoadFor(scenarios[0], with...)
	if err != nil {
		log.Fatal(err)
	}
	fight, err := rules.SetUp(context.Background(), scenarios[0])
	if err != nil {
		log.Fatal(err)
	}
	return fight
}

func Example() {
	odds, err := setUpOneShot(interpreter.Loader{}).Odds(context.Background(), interpreter.Options{Fractions: true})
	if err != nil {
		log.Fatal(err)
	}
	measure := odds.Outcomes[0]
	for _, chance := range measure.Values {
		fmt.Println(chance.Value, measure.Name, chance.Exact)
	}
	// Output:
	// 0 destroyed 5/9
	// 1 destroyed 4/9
}

// A house rule need not be on the disk.
func ExampleLoader() {
	loader := interpreter.Loader{ReadFile: func(string) ([]byte, error) {
		return []byte("use \"fow-v3\"\namend unarmoured_save {\n  replace standard: 4+\n}\n"), nil
	}}
	odds, err := setUpOneShot(loader, "club.rules").Odds(context.Background(), interpreter.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", odds.Outcomes[0].Mean.Float)
	// Output: 0.333
}

func ExampleFight_Odds_simulation() {
	options := interpreter.Options{Trials: 100_000, Seed: 1}
	odds, err := setUpOneShot(interpreter.Loader{}).Odds(context.Background(), options)
	if err != nil {
		log.Fatal(err)
	}
	mean := odds.Outcomes[0].Mean
	fmt.Printf("%.1f, give or take %.3f\n", mean.Float, mean.High-mean.Float)
	// Output: 0.4, give or take 0.003
}
