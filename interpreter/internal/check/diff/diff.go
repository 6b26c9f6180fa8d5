// Package diff finds the lines in which two rulesets differ, and says which of them bore on a fight.
//
// It compares the rules in force, and not the edits that made them, so neither ruleset need build on the other.
// What can differ on its own is a *clause*: a line, a constant or a block's heading. Clauses are paired by name.
//
// A clause *bore* on a fight if it acted under either ruleset, or was the goal. Constants, defaults and cards never
// act, so they bear on it when a line that acted reads what they give.
package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Version is a fight under one of the rulesets.
type Version struct {
	Index *usage.Index
	Board *board.Board
	Acted []string // the rules that acted in it
}

// A Change is one difference. The public API documents its fields.
type Change struct {
	Rule          string
	Verb          grammar.Verb
	Before, After string
	Span          grammar.Span
	Used          bool
	Own           bool
	Doc           string
}

// Between lists the changes from one version to another.
func Between(before, after Version) []Change {
	// A line that acted on one side may have been stopped on the other by the very thing that changed.
	acted := map[string]bool{}
	for _, rule := range slices.Concat(before.Acted, after.Acted) {
		acted[rule] = true
	}
	for _, goal := range []*board.Goal{before.Board.Goal, after.Board.Goal} {
		if goal != nil && goal.Line != nil {
			acted[goal.Line.Rule()] = true
		}
	}
	d := &difference{used: map[string]bool{}, starts: map[string]bool{}}
	d.noteUses(before, acted)
	d.noteUses(after, acted)
	return d.compare(before.Index.Rules, after.Index.Rules)
}

// Rulesets lists the changes from one ruleset to another. With no fight, none of them is used.
func Rulesets(before, after *layer.Ruleset) []Change { return new(difference).compare(before, after) }

func (d *difference) compare(before, after *layer.Ruleset) []Change {
	d.before = before
	d.after = after
	for _, block := range after.Blocks {
		d.compareBlocks(before.Block(block.Syntax.Key()), block)
	}
	for _, block := range before.Blocks {
		if after.Block(block.Syntax.Key()) == nil {
			d.compareBlocks(block, nil)
		}
	}
	return d.changes
}

type difference struct {
	before, after *layer.Ruleset

	used    map[string]bool // the clauses that bore on the fight
	starts  map[string]bool // the clauses that gave some state its first value
	changes []Change
}

// A clause is a line, a constant or a block's heading: what can differ on its own.
type clause struct {
	rule, text string
	span       grammar.Span
	moved      bool // an edit chose its place
}

// unordered lists the kinds of block in which the order of the lines changes no result.
var unordered = []grammar.Kind{grammar.Attributes, grammar.Enum, grammar.Report, grammar.Require}

// compareBlocks takes nil for a block that one side lacks.
func (d *difference) compareBlocks(before, after *layer.Block) {
	bothSides := before != nil && after != nil
	old := clausesOf(before, bothSides)
	fresh := clausesOf(after, bothSides)
	oldIndex := indexOf(old)
	freshIndex := indexOf(fresh)
	var moved map[string]bool
	if bothSides && !slices.Contains(unordered, after.Syntax.Kind) {
		moved = outOfOrder(old, fresh, oldIndex)
	}
	for i, c := range fresh {
		was, existed := oldIndex[c.rule]
		if !existed {
			gone := removalOf(d.before, c, after.Syntax.Key())
			d.add(Change{Rule: c.rule, Verb: grammar.Add, After: c.text, Span: c.span}, gone)
		} else if old[was].text != c.text {
			replaced := Change{Rule: c.rule, Verb: grammar.Replace, Before: old[was].text, After: c.text, Span: c.span}
			d.add(replaced, old[was].span)
		}
		if moved[c.rule] {
			from := placeOf(old, was)
			to := placeOf(fresh, i)
			d.add(Change{Rule: c.rule, Verb: grammar.Move, Before: from, After: to, Span: c.span}, old[was].span)
		}
	}
	for _, c := range old {
		if _, kept := freshIndex[c.rule]; !kept {
			at := removalOf(d.after, c, before.Syntax.Key())
			d.add(Change{Rule: c.rule, Verb: grammar.Remove, Before: c.text, Span: at}, c.span)
		}
	}
}

// add takes a change at its place in the later ruleset, and the place of what it undoes in the earlier one.
func (d *difference) add(change Change, undone grammar.Span) {
	author := d.after
	if !d.after.IsOwn(change.Span.Source) && d.before.IsOwn(undone.Source) {
		author = d.before
		change.Span = undone
	}
	change.Own = author.IsOwn(change.Span.Source)
	if change.Own {
		change.Doc = cmp.Or(author.CommentOn(change.Span))
	}
	// Every state is an outcome, so a new starting value counts even if no rule reads it.
	change.Used = d.used[change.Rule] || change.Verb == grammar.Replace && d.starts[change.Rule]
	d.changes = append(d.changes, change)
}

// removalOf finds the edit that did away with a clause or, if there is none, where the clause stood.
func removalOf(rules *layer.Ruleset, gone clause, block string) grammar.Span {
	for _, edit := range slices.Backward(rules.Changes) {
		removesIt := edit.Verb == grammar.Remove && block+"."+edit.Line == gone.rule
		if edit.Block == block && (edit.OldBlock != nil || removesIt) {
			return edit.Span
		}
	}
	return gone.span
}

func clausesOf(block *layer.Block, withHeading bool) []clause {
	if block == nil {
		return nil
	}
	var clauses []clause
	syntax := block.Syntax
	if syntax.Constant != nil {
		text := grammar.Canonical(syntax.Constant.Span)
		clauses = append(clauses, clause{rule: syntax.Key(), text: text, span: syntax.Span})
	} else if withHeading {
		clauses = append(clauses, clause{rule: syntax.Key(), text: signatureOf(syntax), span: syntax.Span})
	}
	for _, line := range block.Lines {
		c := clause{rule: ruleOf(block, line), text: grammar.Canonical(line.Syntax.Body), span: line.Syntax.Span}
		if line.Change != nil {
			c.span = line.Change.Span
			c.moved = line.Change.Verb != grammar.Replace
		}
		clauses = append(clauses, c)
	}
	return clauses
}

func ruleOf(block *layer.Block, line *layer.Line) string {
	return block.Syntax.Key() + "." + line.Syntax.Name.Text
}

func signatureOf(block *grammar.Block) string {
	params := make([]string, len(block.Params))
	for i, param := range block.Params {
		params[i] = param.Name.Text + ": " + param.Type.Text
		if param.Default != nil {
			params[i] += " = " + grammar.Canonical(param.Default.Span)
		}
	}
	return string(block.Kind) + " (" + strings.Join(params, ", ") + ")"
}

func indexOf(clauses []clause) map[string]int {
	index := make(map[string]int, len(clauses))
	for i, c := range clauses {
		index[c.rule] = i
	}
	return index
}

func placeOf(clauses []clause, index int) string {
	if index == len(clauses)-1 {
		return "last"
	}
	_, next, _ := strings.Cut(clauses[index+1].rule, ".")
	return "before " + next
}

// outOfOrder finds the fewest clauses whose moving explains the new order. When two swap places
// either would do, so it spares those that no edit moved: it keeps the heaviest rising run of old places.
func outOfOrder(old, fresh []clause, oldIndex map[string]int) map[string]bool {
	type run struct {
		rule          string
		place, weight int
		rest          *run
	}
	moved := map[string]bool{}
	runs := []*run{{place: -1}}
	best := runs[0]
	for _, c := range fresh {
		place, existed := oldIndex[c.rule]
		if !existed {
			continue
		}
		next := &run{rule: c.rule, place: place, rest: best}
		if best.place > place {
			next.rest = runs[0]
			for _, r := range runs {
				if r.place < place && r.weight > next.rest.weight {
					next.rest = r
				}
			}
		}
		next.weight = next.rest.weight + len(fresh)
		if c.moved || old[place].moved {
			next.weight = next.rest.weight + 1
		}
		runs = append(runs, next)
		moved[c.rule] = true
		if next.weight > best.weight {
			best = next
		}
	}
	for ; best != nil; best = best.rest {
		delete(moved, best.rule)
	}
	return moved
}

// noteUses finds the clauses of one version that bore on the fight.
func (d *difference) noteUses(v Version, acted map[string]bool) {
	b := v.Board
	footprint := v.Index.Following(b, acted)
	read := sources{}
	starts := sources{}
	base := b.Program.Attribute(program.Team, "base")
	for r := range usage.Ratings(b) {
		if footprint.Read(r) || b.Positioned && r.Attribute == base {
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
