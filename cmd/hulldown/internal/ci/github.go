package ci

import (
	"fmt"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/grammar"
)

var (
	commands = map[grammar.Severity]string{grammar.Error: "error", grammar.Warning: "warning", grammar.Remark: "notice"}

	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C").Replace
)

// Annotation writes a finding as a workflow command of GitHub Actions, on one line. GitHub attaches only ten of a kind
// from each step, and its log shows nothing but their messages, so the message starts with the place.
func (f Finding) Annotation() string {
	properties := ""
	if path, ok := f.path(); ok {
		properties = fmt.Sprintf("file=%s,line=%d,endLine=%d,", escapeProperty(path), f.Line, f.EndLine)
		if f.Line == f.EndLine { // GitHub takes columns only within a line, and its last column is inclusive
			properties += fmt.Sprintf("col=%d,endColumn=%d,", f.Column, max(f.Column, f.EndColumn-1))
		}
	}
	title := escapeProperty(f.Code)
	message := escapeMessage(f.prefix() + f.text())
	return terminal.Printable(fmt.Sprintf("::%s %stitle=%s::%s", commands[f.Severity], properties, title, message))
}
