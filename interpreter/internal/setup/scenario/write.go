package scenario

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

func scalarOf(text string) *node { return &node{shape: scalar, text: text} }

func mappingOf(given fields) *node { return &node{shape: mapping, fields: given} }

func listOfScalars(texts ...string) *node {
	n := &node{shape: list}
	for _, text := range texts {
		n.items = append(n.items, scalarOf(text))
	}
	return n
}

// flow writes a node as YAML on one row.
func (n *node) flow() string {
	switch n.shape {
	case scalar:
		return quoted(grammar.Name{Text: n.text})
	case list:
		return flowList(n.items, (*node).flow)
	case mapping:
		return "{" + joined(n.fields, field.flow) + "}"
	default:
		return "null"
	}
}

func (f field) flow() string { return quoted(f.Name) + ": " + f.value.flow() }

// rowsOf writes a key of a scenario, with a row for each of its own keys, or for each team in its list.
func rowsOf(f field) string {
	var rows []string
	for _, own := range f.value.fields {
		rows = append(rows, own.flow())
	}
	if len(f.value.items) > 0 && f.value.items[0].shape == mapping {
		for _, item := range f.value.items {
			rows = append(rows, "- "+item.flow())
		}
	}
	if rows == nil {
		return f.flow() + "\n"
	}
	return quoted(f.Name) + ":\n" + indented(strings.Join(rows, "\n")+"\n", "  ")
}

func indented(rows, indent string) string {
	var text strings.Builder
	for row := range strings.Lines(rows) {
		text.WriteString(indent + row)
	}
	return text.String()
}
