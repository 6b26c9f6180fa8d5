package lsp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/assist"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

var severities = map[grammar.Severity]protocol.DiagnosticSeverity{
	grammar.Error:   protocol.DiagnosticSeverityError,
	grammar.Warning: protocol.DiagnosticSeverityWarning,
	grammar.Remark:  protocol.DiagnosticSeverityInformation,
}

// diagnose gives what to show in a document: its own faults, and those elsewhere that keep it from loading.
func (w workspace) diagnose(ctx context.Context, d document) (shown []protocol.Diagnostic) {
	fault := survive(func() {
		for _, found := range w.findings(ctx, d.path) {
			shown = append(shown, w.convert(d, found))
		}
	})
	if fault != nil {
		unchecked := grammar.Warningf(grammar.Span{}, "", "this file was not checked").WithHint("%v", fault)
		return []protocol.Diagnostic{w.convert(d, unchecked)}
	}
	return shown
}

// findings checks a file. All that it gives stands in that file.
func (w workspace) findings(ctx context.Context, path string) grammar.Diagnostics {
	folder := w.folderAround(path)
	all, _ := folder.CheckFile(ctx, path) // it fails only when nobody waits for it any more
	var own grammar.Diagnostics
	for _, found := range all {
		if isIn(path, found.Span) {
			own = append(own, found)
		} else if found.Severity == grammar.Error {
			own = append(own, w.broughtHome(folder, path, found))
		}
	}
	return own
}

func isIn(path string, span grammar.Span) bool {
	return span.Source == nil || !isBuiltIn(span.Source) && sameFile(span.Source.Name, path)
}

// broughtHome moves an error in another of the user's files to the place in this one that has most to do with it.
func (w workspace) broughtHome(folder *interpreter.Folder, path string, d grammar.Diagnostic) grammar.Diagnostic {
	there := d.Span
	name := assist.RelativeTo(path, there.Source.Name)
	d.Message = fmt.Sprintf("in %s:%d: %s", name, there.Position().Line, d.Message)
	d.Span = w.cause(folder, path, d)
	d.Fix = nil // these are for the other file
	d.Undeclared = nil
	d.Notes = append([]grammar.Note{{Span: there, Message: "the error is here"}}, d.Notes...)
	return d
}

// cause picks a place that the error names, or else an edit to the faulty block, or else a `use`.
func (w workspace) cause(folder *interpreter.Folder, path string, d grammar.Diagnostic) grammar.Span {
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
		isFaulty := there.Span.Start <= d.Span.Start && d.Span.Start < there.Span.End
		for _, here := range file.Statements {
			if isFaulty && here.Block.Key() == there.Block.Key() {
				return here.Block.Name.Span
			}
		}
	}
	if use := folder.UseOf(d.Span.Source.Name, path); use.Source != nil || len(file.Uses) == 0 {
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
	rows = slices.DeleteFunc(rows, func(row string) bool { return row == "" })
	converted.Message = protocol.String(strings.Join(rows, "\n"))
	return converted
}
