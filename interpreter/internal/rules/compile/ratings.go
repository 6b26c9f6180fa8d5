package compile

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/notation"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func (c *compiler) addFields(card *card, owner program.Kind, fields []*grammar.Line) {
	for i, field := range fields {
		if c.checkOnce(fields[:i], field) {
			c.addSetting(card, owner, field)
		}
	}
}

// addSetting compiles a line that gives a label or ratings.
func (c *compiler) addSetting(card *card, owner program.Kind, line *grammar.Line) {
	name := line.Name
	if c.meansLabel(owner, line) {
		c.addLabel(&card.Card, line)
		return
	}
	if key := c.notations.Key(owner, name.Text); key != nil && key.Name == name.Text {
		c.addSpeltOut(card, key, line)
		return
	}
	if c.program.Attribute(owner, name.Text) == nil && slices.Contains(program.LabelNames, name.Text) {
		c.report(unquotedLabel(line))
		return
	}
	switch attribute := c.givable(owner, name); {
	case attribute == nil:
	case line.Form == grammar.Notated:
		c.report(noNotation(line))
	default:
		c.rate(card, program.Rating{Attribute: attribute, Value: c.given(line.Value, attribute.Type), Span: name.Span})
	}
}

func (c *compiler) addSpeltOut(card *card, key *notation.Key, line *grammar.Line) {
	read := func(text string, t program.Type) (value program.Value, ok bool) {
		e := pieceOf(line, text)
		ok = e != nil && c.succeeds(func() { value = c.newScope().constant(e, t).Value })
		return value, ok
	}
	parts, fault := key.SpellOut(notation.Typed{Text: line.Body.Text(), Span: line.Body, Read: read})
	if fault != nil {
		c.report(*fault)
	}
	card.Ratings = slices.DeleteFunc(card.Ratings, func(r program.Rating) bool { return r.Under == key.Name })
	for _, part := range parts {
		rating := program.Rating{Attribute: part.Attribute, Value: part.Value, Span: line.Name.Span, Under: part.Under}
		switch e := pieceOf(line, part.Text); {
		case part.Attribute.Local:
			c.report(givenLocal(line.Name, part.Attribute))
		case part.IsWord:
		case e == nil:
			c.report(unreadablePart(line, part))
		default:
			rating.Value = c.given(e, part.Attribute.Type)
		}
		c.rate(card, rating)
	}
}

// pieceOf parses a stretch of a line's body. It gives nil if that is no expression.
func pieceOf(line *grammar.Line, text string) *grammar.Expr {
	at := line.Body
	if line.Value != nil && text == at.Text() {
		return line.Value
	}
	at.Start += strings.Index(at.Text(), text)
	at.End = at.Start + len(strings.TrimSuffix(text, "+")) // so `4 +` is read too, as a number will do for a score
	return grammar.ParseExpr(at)
}

// leastGiven holds a profile to the bounds of a scenario, which it stands in for.
var leastGiven = map[program.Type]program.Value{score: 1, length: 0}

func (c *compiler) given(e *grammar.Expr, t program.Type) program.Value {
	value := c.newScope().constant(e, t)
	if least, bounded := leastGiven[t]; bounded && !failed(value) && value.Value < least {
		c.report(belowLeast(value, t.Format(least)))
	}
	return value.Value
}

// rate puts a rating on a card, in place of any that it inherits.
func (c *compiler) rate(card *card, rating program.Rating) {
	i := slices.IndexFunc(card.Ratings, func(r program.Rating) bool { return r.Attribute == rating.Attribute })
	if i >= 0 && slices.Contains(card.own, rating.Attribute) {
		rating = c.later(card.Ratings[i], rating)
	}
	card.own = append(card.own, rating.Attribute)
	card.Ratings = put(card.Ratings, i, rating)
}

// later picks between two lines of one card, such as `armour` and `front`, that give the same attribute.
func (c *compiler) later(a, b program.Rating) program.Rating {
	if len(c.diagnostics) > grammar.MaxErrors {
		return b
	}
	statement, _, _ := c.flat.PartsAt(a.Span)
	switch {
	case statement.Span.Contains(b.Span):
		c.report(notation.Repeated(b.Attribute.Name, b.Span, a.Span))
	case a.Span.Source == b.Span.Source:
		if a.Span.Start > b.Span.Start {
			return a
		}
	case c.flat.Sees(a.Span.Source, b.Span.Source):
		return a
	case !c.flat.Sees(b.Span.Source, a.Span.Source) && a.Value != b.Value:
		c.report(ratingClash(a, b))
	}
	return b
}

// givable finds an attribute that a scenario could give, or reports why there is none.
func (c *compiler) givable(owner program.Kind, name grammar.Name) *program.Attribute {
	attribute := c.program.Attribute(owner, name.Text)
	switch {
	case attribute == nil:
		c.suggest(unknownAttribute(name, owner), attributePart(owner, name.Text), func() []string {
			return append(c.attributeNames(owner), c.notationNames(owner)...)
		})
	case attribute.Local:
		c.report(givenLocal(name, attribute))
		return nil
	}
	return attribute
}
