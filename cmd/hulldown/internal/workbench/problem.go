package workbench

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/amend"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// A place is where something stands in a file. It is blank for what stands nowhere.
type place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func placeOf(span grammar.Span) place {
	at := span.Position()
	return place{File: filepath.ToSlash(at.File), Line: at.Line, Column: at.Column}
}

// A problem is a diagnostic, as the page shows it.
type problem struct {
	note
	Severity grammar.Severity `json:"severity"`
	Code     string           `json:"code,omitempty"`
	Hint     string           `json:"hint,omitempty"`
	Notes    []note           `json:"notes,omitempty"`
	Path     []string         `json:"path,omitempty"`    // of the value in the form that it is about
	House    bool             `json:"house,omitempty"`   // the house rule is to blame, wherever it shows
	Declare  *amend.Edit      `json:"declare,omitempty"` // declares the attribute whose lack it is

	missing string // the key that the scenario must give
}

type note struct {
	place
	Message string `json:"message"`
}

// mentions reports whether the problem, or one of its notes, stands in a file.
func (p problem) mentions(file string) bool {
	return p.File == file || slices.ContainsFunc(p.Notes, func(n note) bool { return n.File == file })
}

func problemsOf(err error) []problem {
	found, placed := errors.AsType[grammar.Diagnostics](err)
	if over, ok := errors.AsType[*interpreter.BudgetError](err); ok {
		found = grammar.Diagnostics{over.Diagnostic}
	} else if err != nil && !placed {
		found = grammar.Diagnostics{{Severity: grammar.Error, Message: err.Error()}}
	}
	var problems []problem
	for _, d := range found {
		p := problem{note: note{placeOf(d.Span), d.Message}, Severity: d.Severity, Code: d.Code, Hint: d.Hint}
		p.missing = d.Missing
		if d.Undeclared != nil {
			p.Declare = new(amend.Declaring(*d.Undeclared))
		}
		for _, other := range d.Notes {
			p.Notes = append(p.Notes, note{placeOf(other.Span), other.Message})
		}
		problems = append(problems, p)
	}
	return problems
}

// explain gives problems with what the page needs to show each at its field, and to offer a remedy.
func (b *bench) explain(err error) []problem {
	problems := problemsOf(err)
	if problems == nil {
		return nil
	}
	f, _ := formOf(b.chosen)
	for i := range problems {
		p := &problems[i]
		p.House = p.mentions(b.house) && p.File != b.chosen.span.Position().File
		if f != nil {
			p.Path = f.fieldOf(*p)
		}
		if p.Declare != nil && p.Path != nil {
			p.Declare.Body = amend.TypeFor(f.textAt(p.Path))
		}
	}
	return problems
}
