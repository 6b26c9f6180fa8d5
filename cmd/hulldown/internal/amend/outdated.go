package amend

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// Edits are made in order, so one that is written last always works. But the file would then fill with edits that
// have no effect. So tidier texts are tried first, and one is taken if it leaves the same lines in the same order.

// removedFrom deletes what the file says of the line, and writes `remove` if the line is then still there.
func (e Edit) removedFrom(source *grammar.Source, outline Outliner) *grammar.Source {
	tidy := e.without(source, func(entry) bool { return true })
	return e.firstToAgree(e.appendedTo(source), outline, tidy, e.appendedTo(tidy))
}

// movedIn deletes the line's earlier moves. It may then be in its place, or have an `add` that can say where.
func (e Edit) movedIn(source *grammar.Source, outline Outliner) *grammar.Source {
	tidy := e.without(source, func(n entry) bool { return n.verb == grammar.Move && n.line != nil && n.line.Doc == "" })
	texts := []*grammar.Source{tidy}
	if placed, ok := e.findIn(tidy); ok && placed.isEdit() && placed.places() {
		texts = append(texts, patched(tidy, placed.anchoring(e.Anchor)))
	}
	return e.firstToAgree(e.appendedTo(source), outline, append(texts, e.appendedTo(tidy))...)
}

// without deletes some of the line's entries, back to any `remove` of it. Edits that stood beside the line
// then stand where it did. It stops at an entry that they cannot do without.
func (e Edit) without(source *grammar.Source, isUnwanted func(entry) bool) *grammar.Source {
	entries := e.entriesIn(source)
	for i, n := range slices.Backward(entries) {
		if n.name != e.Line {
			continue
		}
		if n.verb == grammar.Remove || n.places() && !isUnwanted(n) {
			break
		}
		if !isUnwanted(n) {
			continue
		}
		place, _ := n.anchor()
		var patches []grammar.Patch
		for _, later := range entries[i+1:] {
			if _, beside := later.anchor(); beside == e.Line && n.places() {
				patches = append(patches, later.anchoring(place))
			}
		}
		if len(patches) > 0 && place == "" {
			break
		}
		return e.without(e.entriesIn(patched(source, patches...))[i].deleted(), isUnwanted)
	}
	return source
}

func (e Edit) firstToAgree(plain *grammar.Source, outline Outliner, texts ...*grammar.Source) *grammar.Source {
	wanted, known := e.linesIn(outline(plain.Text))
	for _, text := range texts {
		if !known || text.Text == plain.Text || !anchorsHold(e.entriesIn(text)) {
			continue
		}
		if lines, _ := e.linesIn(outline(text.Text)); slices.Equal(lines, wanted) {
			return text
		}
	}
	return plain
}

// linesIn names the lines of the edit's block, if the rules have it.
func (e Edit) linesIn(blocks []*grammar.Block) (names []string, known bool) {
	i := slices.IndexFunc(blocks, func(block *grammar.Block) bool { return block.Key() == e.Block })
	if i < 0 {
		return nil, false
	}
	for _, line := range blocks[i].Lines {
		names = append(names, line.Name.Text)
	}
	return names, true
}

// anchorsHold reports whether each edit stands beside another line, which is neither gone nor yet to be added.
// An outline does not say, since it carries on past such errors.
func anchorsHold(entries []entry) bool {
	missing := map[string]bool{}
	for _, n := range slices.Backward(entries) {
		missing[n.name] = n.verb == grammar.Add
	}
	for _, n := range entries {
		if _, beside := n.anchor(); missing[beside] || beside == n.name {
			return false
		}
		missing[n.name] = n.verb == grammar.Remove
	}
	return true
}
