package workbench

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

var comment = regexp.MustCompile(`(?m)(?:^|[ \t])(#.*\S)`)

// A part is the text of one of a file's scenarios. The form rewrites that part alone.
type part struct {
	span     grammar.Span
	scenario *interpreter.Scenario // nil if it is faulty
}

// split gives each scenario of a file its text. It gives at least one part.
func split(source *grammar.Source, scenarios []*interpreter.Scenario) []part {
	var parts []part
	for _, span := range interpreter.SplitScenarios(source) {
		p := part{span: span}
		for len(scenarios) > 0 && scenarios[0].Span().Start < span.End {
			p.scenario = scenarios[0]
			scenarios = scenarios[1:]
		}
		parts = append(parts, p)
	}
	if parts == nil {
		return []part{{span: grammar.Span{Source: source, End: len(source.Text)}}}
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
	err := yaml.Load([]byte(p.span.Text()), &f.document)
	if err != nil || len(f.document.Content) == 0 || f.root().Kind != yaml.MappingNode {
		return nil, unreadable
	}
	if hasAnchor(f.root()) {
		return nil, "This scenario shares values through YAML anchors, which the form cannot keep."
	}
	f.spellOutSides()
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

// spellOutSides makes each side a list, and each bare name of a unit an entry, to which the form can add keys.
func (f *form) spellOutSides() {
	isName := func(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag != "!!null" }
	for pair := range slices.Chunk(f.root().Content, 2) {
		if key := strings.ToLower(pair[0].Value); key != "attackers" && key != "defenders" {
			continue
		}
		if isName(pair[1]) || pair[1].Kind == yaml.MappingNode {
			pair[1] = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{pair[1]}}
		}
		for i, item := range pair[1].Content {
			if pair[1].Kind == yaml.SequenceNode && isName(item) {
				key := &yaml.Node{Kind: yaml.ScalarNode, Value: "profile"}
				pair[1].Content[i] = &yaml.Node{
					Kind:        yaml.MappingNode,
					Content:     []*yaml.Node{key, item},
					HeadComment: item.HeadComment,
					Line:        item.Line,
					Column:      item.Column,
				}
				item.HeadComment = ""
			}
		}
	}
}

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
	goesDeeper := func(child *yaml.Node) bool { return isDeeper(child, levels-1) }
	return levels < 0 || slices.ContainsFunc(n.Content, goesDeeper)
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

// fieldOf gives the path of the value that a problem is about.
func (f *form) fieldOf(p problem) []string {
	if p.File != f.span.Source.Name {
		return nil
	}
	start := f.span.Position()
	isAtPlace := func(n *yaml.Node) bool {
		column := n.Column
		if n.Line == 1 {
			column += start.Column - 1
		}
		return n.Line+start.Line-1 == p.Line && column == p.Column
	}
	// What is missing has no place of its own, so the problem stands at its owner.
	if p.missing != "" {
		isOwner := func(n *yaml.Node) bool { return n.Kind == yaml.MappingNode && isAtPlace(n) }
		if owner, found := search(f.root(), isOwner); found {
			return append(owner, p.missing)
		}
	}
	path, _ := search(f.root(), isAtPlace)
	return path
}

// textAt gives the scalar at a path, or "" if there is none.
func (f *form) textAt(path []string) string {
	if n := nodeAt(f.root(), path); n != nil {
		return n.Value
	}
	return ""
}

// nodeAt gives nil if the path leads nowhere.
func nodeAt(n *yaml.Node, path []string) *yaml.Node {
	for _, step := range path {
		at, found := indexOf(n, step)
		if !found {
			return nil
		}
		n = n.Content[at]
	}
	return n
}

// indexOf finds the value for a key or an index in a node's content.
func indexOf(parent *yaml.Node, step string) (at int, found bool) {
	if parent.Kind == yaml.SequenceNode {
		at, err := strconv.Atoi(step)
		return at, err == nil && at >= 0 && at < len(parent.Content)
	}
	for at := 1; at < len(parent.Content); at += 2 {
		if parent.Content[at-1].Value == step {
			return at, true
		}
	}
	return 0, false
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
