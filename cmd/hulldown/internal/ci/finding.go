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
	start, end := span.Position(), grammar.Span{Source: span.Source, Start: max(span.Start, span.End)}.Position()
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
		findings[i] = Finding{Severity: d.Severity, Code: d.Code, Place: placeOf(d.Span), Message: d.Message, Hint: d.Hint}
		for _, note := range d.Notes {
			findings[i].Notes = append(findings[i].Notes, Note{placeOf(note.Span), note.Message})
		}
	}
	return findings
}

// path gives the place's file with slashes, and from the working folder if it is inside that.
// It reports false for what no service could show: a built-in file, or standard input.
func (p Place) path() (string, bool) {
	if info, err := os.Stat(p.File); err != nil || info.IsDir() {
		return "", false
	}
	path := filepath.Clean(p.File)
	if folder, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(folder, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(path), true
}

func (p Place) prefix() string {
	if p.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d:%d: ", p.File, p.Line, p.Column)
}

// lines spells out the whole finding, with its own place only if that cannot be attached.
func (f Finding) lines() []string {
	lines := []string{f.Message}
	if _, attached := f.path(); !attached {
		lines[0] = f.prefix() + f.Message
	}
	if f.Hint != "" {
		lines = append(lines, f.Hint)
	}
	for _, note := range f.Notes {
		lines = append(lines, note.prefix()+note.Message)
	}
	return lines
}

func (f Finding) text() string { return strings.Join(f.lines(), "\n") }
