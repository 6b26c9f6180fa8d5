// Package rulesets holds the built-in rule files. It is the only place that knows a game.
package rulesets

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed *.rules */*.rules
var files embed.FS

// Leading lists the rulesets that come first in any list of them. The rest follow in alphabetical order.
func Leading() []string { return []string{"fow-v3", "fow-v4", "team-yankee"} }

// Files returns the built-in rule files. The ruleset "house/no-firepower" is the file
// "house/no-firepower.rules". A folder that shares its name with a ruleset holds that ruleset's parts.
func Files() fs.FS { return files }

// IsHouseRule reports whether a built-in ruleset or file is a house rule, and not a game or a part of one.
func IsHouseRule(name string) bool { return strings.HasPrefix(name, "house/") }

//go:embed *.yaml
var examples embed.FS

// Example returns the scenario on which the workbench opens a built-in ruleset, if it has one.
func Example(ruleset string) (text string, found bool) {
	data, err := examples.ReadFile(ruleset + ".yaml")
	return string(data), err == nil
}

// FirstExample names the ruleset on whose example the workbench opens for a first visit.
const FirstExample = "fow-v4"
