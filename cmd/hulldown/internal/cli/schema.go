package cli

type schemaCommand struct {
	Rulesets []string `arg:"" name:"ruleset" help:"Built-in names or .rules files, which are layered into one."`
}

func (schemaCommand) Help() string {
	return `With the schema, a YAML editor completes and checks the keys, profiles and values of a scenario.
Name it in the scenario's first line:

	# yaml-language-server: $schema=scenario.schema.json

Examples:

	hulldown schema fow-v3 > scenario.schema.json
	hulldown schema club.rules house/immobilised > scenario.schema.json`
}

func (c *schemaCommand) Run(e *env) error {
	ruleset, err := e.load(c.Rulesets...)
	if err != nil {
		return err
	}
	schema, err := ruleset.Schema()
	if err != nil {
		return err
	}
	_, err = e.stdout.Write(schema)
	return err
}
