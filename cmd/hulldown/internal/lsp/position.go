package lsp

import (
	"regexp"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/hulldown/hulldown/grammar"
)

const byteOrderMark = "\uFEFF"

var lineEnd = regexp.MustCompile(`\r\n?|\n`)

// A page is text as an editor counts it: in rows of UTF-16 units, just as it was typed. A
// [grammar.Source] has the same rows, but has lost its byte-order mark and composed its accents.
type page []string

func pageOf(text string) page { return lineEnd.Split(text, -1) }

// row gives a row, and the place where its text starts.
func (p page) row(line int) (text string, start protocol.Position) {
	line = min(line, len(p)-1)
	text = p[line]
	start = protocol.Position{Line: uint32(line)}
	if rest, marked := strings.CutPrefix(text, byteOrderMark); marked && line == 0 {
		text = rest
		start.Character = 1
	}
	return text, start
}

// offset finds an editor's position in the page's source.
func (p page) offset(source *grammar.Source, at protocol.Position) int {
	if int(at.Line) >= len(p) {
		return len(source.Text)
	}
	text, start := p.row(int(at.Line))
	units := utf16.Encode([]rune(text))
	before := units[:min(len(units), max(0, int(at.Character)-int(start.Character)))]
	column := len([]rune(norm.NFC.String(string(utf16.Decode(before)))))
	return source.Offset(int(at.Line)+1, column+1)
}

func (p page) position(source *grammar.Source, offset int) protocol.Position {
	line := source.Position(offset).Line
	text, at := p.row(line - 1)
	for left := offset - source.Offset(line, 1); left > 0 && text != ""; {
		size := norm.NFC.NextBoundaryInString(text, true)
		left -= len(norm.NFC.String(text[:size]))
		at.Character += unitsIn(text[:size])
		text = text[size:]
	}
	return at
}

func (p page) rangeOf(span grammar.Span) protocol.Range {
	return protocol.Range{Start: p.position(span.Source, span.Start), End: p.position(span.Source, span.End)}
}

func (p page) end() protocol.Position {
	return protocol.Position{Line: uint32(len(p) - 1), Character: unitsIn(p[len(p)-1])}
}

func unitsIn(text string) uint32 { return uint32(len(utf16.Encode([]rune(text)))) }

// locate finds a span in a file that an editor can open.
func (w workspace) locate(span grammar.Span) (protocol.Location, error) {
	path := span.Source.Name
	if isBuiltIn(span.Source) {
		var err error
		if path, err = copyOfBuiltIn(path); err != nil {
			return protocol.Location{}, err
		}
	}
	d, err := w.asShown(path)
	return protocol.Location{URI: d.uri, Range: pageOf(d.text).rangeOf(span)}, err
}

// asShown gives a file as the editor has it, or would have if it opened it.
func (w workspace) asShown(path string) (document, error) {
	if d, ok := w.find(path); ok {
		return d, nil
	}
	data, err := w.read(path)
	if err == nil {
		// An editor drops the byte-order mark when it opens a file.
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return document{uri: uri.File(path), path: path, text: string(data)}, err
}
