package cli

type schemaCommand struct {
	Rulesets []string `arg:"" name:"ruleset" help:"Built-in names or .rules files, which are layered into one."`
	outputFlag
}

func (schemaCommand) Help() string {
	return `With the schema, a YAML editor completes and checks the keys, profiles and values of a scenario.
"hulldown init" sets that up for VS Code. Write the schema again when you add an attribute or a profile.

Examples:

	hulldown schema club.rules --output .vscode/scenario.schema.json
	hulldown schema fow-v3 house/immobilised`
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
