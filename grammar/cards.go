package grammar

import (
	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// This file reads the lines of profiles and platoons. Theirs are the only bodies with braces.

// A countSyntax is the number that opens `3 sherman` or `4 rifle_team in truck`, where that is the whole body.
type countSyntax struct{ exprSyntax }

func (c *countSyntax) Parse(stream *lexer.PeekingLexer) error {
	if !peek(stream).isNumber() {
		return participle.NextMatch
	}
	start := stream.MakeCheckpoint()
	var ahead run // one more than the longer form has
	for len(ahead) < 5 && !stream.Peek().EOF() {
		ahead = append(ahead, peek(stream))
		stream.Next()
	}
	stream.LoadCheckpoint(start)
	carried := len(ahead) == 4 && ahead[2].is("in") && ahead[3].isWord()
	if len(ahead) != 2 && !carried || ahead[1].kind != wordToken || isDie(ahead[1].text) {
		return participle.NextMatch
	}
	c.first = stream.Next().Pos.Offset
	c.end = c.first + 1
	return nil
}

func (r *reading) teams(line *Line, syntax *teamsSyntax) *Line {
	// An amendment does not say what kind of block it is for.
	if slip, ok := r.misspelt(guess{syntax.Profile.index, words("otherwise")}); ok && !r.failed {
		r.fail(slip)
	}
	line.Form, line.Body = Teams, r.spanFrom(syntax.Count.first)
	line.Count = r.expr(&syntax.Count.exprSyntax)
	line.Base = new(r.name(syntax.Profile))
	line.Fields = r.fields()
	if syntax.Carrier != nil {
		line.Carrier = new(r.name(*syntax.Carrier))
	}
	return line
}

// weapon reads the card that starts at a token.
func (r *reading) weapon(line *Line, start int) *Line {
	if len(r.own) != start+1 || r.own[start].kind != wordToken {
		r.forbidBody()
		return line
	}
	line.Form, line.Body, line.Fields = Weapon, r.spanFrom(start), r.fields()
	if !r.own[start].is(string(Weapon)) {
		line.Base = new(r.name(nameSyntax{start}))
	}
	return line
}

func (r *reading) fields() []*Line {
	var fields []*Line
	for _, field := range r.lines(r.entry.body, Profile) {
		if field.Form != Plain || field.Loops != nil || field.When != nil || field.Otherwise || field.Effects != nil {
			r.problems = append(r.problems, badWeaponField.at(field.Span, field.Name.Text))
			continue
		}
		fields = append(fields, field)
	}
	return fields
}
