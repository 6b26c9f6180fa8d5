package layer

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
)

func tooManyErrors(at grammar.Span) grammar.Diagnostic {
	return grammar.Errorf(at, "too-many-errors", "there are more errors, but only %d are shown", maxFaults)
}

func tooLargeToPrint() grammar.Diagnostic {
	return grammar.Errorf(grammar.Span{}, "ruleset-too-large",
		"the flat ruleset is over %d MB, so it could not be loaded as one file", grammar.MaxFileSize>>20).
		WithHint("Show one block, or only the changes.")
}

// Reading files.

func unknownRuleset(ref Ref, builtIn []string, fileExists bool) fault {
	d := grammar.Errorf(ref.Span, "unknown-ruleset", "there is no built-in ruleset called `%s`", ref.Name)
	if fileExists {
		return ready(d.WithHint("To use the file of that name, write `%s`.", tame(ref.Name)+extension))
	}
	for _, name := range builtIn {
		if strings.HasSuffix(name, "/"+strings.ToLower(ref.Name)) {
			return ready(d.Suggesting(name, builtIn))
		}
	}
	return ready(d.Suggesting(ref.Name, builtIn))
}

func unreadable(ref Ref, at location, err error) fault {
	if errors.Is(err, fs.ErrNotExist) {
		d := grammar.Errorf(ref.Span, "missing-file", "there is no file `%s`", at.name)
		for _, name := range builtInNames() {
			if strings.EqualFold(name+extension, withSlashes(ref.Name)) {
				d = d.WithHint("To use the built-in ruleset, write `%s`.", name)
			}
		}
		return ready(d)
	}
	if detailed, ok := errors.AsType[*fs.PathError](err); ok {
		err = detailed.Err
	}
	return ready(grammar.Errorf(ref.Span, "unreadable-file", "cannot read `%s`: %v", at.name, err))
}

func useCycle(ref Ref, ring []*file) fault {
	var names []string
	for _, f := range append(ring[1:], ring[0]) {
		names = append(names, f.name)
	}
	return ready(grammar.Errorf(ref.Span, "use-cycle",
		"a file cannot build on itself: %s uses %s", ring[0].name, strings.Join(names, ", which uses ")).
		WithHint("Take out one `use`. What the files share can go in a file of its own."))
}

func useTooDeep(ref Ref) fault {
	return ready(grammar.Errorf(ref.Span, "use-too-deep", "files use one another more than %d deep", maxUseDepth))
}

func tooManyParts(ref Ref) fault {
	return ready(grammar.Errorf(ref.Span, "ruleset-too-large",
		"with `%s`, the ruleset passes its limit of %d blocks, lines, values and operators in all",
		ref.Name, maxParts))
}

func rulesetTooLarge(ref Ref) fault {
	return ready(grammar.Errorf(ref.Span, "ruleset-too-large",
		"with `%s`, the ruleset passes its limit of %d files and %d MB in all",
		ref.Name, maxFiles, maxTotalSize>>20))
}

// Names.

func blockNamed(key string) string      { return fmt.Sprintf("`%s`", key) }
func lineNamed(key, name string) string { return fmt.Sprintf("the line `%s` of `%s`", name, key) }

func unknownBlock(at grammar.Span, key string, keys []string) grammar.Diagnostic {
	return grammar.Errorf(at, "unknown-name", "there is no block called `%s`", key).Suggesting(key, keys)
}

func unknownBlockMeaning(verb grammar.Verb, at grammar.Span, key, meant string) grammar.Diagnostic {
	return unknownBlock(at, key, nil).WithHint("Did you mean `%s %s`?", verb, meant)
}

func unknownBlockWithoutUse(at grammar.Span, key string) grammar.Diagnostic {
	return unknownBlock(at, key, nil).
		WithHint("Start the file with the ruleset that it changes, such as `use \"%s\"`.", builtInNames()[0])
}

func unknownLine(key string, name grammar.Name, names []string) grammar.Diagnostic {
	return grammar.Errorf(name.Span, "unknown-name", "`%s` has no line called `%s`", key, name.Text).Suggesting(name.Text,
		names)
}

func removedName(at grammar.Span, what string, removal grammar.Span) grammar.Diagnostic {
	return alsoRemoved(grammar.Errorf(at, "removed-name", "%s was removed by %s", what, place(removal)), removal)
}

func alsoRemoved(d grammar.Diagnostic, removal grammar.Span) grammar.Diagnostic {
	return d.WithNote(opening(removal), "it is removed here")
}

func declaredOutOfSight(f *file, at grammar.Span, what string, declaration *operation) grammar.Diagnostic {
	var d grammar.Diagnostic
	switch by := declaration.by; {
	case by == f:
		d = grammar.Errorf(at, "unknown-name", "%s is not declared until further down", what).
			WithHint("Put this edit below the declaration.")
	case by.sees(f):
		d = grammar.Errorf(at, "missing-use", "%s comes from %s, which builds on this file", what, by.name).
			WithHint("A file can change only what it builds on. Make this edit in %s.", tame(by.name))
	default:
		d = grammar.Errorf(at, "missing-use", "%s comes from %s, which this file does not use", what, by.name).
			WithHint("Add `use \"%s\"` at the top of this file.", tame(useFor(filepath.Dir(f.path), by)))
	}
	return d.WithNote(opening(declaration.span), "it is declared here")
}

// ownName is the advice for a name that a file which it builds on has taken.
const ownName = " To keep yours apart, give it another name, as `hulldown upgrade` does."

func duplicateBlock(written *grammar.Block, existing *definition, by *file) fault {
	taken := existing.body.syntax
	d := grammar.Errorf(written.Name.Span, "duplicate-name", "there is already a block called `%s`", taken.Key()).
		WithNote(taken.Name.Span, "it is declared here").
		WithHint("To change some of its lines, write `amend %s { ... }`. To change all of it, write `replace %s { ... }`.",
			taken.Key(), written.Heading())
	if taken.Constant != nil {
		d = d.WithHint("To change it, write `replace %s = ...`.", taken.Key())
	}
	if existing.by.builtIn && !by.builtIn {
		d.Hint += ownName
	}
	return ready(d)
}

func repeatedLine(key string, written, existing *grammar.Line) fault {
	return ready(grammar.Errorf(written.Name.Span, "duplicate-name",
		"`%s` already has a line called `%s`", key, existing.Name.Text).
		WithNote(existing.Name.Span, "it is declared here").WithHint("Give each line a name of its own."))
}

func duplicateLine(key string, written, existing *grammar.Line, isBuiltIn bool) fault {
	d := repeatedLine(key, written, existing)().
		WithHint("To change it, write `replace %s` in place of `add %s`.", existing.Name.Text, written.Name.Text)
	if isBuiltIn {
		d.Hint += ownName
	} else {
		d.Hint += " Otherwise choose another name."
	}
	return ready(d)
}

func inheritedLine(key string, written *grammar.Edit, base string) fault {
	name := written.Line.Name
	return ready(grammar.Errorf(name.Span, "unknown-name",
		"`%s` has its line `%s` from `%s`, and so cannot %s it", key, name.Text, base, written.Verb).
		WithHint("To leave out a weapon or some teams, write `replace %s: none`.", name.Text))
}

func selfAnchor(anchor grammar.Name) fault {
	return ready(grammar.Errorf(anchor.Span, "self-anchor", "`%s` cannot go before or after itself", anchor.Text).
		WithHint("Name another line of the block."))
}

// Kinds.

func wrongKind(verb grammar.Verb, written, existing *grammar.Block) fault {
	return ready(grammar.Errorf(written.Name.Span, "wrong-kind",
		"`%s` is declared with `%s`, not `%s`", existing.Key(), existing.Kind, written.Kind).
		WithHint("Write `%s %s`.", verb, existing.Key()).WithNote(existing.Name.Span, "it is declared here"))
}

func wrongShape(written, existing *grammar.Block) fault {
	if existing.Constant != nil {
		return amendedConstant(written, existing)
	}
	return ready(grammar.Errorf(written.Name.Span, "wrong-kind",
		"`%s` is a block of lines, not a constant", existing.Key()).
		WithHint("Write `replace %[1]s { ... }`, or `amend %[1]s { ... }` to change some of its lines.", existing.Key()).
		WithNote(existing.Name.Span, "it is declared here"))
}

func misplacedBase(written *grammar.Block) fault {
	return ready(grammar.Errorf(written.Base.Span, "wrong-kind",
		"`%s` is declared with `%s`, and so cannot be like another", written.Key(), written.Kind))
}

func amendedConstant(written, existing *grammar.Block) fault {
	return ready(grammar.Errorf(written.Name.Span, "wrong-kind", "`%s` is a constant, and has no lines", existing.Key()).
		WithHint("To change it, write `replace %s = ...`.", existing.Key()).
		WithNote(existing.Name.Span, "it is declared here"))
}

// A fault is a diagnostic that is yet to be worded. Wording one may search every name, so only the first few are.
type fault func() grammar.Diagnostic

type faults []fault

func (list *faults) add(f fault) {
	if len(*list) <= maxFaults {
		*list = append(*list, f)
	}
}

func (list faults) diagnostics() grammar.Diagnostics {
	var worded grammar.Diagnostics
	for _, f := range list {
		worded = append(worded, f())
	}
	if len(worded) > maxFaults {
		worded[maxFaults] = tooManyErrors(worded[maxFaults].Span)
	}
	return worded
}

func ready(d grammar.Diagnostic) fault { return func() grammar.Diagnostic { return d } }

// OneLine writes a line in normal form, with no anchor.
func OneLine(line *grammar.Line) string { return named(line, grammar.Canonical(line.Body)) }

func named(line *grammar.Line, body string) string {
	if body == "" {
		return line.Name.Text
	}
	return line.Name.Text + ": " + body
}

// place gives "file:line".
func place(at grammar.Span) string {
	position := at.Position()
	return fmt.Sprintf("%s:%d", tame(position.File), position.Line)
}

// opening cuts a span down to its first line.
func opening(at grammar.Span) grammar.Span {
	first, _, _ := strings.Cut(at.Text(), "\n")
	at.End = at.Start + len(first)
	return at
}

// tame keeps a user's text, such as the name of a file, from ending a comment or acting on a terminal.
func tame(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
}
