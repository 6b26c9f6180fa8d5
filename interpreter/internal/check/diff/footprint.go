package diff

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A footprint is the part of a ruleset that one fight used. The engine says which lines acted. Constants,
// defaults and profiles never act, so they count as used when a used line reads what they give.
type footprint struct {
	Version
	blocks map[string]*layer.Block
	lines  map[string]*layer.Line // by rule
	used   map[string]bool        // by rule, and by block
	words  map[string]bool        // the bare names in used lines
	starts map[string]bool        // the rules that gave some state its first value
}

func newFootprint(v Version, acted map[string]bool) *footprint {
	f := &footprint{
		Version: v, blocks: map[string]*layer.Block{}, lines: map[string]*layer.Line{},
		used: map[string]bool{}, words: map[string]bool{}, starts: map[string]bool{},
	}
	for _, block := range v.Rules.Blocks {
		f.blocks[block.Syntax.Key()] = block
		for _, line := range block.Lines {
			f.lines[ruleOf(block, line)] = line
		}
	}
	f.used[string(grammar.Inch)] = true // any length in a scenario may be in centimetres
	for rule := range acted {
		block, _, _ := strings.Cut(rule, ".")
		f.used[block] = true
		f.use(rule)
	}
	f.traceAttributes(acted)
	for _, enum := range v.Board.Program.Enums {
		for _, value := range enum.Values {
			f.used[enum.Name+"."+value] = f.words[value]
		}
	}
	return f
}

func (f *footprint) use(rule string) {
	if line := f.lines[rule]; line != nil && !f.used[rule] {
		f.used[rule] = true
		grammar.Walk(line.Syntax, f.visit)
	}
}

func (f *footprint) traceAttributes(acted map[string]bool) {
	b := f.Board
	traced := usage.Trace(slices.Concat(b.Play.Lines, b.Report, b.Tallies, b.Program.Requirements(b.Play)), usage.Filter{
		Line: func(line *program.Line) bool { return line.Implied || acted[line.Rule()] },
		Default: func(attribute *program.Attribute, on usage.Sides) bool {
			return givenAt(b, attribute, on)[grammar.Span{}]
		},
	})
	for _, attribute := range f.Board.Program.Attributes[program.EngineAttributes:] {
		on := traced.Reads[attribute] | traced.Writes[attribute]
		if b.Positioned && attribute == b.BaseAttribute() {
			on = usage.Either
		}
		for _, rule := range f.sourcesOf(attribute, on) {
			f.use(rule)
		}
		if attribute.State && !attribute.Temporary {
			for _, rule := range f.sourcesOf(attribute, usage.Either) {
				f.starts[rule] = true
			}
		}
	}
}

// sourcesOf lists the lines that gave an attribute its value on some sides: its declaration, or those of profiles and the like.
func (f *footprint) sourcesOf(attribute *program.Attribute, on usage.Sides) []string {
	var rules []string
	declaration := string(grammar.Attributes) + " " + attribute.Owner.String() + "." + attribute.Name
	given := givenAt(f.Board, attribute, on)
	if given[grammar.Span{}] {
		rules = append(rules, declaration)
	}
	for at := range given {
		for rule, line := range f.lines {
			if within := line.Syntax.Span; at.Source == within.Source && within.Start <= at.Start && at.Start < within.End {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// givenAt finds the places where an attribute was given a value. The zero Span stands for an owner that was given none.
func givenAt(b *board.Board, attribute *program.Attribute, on usage.Sides) map[grammar.Span]bool {
	places := map[grammar.Span]bool{}
	for owner := range b.Count(attribute.Owner) {
		if usage.SideOf(b, attribute.Owner, owner)&on == 0 {
			continue
		}
		var given scenario.Given
		if all := b.Record(attribute.Owner, owner).Given; attribute.Index < len(all) {
			given = all[attribute.Index]
		}
		places[given.Span] = true
	}
	return places
}

// visit notes the bare names in some syntax, and follows those of constants.
func (f *footprint) visit(node grammar.Node) bool {
	if e, isExpr := node.(*grammar.Expr); isExpr && e.Shape == grammar.NameExpr && !f.words[e.Text] {
		f.words[e.Text] = true
		if block := f.blocks[e.Text]; block != nil && block.Syntax.Constant != nil {
			f.used[e.Text] = true
			grammar.Walk(block.Syntax.Constant, f.visit)
		}
	}
	return true
}
