package amend

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// likelyChange picks the part of an entry that its author will type over, after an edit with some verb:
// the line that a move is beside, what is yet to be written of a new line, or else the value.
func (n entry) likelyChange(after grammar.Verb) grammar.Span {
	end := len(n.tokens)
	condition := slices.IndexFunc(n.tokens, isOneOf(Condition))
	body := 1 + slices.IndexFunc(n.tokens, isOneOf(":", "="))
	_, beside := n.anchor()
	switch {
	case after == grammar.Move && beside != "":
		return n.over(3, 4)
	case after == grammar.Add && condition >= 0:
		return n.over(condition, condition+1)
	case after == grammar.Add && n.isEdit() && strings.HasPrefix(n.name, newLine):
		return n.over(1, 2)
	case body == 0 || body == end || after == grammar.Move:
		return n.over(end, end)
	case after == grammar.Add:
		return n.over(body, end)
	case n.line != nil:
		return valueOf(n.line)
	}
	if clause := slices.IndexFunc(n.tokens[body:], isOneOf("when", "for", "otherwise", "->")); clause > 0 {
		end = body + clause
	}
	return n.over(body, end)
}

// valueOf finds what a line gives, without its keywords and clauses. If it gives nothing, that is its condition,
// or else what it does.
func valueOf(line *grammar.Line) grammar.Span {
	if line.Form == grammar.Notated {
		return line.Body
	}
	if line.Form == grammar.Weapon && len(line.Fields) > 0 {
		return valueOf(line.Fields[0])
	}
	if value := cmp.Or(line.Usual, line.Default, line.Count, line.Value); value != nil {
		return value.Span
	}
	if len(line.Actions) == 0 && line.When != nil {
		return line.When.Span
	}
	actions := slices.Concat(line.Actions, line.Effects)
	switch {
	case len(actions) == 0:
		return line.Body
	case actions[0].Value != nil:
		return actions[0].Value.Span
	}
	return actions[0].Span
}
