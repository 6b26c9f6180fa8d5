// Package prose puts rules into plain words, for those who will never read a rule file.
//
// A block becomes a *passage*, and each of its lines a *clause*: when it applies, and what then. The words come from
// the names in the rules, in the clipped style of a quick-reference sheet, so they suit any game and are always those
// of the rules in force. A line's comment goes beside them, and never in their place.
//
// It works from the syntax, since the program has only the values of constants and not their names.
package prose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Passage is a block in plain words.
type Passage struct {
	Block      string // its key
	Kind       grammar.Kind
	Title, Doc string
	Clauses    []Clause
}

// A Clause is a line in plain words. When is empty if it always applies.
type Clause struct {
	Rule            string
	When, Then, Doc string
}

// Sentence gives the whole clause.
func (c Clause) Sentence() string {
	if c.When == "" {
		return c.Then
	}
	return c.When + ": " + c.Then
}

// A Writer words the blocks of one ruleset.
type Writer struct {
	*usage.Index
	blocks map[string]*program.Block
}

// NewWriter makes a writer for some rules.
func NewWriter(index *usage.Index) *Writer {
	w := &Writer{Index: index, blocks: map[string]*program.Block{}}
	for _, block := range index.Program.Blocks {
		if !block.Kind.BelongsToPlays() {
			w.blocks[block.Name] = block
		}
	}
	return w
}

// Passage words the block with some key. It has no clauses if there is no such block.
func (w *Writer) Passage(key string) Passage {
	block := w.Rules.Block(key)
	if block == nil {
		return Passage{Block: key}
	}
	syntax := block.Syntax
	p := Passage{Block: key, Kind: syntax.Kind.Like(), Title: titleOf(syntax), Doc: w.comment(block.Doc, syntax.Span)}
	switch {
	case syntax.Constant != nil:
		p.Clauses = []Clause{{Rule: key, Then: w.phraser(syntax, nil).amount(syntax.Constant)}}
	case syntax.Kind.IsCard():
		w.fillCard(&p)
	default:
		for i, line := range block.Lines {
			clause := w.phraser(syntax, line.Syntax).clause(block.Lines[:i])
			clause.Rule = key + "." + line.Syntax.Name.Text
			clause.Doc = w.comment(line.Syntax.Doc, line.Syntax.Span)
			p.Clauses = append(p.Clauses, clause)
		}
	}
	return p
}

func titleOf(block *grammar.Block) string {
	switch name := block.Name.Text; {
	case block.Kind == grammar.Attributes && name == "facts":
		return "Conditions of the fight"
	case block.Kind == grammar.Attributes:
		return "Ratings of each " + name
	case block.Kind == grammar.Report:
		return "What is counted"
	case block.Kind == grammar.Require:
		return "What is not allowed"
	}
	return capital(narrate.Words(block.Key()))
}

var (
	// origin matches the mark, such as "(S2, public)", with which the built-in rules say how sure a clause is.
	origin      = regexp.MustCompile(` \([^()]*\)( |$)`)
	sentenceEnd = regexp.MustCompile(`\. \p{Lu}`)
)

// comment gives a comment on one row. Of an edition's it keeps the first sentence, since the rest is for its editors.
func (w *Writer) comment(doc string, at grammar.Span) string {
	doc = strings.Join(strings.Fields(doc), " ")
	if w.Rules.IsOwn(at.Source) {
		return doc
	}
	doc = strings.TrimSpace(origin.ReplaceAllString(" "+doc, " "))
	if end := sentenceEnd.FindStringIndex(doc); end != nil {
		return doc[:end[0]+1]
	}
	return doc
}

// Reference words what players look up, in the order in which the plays come to it: the procedures, the scores,
// the rolls, the orders and the constants. It leaves out the rules' own bookkeeping, but nothing of the user's.
func (w *Writer) Reference() []Passage {
	var passages []Passage
	var lines []grammar.Node
	for _, compiled := range w.reached() {
		block := w.Rules.Block(compiled.Name)
		for _, line := range block.Lines {
			lines = append(lines, line.Syntax)
		}
		p := w.Passage(compiled.Name)
		if compiled.Kind == grammar.Sequence {
			p.Clauses = w.withoutBookkeeping(p.Clauses, block)
		}
		if len(p.Clauses) > 0 && (w.Rules.IsChangedByOwn(block) || isLookedUp(compiled, p)) {
			passages = append(passages, p)
		}
	}
	named := w.Words(lines)
	for _, constant := range w.Program.Constants {
		if named[constant.Name] {
			passages = append(passages, w.Passage(constant.Name))
		}
	}
	return passages
}

// reached lists the written blocks that some play can come to, each before those that it calls.
func (w *Writer) reached() []*program.Block {
	var order []*program.Block
	seen := map[*program.Block]bool{}
	var visit func(program.Node) bool
	visit = func(node program.Node) bool {
		switch n := node.(type) {
		case *program.Block:
			if seen[n] {
				return false
			}
			seen[n] = true
			isListed := slices.ContainsFunc(order, func(other *program.Block) bool { return other.Name == n.Name })
			if w.Rules.Block(n.Name) != nil && !isListed {
				order = append(order, w.blocks[n.Name])
			}
		case *program.Action:
			program.Walk(n.Block, visit)
		case *program.Expr:
			program.Walk(n.Block, visit)
		}
		return true
	}
	for _, play := range w.Program.Plays() {
		program.Walk(play, visit)
	}
	return order
}

// isLookedUp tells a block that a player would turn to from one that only passes the question on.
func isLookedUp(block *program.Block, p Passage) bool {
	switch block.Kind {
	case grammar.Value:
		isAmount := block.Type.Kind >= program.Number && block.Type.Kind <= program.Dice
		isFixed := func(line *program.Line) bool {
			return line.Form == grammar.Plain && line.Operands[0].Op == program.Const
		}
		return block.Type.Kind == program.Score && len(p.Clauses) > 1 ||
			isAmount && (len(block.Adjustments) > 0 || slices.ContainsFunc(block.Lines, isFixed))
	case grammar.Table:
		return block.Effects.Rolls
	case grammar.Sequence:
		return len(p.Clauses) > 1 || block.Playable() && !block.Included
	default:
		return true
	}
}

// withoutBookkeeping drops the steps that only note something for the rules' own use, and have no comment.
func (w *Writer) withoutBookkeeping(clauses []Clause, sequence *layer.Block) []Clause {
	var kept []Clause
	for i, line := range sequence.Lines {
		actions := line.Syntax.Actions
		onlyNotes := len(actions) > 0 && !slices.ContainsFunc(actions, func(a *grammar.Action) bool { return a.Target == nil })
		if !onlyNotes || clauses[i].Doc != "" || w.Rules.IsOwn(line.Syntax.Span.Source) {
			kept = append(kept, clauses[i])
		}
	}
	return kept
}
