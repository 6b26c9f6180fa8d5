package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/hulldown/hulldown/grammar"
)

var severities = map[grammar.Severity]protocol.DiagnosticSeverity{
	grammar.Error:   protocol.DiagnosticSeverityError,
	grammar.Warning: protocol.DiagnosticSeverityWarning,
	grammar.Remark:  protocol.DiagnosticSeverityInformation,
}

// diagnose gives what to show in a document: its own faults, and those elsewhere that keep it from loading.
func (w workspace) diagnose(ctx context.Context, d document) (shown []protocol.Diagnostic) {
	if fault := survive(func() { shown = w.diagnostics(ctx, d) }); fault != nil {
		return []protocol.Diagnostic{w.convert(d, grammar.Diagnostic{Severity: grammar.Warning, Message: "this file was not checked", Hint: fault.Error()})}
	}
	return shown
}

func (w workspace) diagnostics(ctx context.Context, d document) (shown []protocol.Diagnostic) {
	for _, found := range w.findings(ctx, d.path) {
		if !isIn(d.path, found.Span) {
			if found.Severity != grammar.Error {
				continue
			}
			found = w.broughtHome(d.path, found)
		}
		shown = append(shown, w.convert(d, found))
	}
	return shown
}

func isIn(path string, span grammar.Span) bool {
	return span.Source == nil || !isBuiltIn(span.Source) && sameFile(span.Source.Name, path)
}

// broughtHome moves an error in another of the user's files to the place in this one that has most to do with it.
func (w workspace) broughtHome(path string, d grammar.Diagnostic) grammar.Diagnostic {
	there := d.Span
	d.Message = fmt.Sprintf("in %s:%d: %s", relativeTo(path, there.Source.Name), there.Position().Line, d.Message)
	d.Span = w.cause(path, d)
	d.Notes = append([]grammar.Note{{Span: there, Message: "the error is here"}}, d.Notes...)
	return d
}

// cause picks a place that the error names, or else an edit to the faulty block, or else a `use`.
func (w workspace) cause(path string, d grammar.Diagnostic) grammar.Span {
	for _, note := range d.Notes {
		if note.Span.Source != nil && isIn(path, note.Span) {
			return note.Span
		}
	}
	source, err := w.source(path)
	if err != nil {
		return grammar.Span{}
	}
	file, _ := grammar.Parse(source)
	faulty, _ := grammar.Parse(d.Span.Source)
	for _, there := range faulty.Statements {
		for _, here := range file.Statements {
			if there.Span.Start <= d.Span.Start && d.Span.Start < there.Span.End && here.Block.Key() == there.Block.Key() {
				return here.Block.Name.Span
			}
		}
	}
	if use := w.useOf(d.Span.Source.Name, path); use.Source != nil || len(file.Uses) == 0 {
		return use
	}
	return file.Uses[0].Span
}

func (w workspace) convert(in document, d grammar.Diagnostic) protocol.Diagnostic {
	converted := protocol.Diagnostic{
		Severity: severities[d.Severity], Code: protocol.String(d.Code), Source: protocol.NewOptional("hulldown"),
	}
	if d.Span.Source != nil {
		converted.Range = pageOf(in.text).rangeOf(d.Span)
	}
	rows := []string{d.Message, d.Hint}
	for _, note := range d.Notes {
		if note.Span.Source == nil {
			rows = append(rows, note.Message)
		} else if location, err := w.locate(note.Span); err != nil {
			rows = append(rows, fmt.Sprintf("%s: %s", note.Span.Position(), note.Message))
		} else {
			related := protocol.DiagnosticRelatedInformation{Location: location, Message: note.Message}
			converted.RelatedInformation = append(converted.RelatedInformation, related)
		}
	}
	converted.Message = protocol.String(strings.Join(slices.DeleteFunc(rows, func(row string) bool { return row == "" }), "\n"))
	return converted
}
