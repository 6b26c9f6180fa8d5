package assist

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// findCandidates lists the names that could stand at the cursor, the likeliest first.
func (c *cursor) findCandidates() []symbol {
	switch {
	case c.quoted && c.before.back(1).is("use"):
		return c.rulesets()
	case c.quoted:
		return nil
	case c.statement == nil:
		return c.inHead()
	case c.before.has(":"):
		return c.inLine()
	case c.statement.Verb == grammar.Amend && !c.inner:
		return c.inEdit()
	}
	return c.newLineNames()
}

func (c *cursor) path() string { return c.file.Source.Name }

func (c *cursor) visible() rules { return c.InForce() }

// beneath gives the rules as they stand before a statement or an edit, which are what it can change.
// An `amend` that is cut short there still counts, as the parser keeps a block that is left open.
func (c *cursor) beneath(first token) rules {
	text := c.file.Source.Text[:first.Start]
	for _, use := range c.file.Uses {
		if use.Span.Start > first.Start {
			text += "\nuse " + use.Span.Text()
		}
	}
	return c.OutlineOf(text)
}

func (c *cursor) inHead() []symbol {
	first := c.before.at(0)
	last := c.before.back(1)
	switch {
	case len(c.before) == 0:
		return statementKeywords
	case c.before.has("="):
		return c.inExpression(c.visible(), &grammar.Block{})
	case last.is("(", ",", ":"):
		return c.visible().types(slices.Concat(thingTypes, plainTypes))
	case last.is("like") && len(c.before) > 2:
		return symbolsOf(c.visible().ofKind(grammar.Kind(c.before.back(3).Text)))
	case c.before.back(2).is("profile", "weapon", "platoon", "army"):
		return keywordsWhere(hasRole(grammar.HeadRole))
	case first.is("amend", "replace", "remove") && len(c.before) == 1:
		blocks := c.beneath(first)
		if first.is("amend") {
			blocks = slices.DeleteFunc(blocks, func(block *grammar.Block) bool { return block.Constant != nil })
		}
		symbols := symbolsOf(blocks)
		for i := range symbols {
			symbols[i].name = blocks[i].Key()
		}
		return symbols
	case first.is("amend", "replace", "remove") && len(c.before) == 2:
		return symbolsOf(c.beneath(first).ofKind(grammar.Kind(last.Text)))
	case last.is("attributes", "notation"):
		return typeNames(ownerTypes)
	case grammar.Kind(last.Text).BelongsToPlays():
		return symbolsOf(c.visible().plays())
	}
	return nil
}

func (r rules) types(builtIn []string) []symbol {
	return append(typeNames(builtIn), symbolsOf(r.ofKind(grammar.Enum))...)
}

// inEdit serves the part of an edit that comes before its colon.
func (c *cursor) inEdit() []symbol {
	verb := c.before.at(0)
	switch {
	case len(c.before) == 0:
		return editKeywords
	case len(c.before) == 1 && verb.is("add"):
		return c.newLineNames()
	case len(c.before) == 2 && verb.is("add", "move"):
		return anchorKeywords
	case len(c.before) == 1, len(c.before) == 3 && c.before[2].isAmong(anchorKeywords):
		return linesOf(c.beneath(verb).withKey(c.statement.Block.Key())...)
	}
	return nil
}

// newLineNames lists the names that a new line can have, where its author does not make them up.
func (c *cursor) newLineNames() []symbol {
	visible := c.visible()
	block := c.block(visible)
	if block.Kind == grammar.Army {
		return symbolsOf(visible.ofKind(grammar.Platoon))
	}
	return visible.attributes(c.rated(block))
}

// rated names the kind of thing whose attributes the cursor's line gives, if it is on a card.
func (c *cursor) rated(block *grammar.Block) string {
	kind := block.Kind
	switch {
	case kind == grammar.SharedWeapon, kind == grammar.Profile && c.inner:
		return "weapon"
	case kind == grammar.Profile, kind == grammar.Platoon && c.inner:
		return "team"
	case kind == grammar.Platoon:
		return "platoon"
	}
	return ""
}

// block gives the block that the cursor is in. An `amend` or a `replace` leaves its kind and parameters unsaid.
func (c *cursor) block(visible rules) *grammar.Block {
	written := c.statement.Block
	if inForce := visible.withKey(written.Key()); c.statement.Verb != grammar.Add && len(inForce) > 0 {
		return inForce[0]
	}
	return written
}

// inLine serves the part of a line that comes after its colon.
func (c *cursor) inLine() []symbol {
	visible := c.visible()
	block := c.block(visible)
	switch {
	case block.Kind == grammar.Notation:
		return visible.attributes(block.Name.Text)
	case block.Kind == grammar.Army:
		return symbolsOf(visible.ofKind(grammar.Platoon))
	case block.Kind == grammar.Platoon && c.before.back(1).Class == grammar.Numeral:
		return symbolsOf(visible.ofKind(grammar.Profile))
	case block.Kind == grammar.Platoon && c.before.back(1).is("in"):
		return linesOf(block)
	case c.rated(block) == "team" && c.before.back(1).is(":"):
		return append(c.inExpression(visible, block), symbolsOf(visible.ofKind(grammar.SharedWeapon))...)
	case block.Kind != grammar.Attributes:
	case c.before.back(1).is("during"):
		return symbolsOf(visible.ofKind(grammar.Sequence))
	case !c.before.has("="):
		types := givenTypes
		if c.before.has("local") {
			types = localTypes
		}
		return append(visible.types(types), keywordsWhere(func(k grammar.Keyword) bool {
			return k.Role == grammar.FormRole && slices.Contains(k.In, grammar.Attributes)
		})...)
	}
	return c.inExpression(visible, block)
}

func (c *cursor) inExpression(visible rules, block *grammar.Block) []symbol {
	s := visible.scopeIn(block, c.loops())
	last := c.before.back(1)
	previous := c.before.back(2)
	switch {
	case last.is("."):
		return visible.members(s.ownerBefore(c.before.drop(1)))
	case last.is("by") && previous.is("allocate"):
		return symbolsOf(visible.ofKind(grammar.Order))
	case last.is("by") && c.before.has("place") && !previous.is("hit", "."):
		return symbolsOf(visible.ofKind(grammar.Placement))
	}
	names := s.names()
	acting := block.Kind == grammar.Sequence || c.before.has("->")
	if values := linesOf(visible.ofKind(grammar.Enum).withKey(c.expected(s, block))...); values != nil {
		names = slices.DeleteFunc(names, func(n symbol) bool { return n.kind == EnumValue })
		names = slices.Concat(values, names)
	}
	calls := slices.Concat(visible, engineRules()).ofKind(grammar.Value)
	if acting {
		calls = append(visible.ofKind(grammar.Table, grammar.Sequence), calls...)
	}
	if c.after.at(0).is("(") && c.word.Text() != "" {
		names = nil
	}
	return slices.Concat(names, symbolsOf(calls), lineKeywords(block.Kind.Like(), acting))
}

// expected finds the type that is wanted at the cursor, where something says.
func (c *cursor) expected(s *lineScope, block *grammar.Block) string {
	last := c.before.back(1)
	previous := c.before.back(2)
	switch {
	case block.Kind == grammar.Attributes && last.is("="):
		return previous.Text
	case block.Kind == grammar.Table && last.is("usually"):
		return s.TypeOf(tokens{c.lineName()}.lastOperand())
	case c.rated(block) != "":
		return named(previous.Text, s.rules.attributes(c.rated(block))).typ
	}
	return s.expected(c.before)
}

// rulesets lists what `use` could name: the built-in rulesets, and what is in the folder typed so far.
func (c *cursor) rulesets() []symbol {
	var symbols []symbol
	for _, builtIn := range interpreter.BuiltIn() {
		symbols = append(symbols, symbol{
			name: builtIn.Name, kind: Ruleset, detail: "built in", doc: builtIn.Description,
			at: grammar.Span{Source: grammar.NewSource(builtIn.Name+".rules", "")},
		})
	}
	typed, _ := path.Split(strings.ReplaceAll(c.word.Text(), `\\`, "/"))
	folder := strings.ReplaceAll(typed, `\`, "/")
	if strings.HasPrefix(folder, "//") || strings.HasPrefix(folder, "/??/") {
		return symbols // to list it, Windows would call another computer
	}
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(filepath.Dir(c.path()), folder)
	}
	for _, entry := range c.List(folder) {
		found := filepath.Join(folder, entry)
		switch {
		case strings.HasPrefix(entry, "."), found == c.path():
		case strings.HasSuffix(entry, "/"):
			symbols = append(symbols, symbol{name: typed + entry, kind: Folder})
		case disk.IsRules(found):
			file := symbol{name: typed + entry, kind: File}
			file.at.Source = grammar.NewSource(found, "")
			symbols = append(symbols, file)
		}
	}
	return symbols
}

// meaning finds the symbol that the word stands for, or that it declares. It has no place if there is none.
func (c *cursor) meaning() symbol {
	if found := named(strings.ReplaceAll(c.word.Text(), `\\`, "/"), c.candidates()); found.at.Source != nil {
		return found
	}
	for _, statement := range c.file.Statements {
		block := statement.Block
		if block.Name.Span == c.word {
			return blockSymbol(block)
		}
		symbols := append(linesOf(block), variablesOf(block)...)
		for _, edit := range statement.Edits {
			symbols = append(symbols, lineSymbol(block, edit.Line))
		}
		if i := slices.IndexFunc(symbols, func(s symbol) bool { return s.at == c.word }); i >= 0 {
			return symbols[i]
		}
	}
	return symbol{}
}

// keyword finds the keyword or phrase that the word is a part of, if it could be one where it stands.
func (c *cursor) keyword() symbol {
	text := c.word.Text()
	for _, candidate := range c.candidates() {
		phrase := strings.Fields(candidate.name)
		if candidate.kind != Keyword || !slices.Contains(phrase, text) {
			continue
		}
		i := slices.Index(phrase, text)
		if (i == 0 || c.before.back(1).is(phrase[i-1])) && (i == len(phrase)-1 || c.after.at(0).is(phrase[i+1])) {
			return candidate
		}
	}
	return symbol{}
}
