package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A pendingDefault waits until every attribute and block has been declared.
type pendingDefault struct {
	attribute *program.Attribute
	syntax    *grammar.Expr
}

func (c *compiler) declareAttributes() (defaults []pendingDefault) {
	c.program.Attributes = []*program.Attribute{
		program.Spot:       {ID: program.Spot, Owner: program.Team, Name: "spot", State: true},
		program.HitsTaken:  {ID: program.HitsTaken, Owner: program.Team, Name: "hits_taken", State: true},
		program.LatestHits: {ID: program.LatestHits, Owner: program.Team, Name: "latest_hits", State: true},
	}
	c.each(func(source *layer.Block) {
		owner, ok := c.ownerNamed(source.Syntax.Name)
		if !ok {
			return
		}
		for _, line := range source.Lines {
			attribute := c.declareAttribute(owner, line)
			if attribute != nil && line.Syntax.Default != nil {
				defaults = append(defaults, pendingDefault{attribute, line.Syntax.Default})
			}
		}
	}, grammar.Attributes)
	return defaults
}

func (c *compiler) ownerNamed(name grammar.Name) (program.Kind, bool) {
	owner, ok := kindNamed(name.Text, program.Owners)
	if !ok {
		c.report(unknownOwner(name).Suggesting(name.Text, keywordsOf(program.Owners)))
	}
	return owner, ok
}

func (c *compiler) declareAttribute(owner program.Kind, line *layer.Line) *program.Attribute {
	syntax := line.Syntax
	if !c.allow(syntax, grammar.Attributes) {
		return nil
	}
	if len(c.program.Attributes) == program.EngineAttributes+mostAttributes {
		c.report(tooManyAttributes(syntax.Name.Span))
		return nil
	}
	attribute := &program.Attribute{
		Owner: owner, Name: syntax.Name.Text, Doc: line.Doc, Span: syntax.Name.Span,
		State: syntax.CanChange(), Temporary: syntax.Temporary, Local: syntax.Local,
		Required: syntax.Required, Printed: syntax.Printed,
	}
	if written := syntax.WrittenType(); written.Shape == grammar.NameExpr {
		attribute.Type = c.typeNamed(grammar.Name{Text: written.Text, Span: written.Span}, attributeKinds)
	} else {
		c.report(missingType(written.Span, attribute.Name))
	}
	if attribute.StartsAsNone() && syntax.Default == nil {
		attribute.Default = &program.Expr{Op: program.Const, Type: attribute.Type, Value: program.None, Span: attribute.Span}
	}
	c.checkAttribute(attribute, syntax.Default != nil || attribute.Default != nil)
	c.declareReset(attribute, syntax.During)
	c.addAttribute(attribute)
	return attribute
}

func (c *compiler) addAttribute(attribute *program.Attribute) {
	p := c.program
	attribute.ID = len(p.Attributes)
	attribute.Index = len(p.AttributesOf[attribute.Owner])
	p.Attributes = append(p.Attributes, attribute)
	p.AttributesOf[attribute.Owner] = append(p.AttributesOf[attribute.Owner], attribute)
}

func (c *compiler) checkAttribute(attribute *program.Attribute, hasDefault bool) {
	onTeam := attribute.Owner == program.Team
	kind := attribute.Type.Kind
	switch {
	case members[attribute.Owner][attribute.Name].claim == reserved, onTeam &&
		slices.Contains([]string{"count", "profile", "at"}, attribute.Name):
		c.report(builtInName(grammar.Name{Text: attribute.Name, Span: attribute.Span}, "part of a "+attribute.Owner.String()))
	case onTeam && attribute.Name == "base" && kind != program.Invalid && (kind != program.Size || attribute.State):
		c.report(badAttribute(attribute, "must have the type size, and cannot be a state"))
	case attribute.State && (kind == program.Size || kind == program.Dice || kind == program.Force):
		c.report(badAttribute(attribute, "cannot be a state, since it holds "+attribute.Type.Describe()))
	case kind.Optional() && !attribute.Local:
		problem := "holds " + attribute.Type.Describe() + ", which no scenario can give, so it must be `local`"
		c.report(badAttribute(attribute, problem))
	case attribute.Owner == program.Entry && !attribute.Local:
		c.report(badAttribute(attribute, "must be `local`: what a scenario gives to an entry goes to its teams"))
	case attribute.State && !hasDefault:
		c.report(badAttribute(attribute, "is a state, so it needs a value to start from, after ="))
	case attribute.Required && hasDefault:
		c.report(badAttribute(attribute, "is required, so its default would never be used"))
	}
}

func (c *compiler) attributeNames(owner program.Kind) []string {
	var names []string
	for _, attribute := range c.program.AttributesOf[owner] {
		names = append(names, attribute.Name)
	}
	return names
}

func (c *compiler) compileDefaults(defaults []pendingDefault) {
	// needs[id] grows into everything that an attribute's default reads, however indirectly.
	needs := make([]program.AttributeSet, len(c.program.Attributes))
	for _, pending := range defaults {
		attribute := pending.attribute
		s := c.newScope()
		s.bind(grammar.Name{Text: attribute.Owner.String()}, program.Type{Kind: attribute.Owner})
		attribute.Default = s.expect(pending.syntax, attribute.Type)
		needs[attribute.ID] = s.effects.Reads
	}
	for _, through := range defaults {
		for id := range needs {
			if needs[id].Has(through.attribute.ID) {
				needs[id] = needs[id].Union(needs[through.attribute.ID])
			}
		}
	}
	for _, pending := range defaults {
		if id := pending.attribute.ID; needs[id].Has(id) {
			c.report(defaultCycle(pending.syntax.Span, pending.attribute))
		}
	}
}

// A reset is the `during` of a local attribute.
type reset struct {
	attribute *program.Attribute
	sequence  grammar.Name
}

func (c *compiler) declareReset(attribute *program.Attribute, sequence *grammar.Name) {
	switch {
	case sequence == nil:
	case attribute.Local:
		c.resets = append(c.resets, reset{attribute, *sequence})
	case sequence.Text == grammar.OnePlay && !attribute.Required:
		attribute.OfOnePlay = true
	case sequence.Text == grammar.OnePlay:
		c.report(badAttribute(attribute, "is required, so it cannot last for only one play"))
	default:
		c.report(duringNeedsLocal(*sequence, attribute))
	}
}

func (c *compiler) isReset(attribute *program.Attribute) bool {
	return attribute.Local && slices.ContainsFunc(c.resets, func(r reset) bool { return r.attribute == attribute })
}

// addResets tells a sequence which locals last only until it ends.
func (c *compiler) addResets(sequence *program.Block) {
	for _, r := range c.resets {
		if r.sequence.Text == sequence.Name {
			sequence.Resets = append(sequence.Resets, r.attribute)
			sequence.Effects.Writes = sequence.Effects.Writes.With(r.attribute.ID)
		}
	}
}

func (c *compiler) checkResets() {
	for _, r := range c.resets {
		c.sequenceNamed(r.sequence)
	}
}
