package interpreter_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/hulldown/hulldown/interpreter"
)

func ExampleFight_Play() {
	scenarios, err := interpreter.ReadScenarios("duel.yaml", []byte(`
play: assault
attackers: [{profile: bazooka}]
defenders: [{profile: panzer_iv}]`))
	if err != nil {
		log.Fatal(err)
	}
	rules, err := interpreter.Load("fow-v3")
	if err != nil {
		log.Fatal(err)
	}
	fight, err := rules.SetUp(context.Background(), scenarios[0])
	if err != nil {
		log.Fatal(err)
	}
	play, err := fight.Play(context.Background(), interpreter.PlayOptions{Dice: []int{5, 2}})
	if err != nil {
		log.Fatal(err)
	}
	for _, event := range play.Trace {
		if event.Kind == interpreter.RollEvent || event.Kind == interpreter.ChangeEvent {
			fmt.Println(event.Rule, event.Dice)
		}
	}
	fmt.Println(play.Outcomes[0].Name, play.Outcomes[0].Value, strings.Join(play.Counted, ", "))
	// Output:
	// blow.to_hit [5]
	// top_save.save [2]
	// destroy.status []
	// destroyed 1 panzer_iv
}
