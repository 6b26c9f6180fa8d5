package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/notation"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A `notation` that is named after an owner lists keys. Any other is a glossary: it lists the words of one key.
func (c *compiler) compileNotations() {
	var glossaries []*layer.Block
	c.each(func(source *layer.Block) {
		if owner, isOwner := kindNamed(source.Syntax.Name.Text, program.Owners); isOwner {
			c.compileKeys(source, owner)
		} else {
			glossaries = append(glossaries, source)
		}
	}, grammar.Notation)
	for _, source := range glossaries {
		c.compileGlossary(source)
	}
	c.notations = notation.BookOf(c.program, nil)
}

func (c *compiler) compileKeys(source *layer.Block, owner program.Kind) {
	if source.Syntax.Base != nil {
		c.report(ownersAlike(source.Syntax))
	}
	for _, line := range source.Lines {
		if !c.allow(line.Syntax, grammar.Notation) {
			continue
		}
		list := line.Syntax.Value
		if list == nil || list.Shape != grammar.ListExpr || len(list.Items) == 0 {
			c.report(wrongForm(line.Syntax, grammar.Notation))
			continue
		}
		key := &program.Notation{Name: line.Syntax.Name.Text, Doc: line.Doc}
		for _, written := range list.Items {
			if written.Shape != grammar.NameExpr {
				c.report(wrongForm(line.Syntax, grammar.Notation))
			} else if attribute := c.givable(owner, grammar.Name{Text: written.Text, Span: written.Span}); attribute != nil {
				key.Parts = append(key.Parts, attribute)
			}
		}
		if key.Parts != nil {
			c.program.Notations[owner] = append(c.program.Notations[owner], key)
		}
	}
}

func (c *compiler) notationNames(owner program.Kind) (names []string) {
	for _, key := range c.program.Notations[owner] {
		names = append(names, key.Name)
	}
	return names
}

// compileGlossary lets what is built in go quietly if a house rule has removed or retyped what it speaks of.
func (c *compiler) compileGlossary(source *layer.Block) {
	name := source.Syntax.Name
	glossary := c.glossaryOf(name)
	if glossary == nil {
		if !c.flat.IsBuiltIn(name.Span.Source) {
			c.suggest(unknownNotation(name), part{block: name.Text}, c.notatable)
		}
		return
	}
	for _, line := range c.withInherited(source) {
		var gloss program.Gloss
		compile := func() { gloss = c.gloss(glossary, line) }
		if !c.flat.IsBuiltIn(line.Span.Source) || !c.flat.IsBuiltIn(name.Span.Source) {
			compile()
		} else if !c.succeeds(compile) {
			continue
		}
		same := func(other program.Gloss) bool { return program.Fold(other.Word) == program.Fold(gloss.Word) }
		glossary.Glosses = put(glossary.Glosses, slices.IndexFunc(glossary.Glosses, same), gloss)
	}
	if glossary.Glosses != nil {
		c.program.Glossaries = append(c.program.Glossaries, glossary)
	}
}

// glossaryOf starts the glossary of a key, or gives nil if there is no such key. Where several owners have an
// attribute of that name, it means the first, but a user's attribute does not take a built-in glossary over.
func (c *compiler) glossaryOf(name grammar.Name) *program.Glossary {
	for _, owner := range program.Owners {
		attribute := c.program.Attribute(owner, name.Text)
		if attribute != nil && !attribute.Local && c.hides(attribute.Span, name.Span) {
			return &program.Glossary{Owner: owner, Key: name.Text, Attribute: attribute}
		}
	}
	for _, owner := range program.Owners {
		if i := slices.Index(c.notationNames(owner), name.Text); i >= 0 {
			glossary := &program.Glossary{Owner: owner, Key: name.Text}
			if parts := c.program.Notations[owner][i].Parts; len(parts) == 1 {
				glossary.Attribute = parts[0]
			}
			return glossary
		}
	}
	return nil
}

// notatable lists what a notation may be named after.
func (c *compiler) notatable() []string {
	names := keywordsOf(program.Owners)
	for _, owner := range program.Owners {
		names = slices.Concat(names, c.attributeNames(owner), c.notationNames(owner))
	}
	return names
}

// withInherited lists the lines of a glossary, after those of the ones that it is like.
func (c *compiler) withInherited(source *layer.Block) (lines []*grammar.Line) {
	var through []string
	for source != nil {
		syntax := source.Syntax
		var own []*grammar.Line
		for _, line := range source.Lines {
			own = append(own, line.Syntax)
		}
		lines = append(own, lines...)
		through = append(through, syntax.Name.Text)
		source = c.flat.Block(syntax.BaseKey())
		switch {
		case syntax.Base == nil:
		case source == nil && !c.flat.IsBuiltIn(syntax.Base.Span.Source):
			c.report(unknownBlock(*syntax.Base, []grammar.Kind{grammar.Notation}))
		case slices.Contains(through, syntax.Base.Text):
			c.report(cardCycle(syntax.Base.Span, through[slices.Index(through, syntax.Base.Text):]))
			return nil
		case len(through) == deepestCalls:
			c.report(tooDeep(syntax.Base.Span))
			return nil
		}
	}
	return lines
}

func (c *compiler) gloss(glossary *program.Glossary, line *grammar.Line) program.Gloss {
	gloss := program.Gloss{Word: line.Name.Text}
	owner := string(grammar.Weapon)
	if line.Base != nil {
		owner = line.Base.Text
	}
	switch {
	case !c.allow(line, grammar.Notation):
	case line.Form == grammar.Plain && glossary.Attribute != nil:
		gloss.Value = c.given(line.Value, glossary.Attribute.Type)
	case owner == glossary.Owner.String() && len(line.Fields) > 0:
		implied := &card{}
		c.addFields(implied, glossary.Owner, line.Fields)
		gloss.Ratings = implied.Ratings
		if implied.Labels != (program.Labels{}) {
			c.report(wrongGloss(line, glossary))
		}
	default:
		c.report(wrongGloss(line, glossary))
	}
	return gloss
}
