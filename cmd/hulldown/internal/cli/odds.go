package cli

import "github.com/hulldown/hulldown/interpreter"

type oddsCommand struct {
	Scenario string `arg:"" help:"A scenario file, or - for standard input."`
	rulesFlags
	scenarioFlags
}

func (oddsCommand) Help() string {
	return `Examples:

	hulldown odds ambush.yaml
	hulldown odds ambush.yaml --set range=20in --with house/no-firepower`
}

func (c *oddsCommand) Run(e *env) error {
	scenarios, err := e.scenarios([]string{c.Scenario}, c.scenarioFlags)
	if err != nil {
		return err
	}
	for _, s := range scenarios {
		fight, err := e.setUp(s, c.rulesFlags)
		if err != nil {
			return err
		}
		odds, err := fight.Odds(e.ctx, interpreter.Options{})
		if err != nil {
			return err
		}
		if err := e.printJSON(odds); err != nil {
			return err
		}
	}
	return nil
}
