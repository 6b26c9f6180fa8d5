package ci

import (
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/docs"
)

// A Log is a SARIF 2.1.0 log, ready for encoding/json.
type Log struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    []run  `json:"runs"`
}

type (
	run struct {
		Tool       tool     `json:"tool"`
		ColumnKind string   `json:"columnKind"`
		Results    []result `json:"results"`
	}
	tool struct {
		Driver driver `json:"driver"`
	}
	driver struct {
		Name    string `json:"name"`
		Version string `json:"version"`
		Rules   []rule `json:"rules"`
	}
	rule struct {
		ID    string  `json:"id"`
		Short message `json:"shortDescription"`
		Full  message `json:"fullDescription"`
		Help  message `json:"help"`
	}
	result struct {
		RuleID           string     `json:"ruleId"`
		Level            string     `json:"level"`
		Message          message    `json:"message"`
		Locations        []location `json:"locations"`
		RelatedLocations []location `json:"relatedLocations,omitempty"`
	}
	message struct {
		Text string `json:"text"`
	}
	location struct {
		ID       int              `json:"id,omitempty"`
		Physical physicalLocation `json:"physicalLocation"`
		Message  message          `json:"message,omitzero"`
	}
	physicalLocation struct {
		Artifact artifact `json:"artifactLocation"`
		Region   region   `json:"region"`
	}
	artifact struct {
		URI string `json:"uri"`
	}
	region struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
)

// In a SARIF message, braces mark an argument and square brackets a link.
var escapeSARIF = strings.NewReplacer("{", "{{", "}", "}}", "[", `\[`, "]", `\]`).Replace

// SARIF makes the log of one run of a version of this program.
func SARIF(findings []Finding, version string) Log {
	hulldown := driver{Name: "hulldown", Version: version, Rules: []rule{}}
	only := run{Tool: tool{hulldown}, ColumnKind: "unicodeCodePoints", Results: []result{}}
	for _, f := range findings {
		if rules := &only.Tool.Driver.Rules; !slices.ContainsFunc(*rules, func(r rule) bool { return r.ID == f.Code }) {
			*rules = append(*rules, ruleFor(f.Code))
		}
		r := result{RuleID: f.Code, Level: string(f.Severity), Message: message{escapeSARIF(f.text())}}
		// GitHub refuses a whole log for one result with no location, so even standard input gets one.
		at, _ := f.location()
		r.Locations = []location{at}
		for i, note := range f.Notes {
			if at, ok := note.location(); ok {
				at.ID = i + 1
				at.Message = message{escapeSARIF(note.Message)}
				r.RelatedLocations = append(r.RelatedLocations, at)
			}
		}
		only.Results = append(only.Results, r)
	}
	const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	return Log{Schema: schema, Version: "2.1.0", Runs: []run{only}}
}

// ruleFor describes a code by its row in the manual, whose first sentence says what is wrong.
func ruleFor(code string) rule {
	_, row, _ := strings.Cut(docs.Diagnostics, "\n| `"+code+"` | ")
	row, _, _ = strings.Cut(row, " |\n")
	meaning := rowMarkup.ReplaceAllString(strings.ReplaceAll(row, `\|`, "|"), "$1")
	first, _, _ := strings.Cut(meaning, ". ")
	help := meaning + ". Run `hulldown check` to see the faulty line, with all the places that it involves."
	return rule{
		code,
		message{escapeSARIF(first + ".")},
		message{escapeSARIF(meaning + ".")},
		message{escapeSARIF(help)},
	}
}

// rowMarkup matches the severity that opens a row, and links.
var rowMarkup = regexp.MustCompile(`^(?:Warning|Note)\. |\[([^]]*)\]\([^)]*\)`)

func (p Place) location() (location, bool) {
	path, ok := p.path()
	uri := url.URL{Path: path}
	if filepath.IsAbs(path) {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
	}
	stretch := region{p.Line, p.Column, p.EndLine, p.EndColumn}
	return location{Physical: physicalLocation{artifact{uri.String()}, stretch}}, ok
}
