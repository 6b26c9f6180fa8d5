package prose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
)

// isCondition reports whether an expression is one by its operator.
func isCondition(e *grammar.Expr) bool {
	_, compares := relations[e.Text]
	return e.Shape == grammar.UnaryExpr && e.Text == "not" ||
		e.Shape == grammar.BinaryExpr && (compares || e.Text == "and" || e.Text == "or")
}

// A statement says something of a subject, which is empty if that goes without saying.
type statement struct{ subject, said string }

func (s statement) String() string { return strings.TrimSpace(s.subject + " " + s.said) }

// condition words an expression that is true or false.
func (p *phraser) condition(e *grammar.Expr) string {
	if e == nil {
		return ""
	}
	return p.state(e, false).String()
}

func (p *phraser) state(e *grammar.Expr, denied bool) statement {
	either := func(words [2]string) string {
		if denied {
			return words[1]
		}
		return words[0]
	}
	isOwnCall := e.Shape == grammar.CallExpr && p.blocks[e.Text] != nil
	switch {
	case e.Shape == grammar.UnaryExpr:
		return p.state(e.Operand, !denied)
	case e.Shape == grammar.BinaryExpr && (e.Text == "and" || e.Text == "or"):
		return statement{said: p.junction(e, denied)}
	case e.Shape == grammar.BinaryExpr && e.Text == "in" && e.Right.Shape != grammar.ListExpr && e.Right.Text != "..":
		return statement{p.amount(e.Left), either([2]string{"is one of the ", "is not one of the "}) + p.amount(e.Right)}
	case e.Shape == grammar.BinaryExpr:
		return statement{p.compared(e.Left), either(relations[e.Text]) + " " + p.compared(e.Right)}
	case e.Shape == grammar.MemberExpr:
		return statement{p.subject(e.Owner), predicate(e.Text, denied)}
	case e.Shape == grammar.NameExpr && p.isTest(e.Text):
		return statement{narrate.Words(e.Text), either([2]string{"passed", "failed"})}
	case isOwnCall:
		subject, details := p.arguments(e)
		return statement{subject, withDetails(predicate(e.Text, denied), details)}
	case e.Shape != grammar.CallExpr:
	case e.Text == "has" && e.Args[0].Shape == grammar.MemberExpr:
		return statement{p.amount(e.Args[0]), either([2]string{"is given", "is not given"})}
	case e.Text == "has":
		return statement{said: either([2]string{"there is a ", "there is no "}) + p.amount(e.Args[0])}
	case e.Text == "as_usual":
		return statement{p.amount(e.Args[0]), either([2]string{"as usual", "not as usual"})}
	case e.Text == "changed":
		return statement{p.amount(e.Args[0]), either([2]string{"changed by ", "not changed by "}) + p.amount(e.Args[1])}
	case len(e.Args) == 2 && quantifiers[e.Text] != [2]string{}:
		some := either(quantifiers[e.Text]) + " of " + p.amount(e.Args[0])
		return statement{said: some + " (" + p.condition(e.Args[1]) + ")"}
	}
	return statement{said: either([2]string{"", "not "}) + p.amount(e)}
}

// compared words one side of a comparison, in brackets if it has a condition of its own.
func (p *phraser) compared(e *grammar.Expr) string {
	if e.Shape == grammar.ChoiceExpr || isCondition(e) {
		return "(" + p.amount(e) + ")"
	}
	return p.amount(e)
}

// thirdPerson matches a verb such as "fires", where taking off the last letter leaves the verb.
var thirdPerson = regexp.MustCompile(`([^aeiosu]|[^hios]e)s$`)

// predicate turns the name of a flag into what is said of its owner.
func predicate(name string, denied bool) string {
	verb, rest, _ := strings.Cut(narrate.Words(name), " ")
	switch {
	case !denied:
		return narrate.Words(name)
	case denials[verb] != "":
		return denials[verb] + " " + rest
	case rest != "" && thirdPerson.MatchString(verb):
		return "does not " + strings.TrimSuffix(verb, "s") + " " + rest
	}
	return "not " + narrate.Words(name)
}

// junction words a run of `and` or of `or`. A subject is said once, for as long as it stays the same.
func (p *phraser) junction(e *grammar.Expr, denied bool) string {
	var parts []*grammar.Expr
	first := e
	for first.Shape == grammar.BinaryExpr && first.Text == e.Text {
		parts = append(parts, first.Right)
		first = first.Left
	}
	parts = append(parts, first)
	var texts []string
	last := ""
	for _, part := range slices.Backward(parts) {
		s := p.state(part, denied)
		text := s.String()
		for part.Shape == grammar.UnaryExpr {
			part = part.Operand
		}
		switch {
		case part.Shape == grammar.BinaryExpr && (part.Text == "and" || part.Text == "or"):
			text = "(" + text + ")"
		case s.subject == last:
			text = s.said
		case s.subject == "":
			text = p.implied(part) + text // or it would seem to be said of the last subject
		}
		texts = append(texts, text)
		last = s.subject
	}
	if (e.Text == "and") != denied {
		return series(texts, "and")
	}
	return series(texts, "or")
}

// implied names the subject that a condition leaves unsaid, with a space after it.
func (p *phraser) implied(e *grammar.Expr) string {
	for len(e.Args) == 1 {
		e = e.Args[0]
	}
	for e.Shape == grammar.MemberExpr {
		e = e.Owner
	}
	if p.isPath(e) && e.Text != "hit" {
		return p.amount(e) + " "
	}
	return ""
}
