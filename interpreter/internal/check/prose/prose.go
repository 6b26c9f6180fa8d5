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
	// The comment on a block may no longer be true of it once a later file has changed it, and not just added a case.
	if slices.ContainsFunc(block.Changes, func(c *layer.Change) bool {
		isOwn := w.Rules.IsOwn(c.Span.Source)
		if c.Line == "" {
			return c.Verb == grammar.Replace && (isOwn || syntax.Doc == "" && syntax.Constant == nil)
		}
		return isOwn || c.Verb != grammar.Add
	}) {
		p.Doc = ""
	}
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
