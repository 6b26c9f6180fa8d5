package rulesets

import _ "embed" // for the list below

// FirstRelease lists the names that the built-in rulesets had when they were first released, and never changes.
// Any other name may be one that a user's file had already declared. Each row reads `RULESET: BLOCK(PARAMETERS): LINES`,
// with the lines that the ruleset declared or edited, and `*` if it replaced or removed the whole block.
//
//go:embed first-release.txt
var FirstRelease string
