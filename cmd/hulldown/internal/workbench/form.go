package workbench

import (
	"regexp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

var (
	separator = regexp.MustCompile(`(?m)^---([ \t]+(#.*)?)?(\n|\z)`)
	content   = regexp.MustCompile(`(?m)^[ \t]*[^#%\s]`)
	comment   = regexp.MustCompile(`(?m)(?:^|[ \t])(#.*\S)`)
)

// A part is the text of one of a file's scenarios. The form rewrites that part alone.
type part struct {
	span     grammar.Span
	scenario *interpreter.Scenario // nil if it is faulty
}

// split cuts a file at its `---` lines. It gives at least one part.
func split(source *grammar.Source, scenarios []*interpreter.Scenario) []part {
	var parts []part
	start, end := 0, len(source.Text)
	for _, gap := range append(separator.FindAllStringIndex(source.Text, -1), []int{end, end}) {
		p := part{span: grammar.Span{Source: source, Start: start, End: gap[0]}}
		for len(scenarios) > 0 && scenarios[0].Span().Start < gap[0] {
			p.scenario, scenarios = scenarios[0], scenarios[1:]
		}
		if start = gap[1]; content.MatchString(p.span.Text()) {
			parts = append(parts, p)
		}
	}
	if parts == nil {
		return []part{{span: grammar.Span{Source: source, End: end}}}
	}
	return parts
}

// A form is one scenario as YAML nodes, which keep its comments and the order of its keys.
type form struct {
	span     grammar.Span
	document yaml.Node
}

// formOf reads a part for the form or, if the form could not edit it without loss, says why not.
func formOf(p part) (f *form, whyNot string) {
	const unreadable = "The form cannot read this scenario's YAML."
	if len(p.span.Text()) > longestForm {
		return nil, "This scenario is too long for the form."
	}
	f = &form{span: p.span}
	if yaml.Load([]byte(p.span.Text()), &f.document) != nil || len(f.document.Content) == 0 || f.root().Kind != yaml.MappingNode {
		return nil, unreadable
	}
	if hasAnchor(f.root()) {
		return nil, "This scenario shares values through YAML anchors, which the form cannot keep."
	}
	rewritten, err := f.text()
	if err != nil {
		return nil, unreadable
	}
	// The library does not keep a comment in every place where one may stand.
	kept := map[string]bool{}
	for _, found := range comment.FindAllStringSubmatch(rewritten, -1) {
		kept[found[1]] = true
	}
	for _, found := range comment.FindAllStringSubmatch(p.span.Text(), -1) {
		if !kept[found[1]] {
			return nil, "This scenario has a comment in a place where the form cannot keep it."
		}
	}
	return f, ""
}

func (f *form) root() *yaml.Node { return f.document.Content[0] }

func hasAnchor(n *yaml.Node) bool {
	return n.Anchor != "" || n.Tag == "!!merge" || slices.ContainsFunc(n.Content, hasAnchor)
}

// text refuses what is nested deeper than any scenario, since writing it takes memory by the square of its depth.
func (f *form) text() (string, error) {
	if isDeeper(f.root(), deepestForm) {
		return "", errBadEdit
	}
	text, err := yaml.Dump(&f.document, yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1))
	return string(text), err
}

func isDeeper(n *yaml.Node, levels int) bool {
	return levels < 0 || slices.ContainsFunc(n.Content, func(child *yaml.Node) bool { return isDeeper(child, levels-1) })
}

// valueOf gives a node as JSON would hold it, but with every scalar as the text that was typed.
func valueOf(n *yaml.Node) any {
	switch {
	case n.Kind == yaml.MappingNode:
		fields := map[string]any{}
		for pair := range slices.Chunk(n.Content, 2) {
			fields[pair[0].Value] = valueOf(pair[1])
		}
		return fields
	case n.Kind == yaml.SequenceNode:
		items := make([]any, len(n.Content))
		for i, item := range n.Content {
			items[i] = valueOf(item)
		}
		return items
	case n.Tag == "!!null":
		return nil
	default:
		return n.Value
	}
}

// pathTo finds the value that starts, or whose key starts, at a place in the file.
func (f *form) pathTo(at place) []string {
	if at.File != f.span.Source.Name {
		return nil
	}
	line := at.Line - f.span.Position().Line + 1
	path, _ := search(f.root(), func(n *yaml.Node) bool { return n.Line == line && n.Column == at.Column })
	return path
}

func search(n *yaml.Node, wanted func(*yaml.Node) bool) (path []string, found bool) {
	for i, child := range n.Content {
		step := strconv.Itoa(i)
		if n.Kind == yaml.MappingNode {
			step = n.Content[i-i%2].Value
		}
		if rest, found := search(child, wanted); found {
			return append([]string{step}, rest...), true
		}
	}
	return nil, wanted(n)
}
