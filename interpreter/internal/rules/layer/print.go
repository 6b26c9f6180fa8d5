package layer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// PrintOptions choose a part of a ruleset. The zero value chooses all of it.
type PrintOptions struct {
	Block   string // only the block with this key
	Changes bool   // only what the user's own files changed or, if there are none, the edition
}

// Print writes the ruleset as a formatted rule file, with each change marked by its origin.
// The whole of it loads again and means the same. The error, if any, is a [grammar.Diagnostics].
func (r *Ruleset) Print(options PrintOptions) (string, error) {
	p := &printer{rules: r, changesOnly: options.Changes, uppermost: r.uppermost()}
	if options.Block == "" {
		p.ruleset(r)
	} else if block := r.Block(options.Block); block != nil {
		p.block(block)
	} else {
		return "", grammar.Diagnostics{r.explainUnknownBlock(options.Block)}
	}
	if p.Len() == 0 {
		p.comment("Nothing is changed.")
	}
	text, problems := grammar.Format(grammar.NewSource("the flat ruleset", p.String()))
	if len(text) > grammar.MaxFileSize && options == (PrintOptions{}) {
		return "", grammar.Diagnostics{tooLargeToPrint()}
	}
	return text, problems.Err()
}

// removedBlocks returns the last removal of each block that is gone.
func (r *Ruleset) removedBlocks() []*Change {
	return lastRemovals(r.Changes, func(c *Change) bool { return c.Line == "" && r.Block(c.Block) == nil })
}

func lastRemovals(changes []*Change, isGone func(*Change) bool) []*Change {
	var removals []*Change
	seen := map[[2]string]bool{}
	for _, c := range slices.Backward(changes) {
		if name := [2]string{c.Block, c.Line}; c.Verb == grammar.Remove && isGone(c) && !seen[name] {
			seen[name] = true
			removals = append(removals, c)
		}
	}
	slices.Reverse(removals)
	return removals
}

// A printer writes rows, and leaves their layout to the formatter.
type printer struct {
	strings.Builder
	rules       *Ruleset
	changesOnly bool
	uppermost   map[*grammar.Source]bool
}

// shown picks the changes that are to be told.
func (p *printer) shown(changes []*Change) []*Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c *Change) bool {
		return p.changesOnly && !p.uppermost[c.Span.Source]
	})
}

// heading gives the comment above a block. Where only changes are told, it is in the words of those who made them.
func (p *printer) heading(b *Block, changes []*Change) string {
	var comments []string
	for _, change := range changes {
		_, comment := p.rules.CommentOn(change.Span)
		if comment != "" && !slices.Contains(comments, comment) {
			comments = append(comments, comment)
		}
	}
	if !p.changesOnly || comments == nil {
		return b.Doc
	}
	return strings.Join(comments, "\n")
}

func (p *printer) ruleset(r *Ruleset) {
	if !p.changesOnly {
		p.comment("One flat ruleset, made from these files:")
		for _, f := range r.Files {
			p.comment("  " + tame(f.Source.Name))
		}
	}
	blocks := slices.Clone(r.Blocks)
	if p.changesOnly { // in the order in which they were made
		first := map[string]int{}
		for i, change := range slices.Backward(p.shown(r.Changes)) {
			first[change.Block] = i
		}
		slices.SortStableFunc(blocks, func(a, b *Block) int { return first[a.Syntax.Key()] - first[b.Syntax.Key()] })
	}
	for _, block := range blocks {
		p.block(block)
	}
	for i, removal := range p.shown(r.removedBlocks()) {
		if i == 0 {
			p.row("", "")
		}
		_, reason := r.CommentOn(removal.Span)
		p.comment(reason)
		p.comment(origins(removal) + ": " + removal.OldBlock.Heading())
	}
}

func (p *printer) block(b *Block) {
	whole, edits := b.changesInForce()
	whole = p.shown(whole)
	edits = p.shown(edits)
	if p.changesOnly && len(whole)+len(edits) == 0 {
		return
	}
	p.row("", "")
	p.comment(p.heading(b, slices.Concat(whole, edits)))
	if p.changesOnly && len(whole) > 0 {
		p.former(whole[0])
	}
	switch {
	case b.Syntax.Constant != nil:
		p.row(b.Syntax.Heading()+" = "+b.Syntax.Constant.Span.Text(), origins(whole...))
	case len(edits) == 0 && !slices.ContainsFunc(b.Lines, needsRow):
		p.row(b.Syntax.Heading()+" { "+strings.Join(names(b.Lines), ", ")+" }", origins(whole...))
	default:
		p.row(b.Syntax.Heading()+" {", origins(whole...))
		overrides := p.overrides(b, edits)
		p.lines(b.Lines, overrides, edits, p.changesOnly && len(whole) == 0)
		p.row("}", "")
		for _, line := range overrides {
			p.comment(line.Doc)
			p.row("amend "+b.Syntax.Key()+" { add "+OneLine(line.Syntax)+" }", origins(line.Change))
		}
	}
}

// overrides lists the ratings that edits added to a card with a line such as `armour: 7/4/1`. They may give a part
// of that line again, which one declaration cannot do, so they are printed as amendments.
func (p *printer) overrides(b *Block, edits []*Change) []*Line {
	owner, isCard := program.CardOwners[b.Syntax.Kind]
	if !isCard || p.changesOnly {
		return nil
	}
	keys := p.rules.Block(string(grammar.Notation) + " " + owner.String())
	var added []*Line
	hasKey := false
	for _, line := range b.Lines {
		name := line.Syntax.Name.Text
		isRating := line.Syntax.Form == grammar.Plain || line.Syntax.Form == grammar.Notated
		isAdded := slices.ContainsFunc(edits, func(c *Change) bool { return c.Line == name && c.Verb == grammar.Add })
		if hasKey && isRating && isAdded {
			added = append(added, line)
		}
		hasKey = hasKey || line.Syntax.Form == grammar.Notated || keys.Line(name) != nil
	}
	return added
}

// changesInForce returns the changes to a whole block, and the edits made to its lines since the last of them.
func (b *Block) changesInForce() (whole, edits []*Change) {
	for _, change := range b.Changes {
		if change.Line == "" {
			whole = extend(whole, change)
			edits = nil
		} else {
			edits = append(edits, change)
		}
	}
	return whole, edits
}

// extend adds a change to the story of a name. What came before a removal is no part of it.
func extend(story []*Change, change *Change) []*Change {
	if change.Verb == grammar.Remove {
		return nil
	}
	return append(story, change)
}

// former says what a block that was replaced whole had been.
func (p *printer) former(change *Change) {
	if old := change.OldBlock; old != nil && old.Constant != nil {
		p.comment("was: " + grammar.Canonical(old.Constant.Span))
	}
	for _, line := range change.OldLines {
		p.comment("was: " + OneLine(line.Syntax))
	}
}

func (p *printer) lines(lines, overrides []*Line, edits []*Change, editedOnly bool) {
	stories := map[string][]*Change{}
	for _, change := range edits {
		stories[change.Line] = extend(stories[change.Line], change)
	}
	present := map[string]bool{}
	for i, line := range lines {
		name := line.Syntax.Name.Text
		present[name] = true
		switch story := stories[name]; {
		case slices.Contains(overrides, line):
		case !editedOnly:
			if i > 0 && lines[i-1].Syntax.IsRollOrChoice() && !line.Syntax.IsRollOrChoice() {
				p.row("", "")
			}
			p.line(line, story, "")
		case len(story) > 0:
			p.line(line, story, whereabouts(story, lines[i+1:]))
		}
	}
	// These come last, where they cannot be taken for the comment on a line.
	for _, removal := range lastRemovals(edits, func(c *Change) bool { return !present[c.Line] }) {
		reason, _ := p.rules.CommentOn(removal.Span)
		p.comment(reason)
		p.comment(origins(removal) + ": " + OneLine(removal.OldLine))
	}
}

func (p *printer) line(line *Line, story []*Change, where string) {
	comment := line.Doc
	if p.changesOnly && len(story) > 0 {
		comment, _ = p.rules.CommentOn(story[len(story)-1].Span) // that of its `amend` heads the block
	}
	p.comment(comment)
	first := find(story, func(c *Change) bool { return c.Verb != grammar.Move })
	if p.changesOnly && first != nil && first.OldLine != nil {
		p.comment("was: " + grammar.Canonical(first.OldLine.Body))
	}
	p.row(named(line.Syntax, line.Syntax.Body.Text()), origins(story...)+where)
}

// whereabouts says where an added or moved line stands, for a reader who is not shown its neighbours.
func whereabouts(story []*Change, below []*Line) string {
	switch {
	case !slices.ContainsFunc(story, func(c *Change) bool { return c.Verb != grammar.Replace }):
		return ""
	case len(below) == 0:
		return ", at the end"
	}
	return ", before " + below[0].Syntax.Name.Text
}

func needsRow(line *Line) bool { return line.Doc != "" || line.Syntax.Body.Text() != "" }

func names(lines []*Line) []string {
	list := make([]string, len(lines))
	for i, line := range lines {
		list[i] = line.Syntax.Name.Text
	}
	return list
}

// origins gives, say, "added by a.rules:3, moved by b.rules:7".
func origins(changes ...*Change) string {
	parts := make([]string, len(changes))
	for i, change := range changes {
		parts[i] = fmt.Sprintf("%sed by %s", strings.TrimSuffix(string(change.Verb), "e"), place(change.Span))
	}
	return strings.Join(parts, ", ")
}

func (p *printer) comment(text string) {
	for row := range strings.Lines(text) {
		p.row("// "+strings.TrimSuffix(row, "\n"), "")
	}
}

// row writes text, which may run over several rows, with any remark at its end.
func (p *printer) row(text, remark string) {
	if remark != "" {
		text += " // " + remark
	}
	for part := range strings.SplitSeq(text, "\n") {
		p.WriteString(tame(part))
		p.WriteByte('\n')
	}
}
