package layer

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// A loss is a released block, attribute or enum value that a user's file removed, or replaced with one of another shape.
type loss struct {
	as      string
	at      grammar.Span
	instead *grammar.Block // the replacement of a block, if it is of the same kind
	wanted  bool           // a recent line has been pointed at the copy
}

// findLosses compares the built-in rules with what the user's files have made of them.
func (h *hygiene) findLosses(ruleset *Ruleset) {
	inForce := byKey(ruleset)
	lose := func(n name, instead *grammar.Block) {
		for _, change := range slices.Backward(ruleset.Changes) {
			if h.released[n] && !ruleset.IsBuiltIn(change.Span.Source) && change.Block == n.block && (change.Line == n.part || change.Line == "") {
				h.kept[n] = &loss{as: h.otherName(n), at: opening(change.Span), instead: instead}
				return
			}
		}
	}
	for key, shipped := range h.blocks {
		was, now := shipped.Syntax, inForce[key]
		switch {
		case key != was.Name.Text:
		case now == nil || now.Syntax.Kind != was.Kind:
			lose(name{block: key}, nil)
			continue
		case !slices.EqualFunc(now.Syntax.Params, was.Params, sameParam):
			lose(name{block: key}, now.Syntax)
		}
		if now == nil || !declaresWords(was) {
			continue
		}
		for _, line := range shipped.Lines {
			if own := now.line(line.Syntax.Name.Text); own == nil || was.Kind == grammar.Attributes && !sameType(own.Syntax, line.Syntax) {
				lose(name{block: key, part: line.Syntax.Name.Text}, nil)
			}
		}
	}
}

func byKey(ruleset *Ruleset) map[string]*Block {
	blocks := make(map[string]*Block, len(ruleset.Blocks))
	for _, block := range ruleset.Blocks {
		blocks[block.Syntax.Key()] = block
	}
	return blocks
}

func sameParam(a, b grammar.Param) bool { return a.Type.Text == b.Type.Text }

// declaresWords reports whether other blocks use the names of a block's lines.
func declaresWords(b *grammar.Block) bool {
	return b.Kind == grammar.Attributes || b.Kind == grammar.Enum
}

// restore puts back what recent built-in lines need and the user's files have done away with.
func (h *hygiene) restore(ruleset *Ruleset) {
	inForce, shipped := byKey(ruleset), byKey(h.shipped)
	for _, was := range h.shipped.Blocks {
		if declaresWords(was.Syntax) {
			h.restoreWords(ruleset, was, inForce)
		}
	}
	// A copy may need other copies in its turn.
	for more := true; more; {
		more = false
		for _, n := range h.keptInOrder() {
			if lost := h.kept[n]; lost.wanted && mentions(ruleset, lost.as) {
				lost.wanted, more = false, true
				restoreCopy(ruleset, shipped[n.block], inForce[n.block], n.part, lost.as)
				aside := n.aside(lost.as, lost.at)
				aside.Kept = true
				h.asides = append(h.asides, aside)
			}
		}
	}
}

// restoreWords gives a block of attributes or an enum, which a user's file replaced whole, the lines that came later.
func (h *hygiene) restoreWords(ruleset *Ruleset, was *Block, inForce map[string]*Block) {
	key := was.Syntax.Key()
	now := inForce[key]
	if now == nil && was.Syntax.Kind == grammar.Attributes {
		now = &Block{Syntax: was.Syntax, Doc: was.Doc}
		inForce[key], ruleset.Blocks = now, append(ruleset.Blocks, now)
	} else if now == nil || ruleset.IsBuiltIn(now.Syntax.Span.Source) || now.Syntax.Kind != was.Syntax.Kind || !h.released[name{block: key}] {
		return
	}
	for _, line := range was.Lines {
		if text := line.Syntax.Name.Text; !h.released[name{block: key, part: text}] && now.line(text) == nil {
			now.Lines = append(now.Lines, line)
		}
	}
}

func (h *hygiene) keptInOrder() []name {
	var names []name
	for _, block := range h.shipped.Blocks {
		key := block.Syntax.Key()
		if h.kept[name{block: key}] != nil {
			names = append(names, name{block: key})
		}
		for _, line := range block.Lines {
			if n := (name{block: key, part: line.Syntax.Name.Text}); h.kept[n] != nil {
				names = append(names, n)
			}
		}
	}
	return names
}

// restoreCopy adds a built-in block under another name or, if a line is named, adds that line to the block in force.
func restoreCopy(ruleset *Ruleset, was, now *Block, line, as string) {
	if line == "" {
		syntax := *was.Syntax
		syntax.Name.Text = as
		ruleset.Blocks = append(ruleset.Blocks, &Block{Syntax: &syntax, Doc: was.Doc, Lines: was.Lines})
		return
	}
	syntax := *was.line(line).Syntax
	syntax.Name.Text = as
	now.Lines = append(now.Lines, &Line{Syntax: &syntax, Doc: was.line(line).Doc})
}

// mentions reports whether the built-in text that is in force has a made-up name in it.
func mentions(ruleset *Ruleset, word string) bool {
	in := func(at grammar.Span) bool {
		return ruleset.IsBuiltIn(at.Source) && strings.Contains(at.Text(), word) &&
			slices.ContainsFunc(grammar.Scan(at), func(t grammar.Token) bool { return t.Text == word })
	}
	return slices.ContainsFunc(ruleset.Blocks, func(b *Block) bool {
		head := b.Syntax.Span
		if len(b.Syntax.Lines) > 0 {
			head.End = b.Syntax.Lines[0].Span.Start
		}
		return in(head) || slices.ContainsFunc(b.Lines, func(l *Line) bool { return in(l.Syntax.Span) })
	})
}
