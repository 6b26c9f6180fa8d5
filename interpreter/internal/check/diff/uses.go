package diff

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// noteUses finds the clauses of one version that bore on the fight.
func (d *difference) noteUses(v Version, acted map[string]bool) {
	b := v.Board
	footprint := v.Index.Following(b, acted)
	read := sources{}
	starts := sources{}
	for r := range usage.Ratings(b) {
		if footprint.Read(r) || b.Positioned && r.Attribute == b.BaseAttribute() {
			read.add(b, r)
		}
		if r.Attribute.State && !r.Attribute.Temporary {
			starts.add(b, r)
		}
	}
	var used []grammar.Node
	for _, block := range v.Index.Rules.Blocks {
		for _, line := range block.Lines {
			rule := ruleOf(block, line)
			if acted[rule] {
				d.used[block.Syntax.Key()] = true
			}
			if acted[rule] || read.has(line) {
				d.used[rule] = true
				used = append(used, line.Syntax)
			}
			if starts.has(line) {
				d.starts[rule] = true
			}
		}
	}
	words := v.Index.Words(used)
	for _, constant := range b.Program.Constants {
		if words[constant.Name] {
			d.used[constant.Name] = true
		}
	}
	for _, enum := range b.Program.Enums {
		for _, value := range enum.Values {
			if words[value] {
				d.used[enum.Name+"."+value] = true
			}
		}
	}
	d.used[string(grammar.Inch)] = true // any length in a scenario may be in centimetres
}

// sources are the places from which some ratings got their values.
type sources map[grammar.Span]bool

func (s sources) add(b *board.Board, r usage.Rating) {
	given := r.Given(b)
	if given.Set {
		s[given.Span] = true
	} else {
		s[r.Attribute.Span] = true // where its default is declared
	}
}

func (s sources) has(line *layer.Line) bool {
	for at := range s {
		if line.Syntax.Span.Contains(at) {
			return true
		}
	}
	return false
}
