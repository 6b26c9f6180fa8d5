// Package scenario reads scenarios: who attacks whom, with what, and what is expected of it.
//
// Reading has two steps, because one scenario may be played under several rulesets. [Parse] knows
// only YAML and the keys that every scenario has. It keeps each value as the text that was typed,
// since YAML's own types would turn 010 into 8 and lose the last digit of 0.50. [Document.Bind]
// then reads that text by the types that one ruleset declares. Every value keeps its place, whether
// that is in the file or in a --set, so that any later phase can point at it.
package scenario

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

var scenarioKeys = []string{
	"name", "rules", "play", "range", "facts", "attackers", "defenders", "platoons", "table", "terrain",
	tacticsKey, "goal", setKey, stateKey, "dice", "choices", "allocations", "expect",
}

// schemaKey is how a JSON file tells an editor where its schema is.
const schemaKey = "$schema"

// A Document is one scenario as typed, not yet read against a ruleset. It never changes, and is safe to share.
type Document struct {
	Name  string // its `name`, or else the file's, without the extension and numbered if the file holds several
	Span  grammar.Span
	Rules []grammar.Name // as typed; may be empty
	Answers

	typed       fields // as the file has them, before any assignment
	fields      fields
	assignments []assignment // those that need a ruleset to make sense of
}

// Parse reads the scenarios of a YAML or JSON file. Beside any errors, it returns the scenarios that have none.
func Parse(name string, data []byte) ([]*Document, grammar.Diagnostics) {
	text, problems := decode(name, data)
	if problems != nil {
		return nil, problems
	}
	var r report
	var all []*Document // with nil for each faulty one
	for root, sound := range newLoader(&r, text).documents {
		if len(all) == MostScenarios {
			r.fail(tooManyScenarios, root.span, MostScenarios)
			break
		}
		document, ok := r.document(root)
		if !ok || !sound {
			document = nil
		}
		all = append(all, document)
	}
	if len(all) == 0 && r.failures == 0 {
		r.fail(emptyFile, grammar.Span{Source: text.Source})
	}
	documents := r.nameApart(all, name)
	return documents, r.found.Sorted()
}

func decode(name string, data []byte) (grammar.Span, grammar.Diagnostics) {
	source, err := grammar.Decode(name, data)
	if problems, ok := errors.AsType[grammar.Diagnostics](err); ok {
		return grammar.Span{}, problems
	}
	return grammar.Span{Source: source, End: len(source.Text)}, nil
}

func (r *report) document(root *node) (*Document, bool) {
	before := r.failures
	r.is(root, mapping, "a scenario with keys such as `attackers` and `defenders`")
	d := &Document{Span: root.span, typed: root.fields}
	for _, f := range root.fields {
		if f.key != schemaKey {
			d.fields = append(d.fields, f)
			r.header(d, f)
		}
	}
	r.onlyKeys(d.fields, scenarioKeys, "a scenario")
	return d, r.failures == before
}

// header reads a key into the document, if it is one that needs no ruleset.
func (r *report) header(d *Document, f field) {
	switch f.key {
	case "name":
		name, _ := r.name(f.value)
		d.Name = name.Text
	case "rules":
		d.Rules = r.names(f.value)
	case setKey:
		r.readSet(d, f.value)
	default:
		r.answers(&d.Answers, f)
	}
}

// nameApart names the documents that have no name, and returns the sound ones whose names are their own.
func (r *report) nameApart(all []*Document, file string) []*Document {
	stem := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	var documents []*Document
	taken := map[string]grammar.Span{}
	for i, d := range all {
		if d == nil {
			continue
		}
		at := d.Span
		if f, named := d.fields.get("name"); named {
			at = f.value.span
		} else {
			d.Name = numbered(stem, i+1, len(all))
		}
		if first, repeated := taken[program.Fold(d.Name)]; repeated {
			r.add(repeatedScenario.at(at, d.Name).WithNote(first, "the other is here"))
			continue
		}
		taken[program.Fold(d.Name)] = at
		documents = append(documents, d)
	}
	return documents
}

// numbered names one of several things that share a name.
func numbered(name string, number, of int) string {
	if of == 1 {
		return name
	}
	return fmt.Sprintf("%s-%d", name, number)
}

// Limits on what is read, beside grammar.MaxFileSize. Each is checked before the memory that it guards is taken.
const (
	MostScenarios   = 5_000   // in one file
	MostMarks       = 100_000 // commas, colons, opening brackets, list dashes and other marks of YAML in one file
	MostValues      = 400_000 // in one file, with each alias written out
	DeepestNest     = 32      // lists and mappings inside one another
	LongestText     = 500     // characters in one key or value
	MostTeams       = 5_000   // in one scenario, with counts expanded
	MostWeapons     = 20_000  // likewise
	MostCorners     = 5_000   // of all the outlines in one scenario
	MostAssignments = 500     // under one `set`
	MostErrors      = 50      // reported at once
)

// YAML lets a marker start a line nowhere but between documents, so a file can be cut up without being read.
var (
	marker    = regexp.MustCompile(`(?m)^(?:---|\.\.\.)(?:[ \t]+(?:#.*\n?|\n)?|\n|\z)`)
	firstWord = regexp.MustCompile(`(?m)^(?:[ \t]+%|[ \t]*[^\s#%])`) // of a line that is no comment or directive
)

// Split gives the text of each scenario of a file, sound or not, without the markers and directives around it.
func Split(source *grammar.Source) []grammar.Span {
	whole := grammar.Span{Source: source, End: len(source.Text)}
	if countMarks(source.Text) > MostMarks {
		return []grammar.Span{whole}
	}
	var parts []grammar.Span
	start := 0
	for _, found := range append(marker.FindAllStringIndex(source.Text, -1), []int{whole.End, whole.End}) {
		part := grammar.Span{Source: source, Start: start, End: found[0]}
		if firstWord.MatchString(part.Text()) {
			parts = append(parts, part)
		}
		start = found[1]
	}
	return parts
}
