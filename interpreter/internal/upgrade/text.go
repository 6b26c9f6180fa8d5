package upgrade

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
)

// ownStatements lists the statements of the user's files in a game.
func ownStatements(g *folder.Game) []*grammar.Statement {
	var own []*grammar.Statement
	for _, file := range g.Flat.Files {
		if !isShipped(g, grammar.Span{Source: file.Source}) {
			own = append(own, file.Statements...)
		}
	}
	return own
}

// append adds a statement to the end of a file. It reports false if the file ends so already, to no avail.
func (a *attempt) append(to *grammar.Source, statement, format string, args ...any) bool {
	text := strings.TrimRight(to.Text, "\n")
	if strings.HasSuffix(text, "\n\n"+statement) {
		return false
	}
	end := grammar.Span{Source: to, Start: len(text), End: len(to.Text)}
	a.change([]grammar.Patch{{Span: end, Text: "\n\n" + statement + "\n"}}, format, args...)
	return true
}

func changingVerb(edit *grammar.Edit, verb grammar.Verb) grammar.Patch {
	written := edit.Span
	written.End = written.Start + len(edit.Verb)
	return grammar.Patch{Span: written, Text: string(verb)}
}

// takingOut gives the patches that take out an edit or, if that is nil, a statement. Where it has
// its rows to itself it becomes a comment, so that the comments round it still have something to speak of.
func takingOut(statement *grammar.Statement, edit *grammar.Edit) []grammar.Patch {
	at := statement.Span
	if edit != nil && len(statement.Edits) > 1 {
		at = edit.Span
	}
	ahead := at.Source.Text[:at.Start]
	ahead = ahead[strings.LastIndex(ahead, "\n")+1:]
	behind, _, _ := strings.Cut(at.Source.Text[at.End:], "\n")
	rest := strings.TrimLeft(behind, " \t,")
	if strings.TrimSpace(ahead) == "" && (rest == "" || strings.HasPrefix(rest, "//")) {
		comment := "// " + strings.ReplaceAll(at.Text(), "\n", "\n// ")
		patches := []grammar.Patch{{Span: at, Text: comment}}
		at.End += len(behind)
		// Without a blank row, it would become the comment on whatever follows.
		following := at.Source.Text[at.End:]
		if len(following) > 1 && !strings.HasPrefix(following, "\n\n") {
			patches = append(patches, at.After("\n"))
		}
		return patches
	}
	if strings.Contains(behind[:len(behind)-len(rest)], ",") {
		at.End += len(behind) - len(rest)
	} else {
		at.Start -= len(ahead) - len(strings.TrimRight(ahead, " \t,"))
	}
	return []grammar.Patch{{Span: at}}
}
