package compile

// The wording of diagnostics about names and calls.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

type diagnostic = grammar.Diagnostic

func unknownName(e *grammar.Expr) diagnostic {
	return grammar.Errorf(e.Span, "unknown-name", "nothing here is called `%s`", e.Text)
}

// scenarioWords gives what a rule has in place of the words that only a scenario may use.
var scenarioWords = map[string]string{"yes": "true", "no": "false"}

func hyphenated(d diagnostic, meant string) diagnostic {
	return d.WithHint("In a rule, a hyphen is a minus. Write `%s`.", meant)
}

func unknownWord(e *grammar.Expr, enum *program.Enum) diagnostic {
	return grammar.Errorf(e.Span, "unknown-name", "`%s` is not a value of %s", e.Text, enum.Name)
}

func unknownType(name grammar.Name) diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "`%s` is not a type that can be used here", name.Text).
		WithHint("Write the name and then its type, as in `%s: team` or `%s: int`.", name.Text, name.Text)
}

func unknownOwner(name grammar.Name) diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "`%s` cannot have attributes", name.Text)
}

func unknownAttribute(name grammar.Name, owner program.Kind) diagnostic {
	d := grammar.Errorf(name.Span, "unknown-name", "a %s has no `%s`", owner, name.Text)
	if owner == program.Facts {
		d = grammar.Errorf(name.Span, "unknown-name", "there is no fact `%s`", name.Text)
	}
	if slices.Contains(program.Owners, owner) {
		d.Undeclared = &grammar.Undeclared{Owner: owner.String(), Name: name.Text}
	}
	return d
}

func unknownBlock(name grammar.Name, kinds []grammar.Kind) diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "there is no %s called `%s`", either(kinds), name.Text)
}

func unknownStep(e *grammar.Expr, step watchedStep) diagnostic {
	return grammar.Errorf(e.Word, "unknown-name", "`%s` has no step called `%s`", step.sequence, step.step)
}

func notAStep(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-call", "a step is needed here, written as `sequence.step`")
}

func misplacedEach(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-call", "`each` can only be the default of a sequence's only parameter").
		WithHint("Write `each(list)` or `each(list, condition)` there. Anywhere else, go through a list with `for`.")
}

func badHasWord(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-call", "`has_word` takes the name of a weapon or a platoon, and then words in quotes")
}

func withPath(d diagnostic, path string) diagnostic {
	return d.WithHint("Say whose it is, as in `%s`.", path)
}

func removedName(at grammar.Span, name string, removal grammar.Span) diagnostic {
	return grammar.Errorf(at, "removed-name", "`%s` is used here, but it has been removed", name).
		WithNote(removal, "it was removed here")
}

func ambiguousWord(e *grammar.Expr, words []word) diagnostic {
	return grammar.Errorf(e.Span, "ambiguous-name",
		"`%s` could be a value of %s or of %s", e.Text, words[0].enum.Name, words[1].enum.Name).
		WithHint("Rename one of them.")
}

func hidesWord(name grammar.Name, hidden word) diagnostic {
	return grammar.Errorf(name.Span, "duplicate-name", "`%s` is already a value of %s", name.Text, hidden.enum.Name).
		WithHint("Rename one of them.").WithNote(hidden.span, "the value is declared here")
}

func duplicate(name grammar.Name) diagnostic {
	return grammar.Errorf(name.Span, "duplicate-name", "the name `%s` is already in use here", name.Text)
}

func sameToAScenario(own, builtIn grammar.Name) diagnostic {
	return grammar.Errorf(own.Span, "duplicate-name",
		"a scenario could not tell `%s` from the built-in `%s`", own.Text, builtIn.Text).
		WithHint("To change that one, use `replace`. To keep yours apart, give it another name, as `hulldown upgrade` does.").
		WithNote(builtIn.Span, "it is declared here")
}

func builtInName(name grammar.Name, what string) diagnostic {
	return grammar.Errorf(name.Span, "duplicate-name", "`%s` is a built-in %s", name.Text, what).
		WithHint("Choose another name.")
}

func either(kinds []grammar.Kind) string {
	words := make([]string, len(kinds))
	for i, kind := range kinds {
		words[i] = string(kind)
	}
	return strings.Join(words, " or ")
}

func withArticle(noun string) string {
	switch grammar.Kind(noun) {
	case grammar.Let:
		return "a constant"
	case grammar.Order, grammar.Army, grammar.Enum:
		return "an " + noun
	default:
		return "a " + noun
	}
}

func signature(block *program.Block) string {
	names := make([]string, len(block.Params))
	for i, param := range block.Params {
		names[i] = param.Name
	}
	return fmt.Sprintf("%s(%s)", block.Name, strings.Join(names, ", "))
}

func notCalled(e *grammar.Expr, block *grammar.Block) diagnostic {
	names := make([]string, len(block.Params))
	for i, param := range block.Params {
		names[i] = param.Name.Text
	}
	return grammar.Errorf(e.Span, "wrong-call", "the %s `%s` needs brackets after its name", block.Kind, e.Text).
		WithHint("Write `%s(%s)`.", e.Text, strings.Join(names, ", "))
}

func wrongBlock(name grammar.Name, found *grammar.Block, kinds []grammar.Kind) diagnostic {
	return grammar.Errorf(name.Span, "wrong-call",
		"%s is needed here, but `%s` is %s", withArticle(either(kinds)), name.Text, withArticle(string(found.Kind))).
		WithNote(found.Name.Span, "it is declared here")
}

func wrongArity(call *grammar.Expr, usage string) diagnostic {
	return grammar.Errorf(call.Span, "wrong-call", "`%s` is given the wrong number of things in its brackets", call.Text).
		WithHint("It is used as `%s`.", usage)
}

func cycle(at grammar.Span, through []*declaration) diagnostic {
	names := make([]string, len(through))
	for i, d := range through {
		names[i] = d.Syntax.Name.Text
	}
	return grammar.Errorf(at, "cycle", "`%s` uses itself: %s", names[0], strings.Join(append(names, names[0]), " -> ")).
		WithHint("Rules cannot go round in a circle, so that every play ends.")
}

func cardCycle(at grammar.Span, through []string) diagnostic {
	return grammar.Errorf(at, "cycle", "`%s` builds on itself: %s -> %[1]s", through[0], strings.Join(through, " -> "))
}

func unknownCarrier(at grammar.Span, member program.Member) diagnostic {
	return grammar.Errorf(at, "unknown-name",
		"this platoon has no line `%s` that could carry `%s`", member.Carrier, member.Name)
}

func rollCycle(e *grammar.Expr) diagnostic {
	return grammar.Errorf(e.Span, "cycle", "the roll `%s` needs its own result", e.Text)
}

func defaultCycle(at grammar.Span, attribute *program.Attribute) diagnostic {
	return grammar.Errorf(at, "cycle", "the default of `%s` needs `%[1]s` itself", attribute.Name)
}
