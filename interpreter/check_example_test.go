package interpreter_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hulldown/hulldown/interpreter"
)

func ExampleRuleset_Check() {
	loader := interpreter.Loader{ReadFile: func(string) ([]byte, error) {
		return []byte("use \"fow-v3\"\namend motivation { add fanatical }"), nil
	}}
	rules, err := loader.Load("club.rules")
	if err != nil {
		log.Fatal(err)
	}
	findings, err := rules.Check(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range findings {
		fmt.Println(finding.Span.Position(), finding.Message)
	}
	// Output: club.rules:2:20 no line of `motivation_test` matches when `team.motivation` is fanatical
}

func ExampleFight_Test() {
	ctx := context.Background()
	rules, err := interpreter.Load("fow-v3")
	if err != nil {
		log.Fatal(err)
	}
	scenarios, err := interpreter.ReadScenarios("truck.yaml", []byte(`
play: shooting
attackers: [{name: squad, type: infantry, weapons: [{name: rifle, anti_tank: 2, firepower: 6+, hits: 1}]}]
defenders: [{name: truck, type: transport}]
expect: {hits: 1, destroyed: {1: 1/2}}`))
	if err != nil {
		log.Fatal(err)
	}
	fight, err := rules.SetUp(ctx, scenarios[0])
	if err != nil {
		log.Fatal(err)
	}
	result, err := fight.Test(ctx, interpreter.TestOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Checks, "checks;", result.Failures[0].Message)
	// Output: 2 checks; the chance that `destroyed` is 1: wanted 1/2, got 2/3
}
