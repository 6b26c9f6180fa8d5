package review

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A houseRule is a user's file that edits what it builds on.
type houseRule struct {
	source *grammar.Source
	edits  []edit
}

// An edit is a change that could alter a fight by itself. A new attribute, roll, choice or value only serves one.
type edit struct {
	*layer.Change
	kind  grammar.Kind
	block *program.Block // nil unless it is of a kind that runs
	line  *program.Line  // the line that now has the name, if any
}

func (f *Fight) findHouseRules() []*houseRule {
	var rules []*houseRule
	for _, change := range f.rules.Changes {
		source := change.Span.Source
		if f.rules.IsBuiltIn(source) {
			continue
		}
		e := f.editOf(change)
		if e.onlyServes() && !f.isStray(e) {
			continue
		}
		if len(rules) == 0 || rules[len(rules)-1].source != source {
			rules = append(rules, &houseRule{source: source})
		}
		last := rules[len(rules)-1]
		last.edits = append(last.edits, e)
	}
	return rules
}

func (f *Fight) editOf(change *layer.Change) edit {
	e := edit{Change: change}
	if change.OldBlock != nil {
		e.kind = change.OldBlock.Kind
	}
	written := f.rules.Block(change.Block)
	if written != nil {
		e.kind = written.Syntax.Kind
	}
	i := slices.IndexFunc(f.Program.Blocks, func(block *program.Block) bool { return block.Name == change.Block })
	if i < 0 {
		return e
	}
	e.block = f.Program.Blocks[i]
	for _, line := range slices.Concat(e.block.Rolls, e.block.Lines, e.block.Adjustments) {
		if line.Name == change.Line && !line.Implied {
			e.line = line
		}
	}
	return e
}

func (e edit) onlyServes() bool {
	switch {
	case e.kind == grammar.Require, e.kind == grammar.Notation, e.kind == grammar.Army, e.kind == grammar.Cautions:
		return true
	case e.kind == grammar.Report, e.kind == grammar.Goals, e.kind == grammar.Loss:
		return false
	case e.Line == "":
		return e.Verb != grammar.Replace // what is new or gone matters only through the lines that name it
	}
	isRollOrChoice := e.line != nil && slices.Contains(e.block.Rolls, e.line)
	return e.Verb == grammar.Add && (e.kind == grammar.Attributes || isRollOrChoice)
}

// isStray reports whether an edit adds a block that nothing names, in a file that the play never comes to.
// Its author most likely meant to replace a block, and misspelt the name.
func (f *Fight) isStray(e edit) bool {
	block := e.block
	isNew := e.Verb == grammar.Add && e.Line == "" && block != nil
	if !isNew || block.Used || block.Playable() || e.kind.BelongsToPlays() {
		return false
	}
	source := e.Span.Source
	isOfFile := func(line *program.Line) bool { return line.Span.Source == source }
	return f.rules.IsAskedFor(source) && !slices.ContainsFunc(f.used.Lines, isOfFile)
}

// TracksOrders reports whether a house rule can be judged only if the engine notes which lines of orders act.
func (f *Fight) TracksOrders() bool {
	return slices.ContainsFunc(f.houseRules, func(rule *houseRule) bool {
		return slices.ContainsFunc(rule.edits, func(e edit) bool { return e.kind == grammar.Order })
	})
}

// idleRules warns of each house rule of which no edit can have mattered. A file is judged whole,
// since a club's file has rules for many fights. Seen is nil if no play was followed.
func (f *Fight) idleRules(rules []*houseRule, seen *usage.Footprint) (warnings grammar.Diagnostics) {
	if len(rules) > 0 && seen == nil {
		seen = f.index.Possible(f.Board)
	}
	idle := slices.DeleteFunc(slices.Clone(rules), func(rule *houseRule) bool {
		return slices.ContainsFunc(rule.edits, func(e edit) bool { return f.mayMatter(e, seen) })
	})
	for _, rule := range idle {
		outranked := slices.IndexFunc(rule.edits, func(e edit) bool {
			return e.line != nil && len(seen.Outranking(e.line)) > 0
		})
		// One file among a club's, or one that is here for its units, is not expected to act in every fight.
		hasOtherUse := len(idle) < len(rules) && !f.rules.IsAskedFor(rule.source) || f.supplies(rule.source)
		if outranked >= 0 || !hasOtherUse {
			warnings = append(warnings, f.idleRule(rule, rule.edits[max(outranked, 0)], seen))
		}
	}
	return warnings
}

// supplies reports whether a file gives the fight its play, or a rating of some team.
func (f *Fight) supplies(source *grammar.Source) bool {
	for _, block := range f.rules.Blocks {
		isNew := slices.ContainsFunc(block.Changes, func(change *layer.Change) bool {
			return change.Span.Source == source && change.Verb == grammar.Add && change.Line == ""
		})
		isPlay := block.Syntax.Key() == f.Play.Name
		if isNew && (isPlay || len(f.givenIn(block.Syntax.Span)) > 0) {
			return true
		}
	}
	return false
}

// mayMatter is false only if the fight would have gone the same way without the edit.
func (f *Fight) mayMatter(e edit, seen *usage.Footprint) bool {
	switch {
	case e.OldBlock != nil && (e.OldBlock.Kind != e.kind || e.Verb == grammar.Remove):
		return true
	case e.block != nil:
		return seen.Ran(e.block) && f.lineMayMatter(e, seen)
	case e.kind == grammar.Let:
		return f.isMentioned(e.Block, seen)
	case e.kind == grammar.Enum && e.Verb == grammar.Add:
		return f.isMentioned(e.Block, seen) || f.isGivenWord(e)
	case e.kind == grammar.Attributes && e.Line != "" && e.Verb == grammar.Replace:
		return f.defaultMayMatter(e, seen)
	case e.kind == grammar.Profile, e.kind == grammar.SharedWeapon, e.kind == grammar.Platoon:
		return f.ratingMayMatter(e, seen)
	}
	return true
}

// lineMayMatter judges an edit of a block that ran. What an edit took away leaves no trace,
// so a line that does not act is idle only if the line that it replaced would not have acted either.
func (f *Fight) lineMayMatter(e edit, seen *usage.Footprint) bool {
	line := e.line
	if line == nil || seen.Acted(line) || e.Verb == grammar.Move {
		return true
	}
	if e.kind == grammar.Placement || e.kind == grammar.Report {
		return true // a constraint counts by being met, and a measure by being shown
	}
	if e.Verb == grammar.Add || e.kind == grammar.Goals {
		return false
	}
	old := e.OldLine
	if old == nil || old.Form != line.Form || e.kind == grammar.Order {
		return true
	}
	if !seen.Tried(line) {
		return false
	}
	return old.When == nil || !slices.Equal(conditions(old), conditions(f.rules.Block(e.Block).Line(e.Line)))
}

// conditions writes out all that decides whether a line applies.
func conditions(line *grammar.Line) []string {
	var parts []string
	for _, loop := range line.Loops {
		parts = append(parts, loop.Name.Text, grammar.Canonical(loop.List.Span))
	}
	if line.When != nil {
		parts = append(parts, grammar.Canonical(line.When.Span))
	}
	return parts
}

// isMentioned reports whether anything that may have been worked out names a constant or an enum.
func (f *Fight) isMentioned(name string, seen *usage.Footprint) bool {
	untried := map[string]bool{}
	for _, line := range f.Program.WrittenLines() {
		untried[line.Rule()] = !seen.Tried(line)
	}
	var nodes []grammar.Node
	for _, block := range f.rules.Blocks {
		syntax := block.Syntax
		if syntax.Constant != nil {
			nodes = append(nodes, syntax.Constant)
		}
		for _, param := range syntax.Params {
			if param.Default != nil {
				nodes = append(nodes, param.Default)
			}
		}
		for _, line := range block.Lines {
			isType := syntax.Kind == grammar.Attributes && line.Syntax.WrittenType().Text == name
			if !isType && !untried[syntax.Key()+"."+line.Syntax.Name.Text] {
				nodes = append(nodes, line.Syntax)
			}
		}
	}
	return f.index.Words(nodes)[name]
}

// defaultMayMatter judges an attribute that is declared anew.
func (f *Fight) defaultMayMatter(e edit, seen *usage.Footprint) bool {
	for _, kind := range program.Owners {
		attribute := f.Program.Attribute(kind, e.Line)
		if attribute == nil || e.Block != "attributes "+kind.String() {
			continue
		}
		for owner := range f.Count(attribute.Owner) {
			r := usage.Rating{Attribute: attribute, Owner: owner}
			if seen.Counts(r) && (attribute.State || !r.Given(f.Board).Set) {
				return true
			}
		}
		return e.OldLine.CanChange()
	}
	return true
}

// ratingMayMatter judges an edit of a card. It knows only of the lines that give one rating.
func (f *Fight) ratingMayMatter(e edit, seen *usage.Footprint) bool {
	owner := program.CardOwners[e.kind]
	line := f.rules.Block(e.Block).Line(e.Line)
	isAttribute := f.Program.Attribute(owner, e.Line) != nil
	isNotation := slices.ContainsFunc(f.Program.Notations[owner], func(notation *program.Notation) bool {
		return notation.Name == e.Line
	})
	if line == nil || line.Form != grammar.Plain || !isAttribute || isNotation {
		return true
	}
	return slices.ContainsFunc(f.givenIn(line.Span), seen.Counts)
}

// isGivenWord reports whether something starts with the value that an edit adds to an enum.
func (f *Fight) isGivenWord(e edit) bool {
	for r := range usage.Ratings(f.Board) {
		enum := r.Attribute.Type.Enum
		if enum == nil || enum.Name != e.Block {
			continue
		}
		rating := f.Rating(r.Attribute, r.Owner)
		if rating.Status == board.Ready && enum.Values[rating.Value] == e.Line {
			return true
		}
	}
	return false
}

// givenIn lists the ratings that got their values from one part of a file.
func (f *Fight) givenIn(part grammar.Span) []usage.Rating {
	var ratings []usage.Rating
	for r := range usage.Ratings(f.Board) {
		given := r.Given(f.Board)
		if given.Set && part.Contains(given.Span) {
			ratings = append(ratings, r)
		}
	}
	return ratings
}

// unknownNames finds the texts that the play compares with names, and that no name in the scenario equals.
func (f *Fight) unknownNames() (warnings grammar.Diagnostics) {
	if len(f.Program.Texts) == 0 {
		return nil
	}
	for _, line := range f.used.Lines {
		if f.rules.IsBuiltIn(line.Span.Source) {
			continue
		}
		for comparison := range program.All[*program.Expr](line) {
			i := slices.IndexFunc(comparison.Args, func(e *program.Expr) bool { return e.Op == program.NameOf })
			if i >= 0 {
				kind := comparison.Args[i].Args[0].Type.Kind
				warnings = append(warnings, f.unknownAmong(comparison.Args, kind)...)
			}
		}
	}
	return warnings
}

// unknownAmong warns only if none of a comparison's texts fits, since a list of names may well go beyond one scenario.
func (f *Fight) unknownAmong(operands []*program.Expr, kind program.Kind) (warnings grammar.Diagnostics) {
	var names []string
	for owner := range f.Count(kind) {
		fits := func(e *program.Expr) bool { return isText(e) && f.SameText(e.Value, f.NameOf(kind, owner)) }
		if slices.ContainsFunc(operands, fits) {
			return nil
		}
		name := f.Record(kind, owner).Name
		if kind == program.Team {
			name = f.Entries[f.Teams[owner].Entry]
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, e := range operands {
		if isText(e) {
			warnings = append(warnings, f.unknownName(e, kind, names))
		}
	}
	return warnings
}

func isText(e *program.Expr) bool { return e.Op == program.Const && e.Type.Kind == program.Text }
