// Package interpreter runs the rules of a tabletop wargame from text files.
//
// [Load] gives a [Ruleset], [ReadScenarios] gives [Scenario]s, and [Ruleset.SetUp] joins the two
// into a [Fight]. A fight can be played once and explained, worked out exactly, simulated, or
// tested against what its scenario expects. All three types are immutable and safe to share.
//
// An error that is the fault of a file is a [grammar.Diagnostics], with a place for each fault.
// A rule is named "block.line" throughout.
//
// The structs that this package fills in or takes as options may gain fields, so give field names in their literals.
package interpreter
