// Package ci writes findings and test results in the formats that other programs read.
package ci

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// A Place is a stretch of a file. Its end is just past its last character.
type Place struct {
	File      string `json:"file,omitempty"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"end_line,omitempty"`
	EndColumn int    `json:"end_column,omitempty"`
}

func placeOf(span grammar.Span) Place {
	start := span.Position()
	end := grammar.Span{Source: span.Source, Start: max(span.Start, span.End)}.Position()
	return Place{File: start.File, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column}
}

// A Finding is a diagnostic, ready for encoding/json.
type Finding struct {
	Severity grammar.Severity `json:"severity"`
	Code     string           `json:"code"`
	Place
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
	Notes   []Note `json:"notes,omitempty"`
}

// A Note is another place that a finding involves.
type Note struct {
	Place
	Message string `json:"message"`
}

// Findings converts diagnostics. The list is never nil.
func Findings(diagnostics grammar.Diagnostics) []Finding {
	findings := make([]Finding, len(diagnostics))
	for i, d := range diagnostics {
		findings[i] = Finding{
			Severity: d.Severity,
			Code:     d.Code,
			Place:    placeOf(d.Span),
			Message:  d.Message,
			Hint:     d.Hint,
		}
		for _, note := range d.Notes {
			findings[i].Notes = append(findings[i].Notes, Note{placeOf(note.Span), note.Message})
		}
	}
	return findings
}

// path gives the place's file with slashes, from the root of its repository, which is how GitHub knows it.
// It reports false for what no service could show: a built-in file, or standard input.
func (p Place) path() (string, bool) {
	absolute, err := filepath.Abs(p.File)
	if info, missing := os.Stat(p.File); err != nil || missing != nil || info.IsDir() {
		return filepath.ToSlash(p.File), false
	}
	if relative, err := filepath.Rel(rootOf(absolute), absolute); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative), true
	}
	return filepath.ToSlash(absolute), true
}

// rootOf finds the git repository that holds a file. For a file in none, it gives the working folder.
func rootOf(path string) string {
	for path != filepath.Dir(path) {
		path = filepath.Dir(path)
		if _, err := os.Stat(filepath.Join(path, ".git")); err == nil {
			return path
		}
	}
	folder, _ := os.Getwd() // without it, paths stay absolute
	return folder
}

func (p Place) prefix() string {
	if p.File == "" {
		return ""
	}
	path, _ := p.path()
	return fmt.Sprintf("%s:%d:%d: ", path, p.Line, p.Column)
}

// text spells out the finding's message, hint and notes.
func (f Finding) text() string {
	lines := []string{f.Message}
	if f.Hint != "" {
		lines = append(lines, f.Hint)
	}
	for _, note := range f.Notes {
		lines = append(lines, note.prefix()+note.Message)
	}
	return strings.Join(lines, "\n")
}
