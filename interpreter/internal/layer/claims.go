package layer

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// A claim is a declaration in a user's file, and a built-in name that is in its way.
type claim struct {
	name
	at grammar.Span
	// quiet says that nobody could take one for the other: the built-in one is a variable, or is no longer in force.
	quiet bool
}

// A claimFinder goes through the user's files, in order.
type claimFinder struct {
	*hygiene
	file     *file
	removals map[name][]*file
	own      map[string]grammar.Kind // the user's own blocks
	claims   []claim
}

// findClaims chooses another name for each recent one that a user's file declares.
func (h *hygiene) findClaims(files []*file) {
	c := &claimFinder{hygiene: h, removals: map[name][]*file{}, own: map[string]grammar.Kind{}}
	if slices.ContainsFunc(files, h.isCopy) {
		return
	}
	for _, c.file = range files {
		for _, statement := range c.file.syntax.Statements {
			c.statement(statement)
		}
	}
	for _, claim := range c.claims {
		if _, done := h.renamed[claim.name]; done {
			continue
		}
		h.renamed[claim.name] = h.otherName(claim.name)
		if !claim.quiet {
			h.asides = append(h.asides, claim.aside(h.renamed[claim.name], claim.at))
		}
	}
}

// isCopy reports whether a file that builds on nothing declares a released block for itself, as one from `init --copy` does.
// Its names are then meant to be the built-in ones, and those that differ clash.
func (h *hygiene) isCopy(f *file) bool {
	return !f.overlay && slices.ContainsFunc(f.syntax.Statements, func(s *grammar.Statement) bool {
		return h.released[name{block: s.Block.Key()}]
	})
}

func (n name) aside(as string, at grammar.Span) Aside {
	aside := Aside{Name: n.text(), As: as, Span: at}
	if n.part != "" {
		aside.Block = n.block
	}
	return aside
}

func (c *claimFinder) statement(s *grammar.Statement) {
	block := s.Block
	key, kind := block.Key(), c.kindOf(block)
	switch {
	case s.Verb == grammar.Remove:
		c.removals[name{block: key}] = append(c.removals[name{block: key}], c.file)
	case s.Verb == grammar.Add && key == block.Name.Text:
		c.own[key] = kind
		c.claim(name{block: key}, block.Name)
	}
	if kind == grammar.Let {
		c.claimWord(block.Name, func(n name) bool { return n.part != "" })
	}
	for _, param := range block.Params {
		c.claimVariable(key, param.Name, false)
	}
	for _, line := range block.Lines {
		// A whole new block has none of the built-in lines, but other blocks still need the attributes and enum values.
		if kind == grammar.Attributes && !sameType(line, c.shippedLine(name{block: key, part: line.Name.Text})) {
			c.claim(name{block: key, part: line.Name.Text}, line.Name)
		}
		c.claimParts(key, kind, line, s.Verb == grammar.Replace && block.Params == nil)
	}
	for _, edit := range s.Edits {
		c.edit(key, kind, edit)
	}
}

func (c *claimFinder) kindOf(written *grammar.Block) grammar.Kind {
	if written.Kind != grammar.Unstated {
		return written.Kind
	}
	if kind, own := c.own[written.Key()]; own || c.blocks[written.Key()] == nil {
		return kind
	}
	return c.blocks[written.Key()].Syntax.Kind
}

func (c *claimFinder) edit(key string, kind grammar.Kind, edit *grammar.Edit) {
	line := name{block: key, part: edit.Line.Name.Text}
	switch {
	case edit.Verb == grammar.Remove:
		c.removals[line] = append(c.removals[line], c.file)
	case edit.Verb != grammar.Add || !c.released[name{block: key}]: // a file that amends a recent block knows what is in it
	case kind == grammar.Profile:
		// Two of one rating would mean nothing, and two of one weapon would fire twice.
		for _, n := range c.inTheWay(line) {
			c.overruled[n] = true
		}
	default:
		c.claim(line, edit.Line.Name)
	}
	if edit.Verb == grammar.Add || edit.Verb == grammar.Replace {
		c.claimParts(key, kind, edit.Line, true)
	}
}

// claimParts claims the words that a line declares. Shared says that it is in the scope of the built-in block's variables.
func (c *claimFinder) claimParts(key string, kind grammar.Kind, line *grammar.Line, shared bool) {
	c.declared[line.Name.Text] = true
	switch {
	case kind == grammar.Enum:
		_, own := c.own[key]
		c.claimWord(line.Name, func(n name) bool { return own || n.block != key })
	case line.Form == grammar.Roll:
		c.claimVariable(key, line.Name, shared)
	}
	for _, loop := range line.Loops {
		c.claimVariable(key, loop.Name, shared)
	}
}

// claimVariable claims a parameter, a roll or a loop. No enum value may have its name. Among built-in lines,
// nor may a parameter of their block, or a constant that they could mean.
func (c *claimFinder) claimVariable(key string, written grammar.Name, shared bool) {
	c.claimWord(written, func(n name) bool {
		block := c.blocks[n.block].Syntax
		isParam := slices.ContainsFunc(block.Params, func(p grammar.Param) bool { return p.Name.Text == n.part })
		return block.Kind == grammar.Enum || shared && c.released[name{block: key}] && (n.block == key && isParam || block.Kind == grammar.Let)
	})
}

func (c *claimFinder) claimWord(written grammar.Name, collides func(name) bool) {
	c.declared[written.Text] = true
	for _, n := range c.words[written.Text] {
		if collides(n) && !c.removedBefore(n) {
			kind := c.blocks[n.block].Syntax.Kind
			c.claims = append(c.claims, claim{n, written.Span, kind != grammar.Enum && kind != grammar.Let})
		}
	}
}

func (c *claimFinder) claim(own name, written grammar.Name) {
	c.declared[written.Text] = true
	for _, n := range c.inTheWay(own) {
		c.claims = append(c.claims, claim{n, written.Span, c.blocks[n.block] == nil || n.part != "" && c.shippedLine(n) == nil})
	}
}

func (c *claimFinder) inTheWay(own name) []name {
	return slices.DeleteFunc(slices.Clone(c.recent[own.lower()]), c.removedBefore)
}

// removedBefore reports whether the file, or one that it uses, has cleared the way, and so knows of the built-in name.
func (c *claimFinder) removedBefore(n name) bool {
	return slices.ContainsFunc(slices.Concat(c.removals[n], c.removals[name{block: n.block}]), c.file.sees)
}

func (h *hygiene) shippedLine(n name) *grammar.Line {
	if block := h.blocks[n.block]; block != nil {
		if line := block.line(n.part); line != nil {
			return line.Syntax
		}
	}
	return nil
}

func (b *Block) line(name string) *Line {
	return find(b.Lines, func(l *Line) bool { return l.Syntax.Name.Text == name })
}

// sameType reports whether two declarations of an attribute could serve the same rules.
func sameType(own, shipped *grammar.Line) bool {
	if shipped == nil || len(own.Operands) == 0 {
		return false
	}
	isWhole := func(line *grammar.Line) bool {
		return line.Operands[0].Text == "int" || line.Operands[0].Text == "score"
	}
	return (own.Operands[0].Text == shipped.Operands[0].Text || isWhole(own) && isWhole(shipped)) &&
		(own.State || own.Local || !shipped.State && !shipped.Local)
}
