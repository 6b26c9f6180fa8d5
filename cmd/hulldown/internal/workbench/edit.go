package workbench

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

var errBadEdit = errors.New("an edit does not fit the scenario")

// An edit sets the value at a path of keys and indexes, or removes it if the value is null.
// A key that is not there is added, and so is the index just past the end of a list.
type edit struct {
	Path  []string        `json:"path"`
	Value json.RawMessage `json:"value"`
	// To, in place of a value, moves the item at the path to another index of its list, with its comments.
	To *int `json:"to,omitempty"`
}

// rewrite makes edits, and gives the text of the whole file.
func (f *form) rewrite(edits []edit) (string, error) {
	if f.root().Style&yaml.FlowStyle != 0 {
		restyle(f.root()) // JSON, which would otherwise come out as one long line
	}
	for _, e := range edits {
		if err := e.applyTo(f.root()); err != nil {
			return "", err
		}
	}
	text, err := f.text()
	if err != nil {
		return "", errBadEdit
	}
	if f.span.Position().Column > 1 {
		text = "\n" + text // it stood on the line of its `---`
	}
	whole := f.span.Source.Text
	return whole[:f.span.Start] + text + whole[f.span.End:], nil
}

func (e edit) applyTo(root *yaml.Node) error {
	if len(e.Path) == 0 || len(e.Path) > deepestForm {
		return errBadEdit
	}
	if e.To != nil {
		return move(nodeAt(root, e.Path[:len(e.Path)-1]), e.Path[len(e.Path)-1], *e.To)
	}
	var value yaml.Node
	if yaml.Load(e.Value, &value) != nil || len(value.Content) == 0 {
		return errBadEdit
	}
	return put(root, e.Path, restyle(value.Content[0]))
}

func move(list *yaml.Node, index string, to int) error {
	if list == nil || list.Kind != yaml.SequenceNode {
		return errBadEdit
	}
	from, found := indexOf(list, index)
	if !found || to < 0 || to >= len(list.Content) {
		return errBadEdit
	}
	item := list.Content[from]
	list.Content = slices.Insert(slices.Delete(list.Content, from, from+1), to, item)
	return nil
}

// restyle writes JSON as a person would write YAML. Scenarios read every scalar as text, so few need quotes.
func restyle(n *yaml.Node) *yaml.Node {
	n.Style = 0
	if n.Tag == "!!str" && !slices.Contains([]string{"", "~", "null", "<<"}, strings.ToLower(n.Value)) {
		n.Tag = ""
	}
	isNested := func(item *yaml.Node) bool { return item.Kind != yaml.ScalarNode }
	if n.Kind == yaml.SequenceNode && !slices.ContainsFunc(n.Content, isNested) {
		n.Style = yaml.FlowStyle
	}
	for _, child := range n.Content {
		restyle(child)
	}
	return n
}

func put(parent *yaml.Node, path []string, value *yaml.Node) error {
	at, err := reach(parent, path[0])
	switch {
	case err != nil:
		return err
	case len(path) > 1:
		return put(parent.Content[at], path[1:], value)
	case value.Tag == "!!null":
		remove(parent, at)
	default:
		old := parent.Content[at]
		value.HeadComment = old.HeadComment
		value.LineComment = old.LineComment
		value.FootComment = old.FootComment
		parent.Content[at] = value
		keepLineComment(parent, at)
	}
	return nil
}

// reach gives the index in a node's content of the value for a key or an index. It adds a blank one if need be.
func reach(parent *yaml.Node, step string) (int, error) {
	blank := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!null"}
	if parent.Tag == "!!null" {
		parent.Kind = yaml.MappingNode
		parent.Tag = ""
		parent.Value = ""
	}
	if len(parent.Content) == 0 && parent.LineComment == "" {
		parent.Style = 0 // the brackets were there only to show that it was empty
	}
	at, found := indexOf(parent, step)
	switch {
	case found:
		return at, nil
	case parent.Kind == yaml.MappingNode:
		at := placeForKey(parent)
		parent.Content = slices.Insert(parent.Content, at, &yaml.Node{Kind: yaml.ScalarNode, Value: step}, blank)
		return at + 1, nil
	case parent.Kind == yaml.SequenceNode && step == strconv.Itoa(len(parent.Content)):
		parent.Content = append(parent.Content, blank)
		return len(parent.Content) - 1, nil
	default:
		return 0, errBadEdit
	}
}

// placeForKey puts a new key above the lists of teams and weapons, where a reader will see it.
func placeForKey(mapping *yaml.Node) int {
	for at := 2; at < len(mapping.Content); at += 2 {
		if value := mapping.Content[at+1]; value.Kind == yaml.SequenceNode && value.Style&yaml.FlowStyle == 0 {
			return at
		}
	}
	return len(mapping.Content)
}

// keepLineComment moves the comment after a value to its key, if the value no longer ends on that line.
func keepLineComment(parent *yaml.Node, at int) {
	value := parent.Content[at]
	takesRows := len(value.Content) > 0 && value.Style&yaml.FlowStyle == 0
	if parent.Kind == yaml.MappingNode && takesRows && value.LineComment != "" {
		parent.Content[at-1].LineComment = value.LineComment
		value.LineComment = ""
	}
}

// remove takes out an item with its comments, or a key without them: those may be about more than that key.
func remove(parent *yaml.Node, at int) {
	if parent.Kind == yaml.SequenceNode {
		parent.Content = slices.Delete(parent.Content, at, at+1)
		return
	}
	key := parent.Content[at-1]
	value := parent.Content[at]
	parent.Content = slices.Delete(parent.Content, at-1, at+1)
	heir := parent
	if len(parent.Content) > 0 {
		heir = parent.Content[min(at-1, len(parent.Content)-2)]
	}
	comments := []string{
		key.HeadComment,
		key.LineComment,
		value.LineComment,
		key.FootComment,
		value.FootComment,
		heir.HeadComment,
	}
	heir.HeadComment = strings.Join(slices.DeleteFunc(comments, func(text string) bool { return text == "" }), "\n")
}
