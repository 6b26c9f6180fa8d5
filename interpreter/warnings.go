package interpreter

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/idle"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
)

// Warnings lists what the scenario gives to no effect, as far as that shows without following every play:
// a setting that the play cannot read, a house rule that it cannot reach, a name in the rules that fits nobody,
// points with no `loss`, and a play in which nothing happens.
// [Odds.Warnings] may have more.
func (f *Fight) Warnings() grammar.Diagnostics { return f.idle().Warnings(nil, nil) }

func (f *Fight) warningsAfter(found *chance.Odds, options Options) grammar.Diagnostics {
	if options.Trials > 0 {
		return f.idle().WarningsOfTrials(found.Acted, found.Consulted)
	}
	return f.idle().Warnings(found.Acted, found.Consulted)
}

func (f *Fight) idle() idle.Fight {
	return idle.Fight{Board: f.board, Rules: f.ruleset.flat, Usage: f.ruleset.usage, Expects: f.scenario.document.HasExpect()}
}
