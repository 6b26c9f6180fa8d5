package interpreter

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/scenario"
)

// A usage is the part of a ruleset that one fight used. The engine says which lines acted. Constants,
// defaults and profiles never act, so they count as used when a used line reads what they give.
type usage struct {
	fight  *Fight
	blocks map[string]*layer.Block
	lines  map[string]*layer.Line // by rule
	used   map[string]bool        // by rule, and by block
	words  map[string]bool        // the bare names in used lines
	starts map[string]bool        // the rules that gave some state its first value
}

func (f *Fight) usage(acted map[string]bool) *usage {
	u := &usage{
		fight: f, blocks: map[string]*layer.Block{}, lines: map[string]*layer.Line{},
		used: map[string]bool{}, words: map[string]bool{}, starts: map[string]bool{},
	}
	for _, block := range f.ruleset.flat.Blocks {
		u.blocks[block.Syntax.Key()] = block
		for _, line := range block.Lines {
			u.lines[ruleOf(block, line)] = line
		}
	}
	u.used[string(grammar.Inch)] = true // any length in a scenario may be in centimetres
	for rule := range acted {
		block, _, _ := strings.Cut(rule, ".")
		u.used[block] = true
		u.use(rule)
	}
	u.traceAttributes(readsOf(f.board, func(line *program.Line) bool { return acted[line.Rule()] }))
	for _, enum := range f.board.Program.Enums {
		for _, value := range enum.Values {
			u.used[enum.Name+"."+value] = u.words[value]
		}
	}
	return u
}

func (u *usage) use(rule string) {
	if line := u.lines[rule]; line != nil && !u.used[rule] {
		u.used[rule] = true
		u.visitLine(line.Syntax)
	}
}

func (u *usage) traceAttributes(reads map[*program.Attribute]sides) {
	for _, attribute := range u.fight.board.Program.Attributes[program.EngineAttributes:] {
		for _, rule := range u.sourcesOf(attribute, reads[attribute]) {
			u.use(rule)
		}
		if attribute.State {
			for _, rule := range u.sourcesOf(attribute, eitherSide) {
				u.starts[rule] = true
			}
		}
	}
}

// sourcesOf lists the lines that gave an attribute its value on some sides: its declaration, or those of profiles.
func (u *usage) sourcesOf(attribute *program.Attribute, on sides) []string {
	var rules []string
	declaration := string(grammar.Attributes) + " " + attribute.Owner.String() + "." + attribute.Name
	given := givenAt(u.fight.board, attribute, on)
	if given[grammar.Span{}] {
		rules = append(rules, declaration)
	}
	for _, profile := range u.fight.board.Program.Profiles {
		for _, setting := range profile.Settings {
			if given[setting.Span] {
				rules = append(rules, profile.Name+"."+attribute.Name)
			}
		}
		for _, weapon := range profile.Weapons {
			if slices.ContainsFunc(weapon.Settings, func(s program.Setting) bool { return given[s.Span] }) {
				rules = append(rules, profile.Name+"."+weapon.Name)
			}
		}
	}
	return rules
}

// givenAt finds the places where an attribute was given a value. The zero Span stands for an owner that was given none.
func givenAt(b *board.Board, attribute *program.Attribute, on sides) map[grammar.Span]bool {
	places := map[grammar.Span]bool{}
	for owner := range b.Count(attribute.Owner) {
		if sideOf(b, attribute.Owner, owner)&on == 0 {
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

func (u *usage) visitLine(line *grammar.Line) {
	u.visit(line.Operands...)
	u.visit(line.When)
	for _, field := range line.Fields {
		u.visitLine(field)
	}
	for _, reroll := range line.Rerolls {
		u.visit(reroll.If)
	}
	for _, loop := range line.Loops {
		u.visit(loop.List)
	}
	u.visitActions(slices.Concat(line.Actions, line.Effects)...)
}

func (u *usage) visitActions(actions ...*grammar.Action) {
	for _, action := range actions {
		if action != nil {
			u.visit(action.Operands...)
			u.visit(action.Times)
			u.visit(action.Until)
			u.visitActions(action.Then, action.Else)
		}
	}
}

func (u *usage) visit(expressions ...*grammar.Expr) {
	for _, e := range expressions {
		if e == nil {
			continue
		}
		if e.Shape == grammar.NameExpr && !u.words[e.Text] {
			u.words[e.Text] = true
			if block := u.blocks[e.Text]; block != nil && block.Syntax.Constant != nil {
				u.used[e.Text] = true
				u.visit(block.Syntax.Constant)
			}
		}
		u.visit(e.Operands...)
	}
}
