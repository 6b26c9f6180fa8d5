package scenario

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A word processor makes these of the quotes round a value.
var inCurlyQuotes = regexp.MustCompile(`^[“‘]([^“”‘’]*)[”’]$`)

// A document starts at a line of `---`, or at the directives above it.
var documentStart = regexp.MustCompile(`(?m)^(?:%.*\n(?:[ \t]*(?:#.*)?\n)*)*---(?:[ \t]|$)`)

// A loader turns the YAML in a stretch of a source into nodes.
type loader struct {
	*report
	whole   grammar.Span // or, while its documents are being read, the part in hand
	cursor  cursor
	end     int // of the last thing converted
	values  int // so far, with aliases written out
	anchors map[*yaml.Node]*anchored
}

// An anchored node is converted once, and shared by its aliases.
type anchored struct {
	node   *node // nil while it is being converted
	values int
}

func newLoader(r *report, text grammar.Span) *loader {
	return &loader{report: r, whole: text, anchors: map[*yaml.Node]*anchored{}}
}

// documents yields each document that is not blank, and whether it is sound.
// The library cannot go on after an error of syntax, so it is given the text from one `---` to the next.
func (l *loader) documents(yield func(root *node, sound bool) bool) {
	text := l.whole
	if countMarks(text.Text()) > MostMarks {
		l.fail(tooManyMarks, l.character(0), MostMarks)
		return
	}
	var ends []int
	for _, found := range documentStart.FindAllStringIndex(text.Text(), -1) {
		ends = append(ends, text.Start+found[0])
	}
	l.whole.End = text.Start
	for _, end := range append(ends, text.End) {
		l.whole = grammar.Span{Source: text.Source, Start: l.whole.End, End: end}
		l.cursor = cursor{text: l.whole}
		if !l.part(yield) || l.values > MostValues || l.full() {
			return
		}
	}
}

// part yields the documents of the stretch in hand, and reports whether more are wanted. What is not YAML counts as
// one.
func (l *loader) part(yield func(root *node, sound bool) bool) bool {
	unread := &node{shape: mapping, span: l.whole}
	if !l.screen() {
		return yield(unread, false)
	}
	stream, err := l.stream()
	for err == nil && l.values <= MostValues {
		var document yaml.Node
		if err = stream.Load(&document); err != nil {
			break
		}
		before := l.failures
		root := l.convert(document.Content[0])
		if root.shape != nothing && !yield(root, l.failures == before) {
			return false
		}
	}
	if err == nil || errors.Is(err, io.EOF) {
		return true
	}
	l.add(l.reword(err))
	return yield(unread, false)
}

func (l *loader) stream() (*yaml.Loader, error) {
	limits := loaderlimits.New(loaderlimits.DepthFunc(checkDepth))
	// The library reads YAML 1.2, but knows it only by the older number.
	text := laterVersion.ReplaceAllString(joinSurrogates(l.whole.Text()), "${1}1")
	return yaml.NewLoader(strings.NewReader(text), yaml.WithPlugin(limits))
}

func (l *loader) convert(from *yaml.Node) *node {
	if l.values > MostValues {
		return &node{}
	}
	if from.Anchor == "" {
		return l.build(from)
	}
	anchor := &anchored{}
	before := l.values
	l.anchors[from] = anchor
	anchor.node = l.build(from)
	anchor.values = l.values - before
	return anchor.node
}

func (l *loader) build(from *yaml.Node) *node {
	n := &node{span: l.startOf(from)}
	l.end = n.span.End
	if from.Style&yaml.TaggedStyle != 0 {
		l.fail(tagged, n.span, from.Tag)
	}
	// Long text counts as several values, since each alias of it is read again.
	const bytesPerValue = 16
	l.count(1+len(from.Value)/bytesPerValue, n.span)
	switch from.Kind {
	case yaml.AliasNode:
		return l.follow(from, n.span)
	case yaml.SequenceNode:
		n.shape = list
		n.items = make([]*node, len(from.Content))
		for i, item := range from.Content {
			n.items[i] = l.convert(item)
		}
	case yaml.MappingNode:
		n.shape = mapping
		n.fields = l.mapping(from.Content)
	default:
		l.scalar(from, n)
	}
	rest := l.rest(l.end)
	if from.Style&yaml.FlowStyle != 0 && (strings.HasPrefix(rest, "]") || strings.HasPrefix(rest, "}")) {
		l.end++
	}
	n.span.End = max(n.span.End, l.end)
	return n
}

func (l *loader) scalar(from *yaml.Node, n *node) {
	if utf8.RuneCountInString(from.Value) > LongestText {
		l.fail(tooLong, n.span, LongestText)
		return
	}
	n.text = strings.TrimSpace(from.Value)
	if quoted := inCurlyQuotes.FindStringSubmatch(n.text); quoted != nil && from.Style == 0 {
		n.text = quoted[1]
	}
	if from.Tag != "!!null" {
		n.shape = scalar
	}
}

func (l *loader) follow(alias *yaml.Node, at grammar.Span) *node {
	anchor := l.anchors[alias.Alias]
	if anchor == nil || anchor.node == nil {
		l.fail(aliasCycle, at)
		return &node{shape: mapping, span: at}
	}
	l.count(anchor.values, at)
	return anchor.node
}

func (l *loader) count(values int, at grammar.Span) {
	if l.values <= MostValues && l.values+values > MostValues {
		l.fail(tooManyValues, at, MostValues)
	}
	l.values += values
}

// mapping converts keys and values. Its own keys win over merged ones, and an earlier merge over a later.
func (l *loader) mapping(content []*yaml.Node) fields {
	var own, merged fields
	var previous grammar.Span
	seen := make(map[string]grammar.Span, len(content)/2)
	for i := 0; i < len(content) && l.values <= MostValues; i += 2 {
		key := l.convert(content[i])
		value := l.convert(content[i+1])
		f := field{Name: grammar.Name{Text: key.text, Span: key.span}, key: program.Fold(key.text), value: value}
		first, repeated := seen[f.key]
		switch number, split := splitByComma(previous, key.span); {
		case l.values > MostValues:
		case key.shape == list || key.shape == mapping:
			l.fail(badKey, key.span)
		case value.shape == nothing && split:
			l.fail(decimalComma, number, number.Text())
		case value.shape == nothing && strings.Contains(key.text, ":"):
			l.fail(tightColon, key.span, key.text)
		case repeated:
			l.add(repeatedKey.at(key.span, key.text).WithNote(first, "it is first given here"))
		case content[i].Tag == "!!merge":
			seen[f.key] = key.span
			merged = l.merge(value)
		default:
			seen[f.key] = key.span
			own = append(own, f)
		}
		previous = value.span
	}
	for _, f := range merged {
		if _, given := seen[f.key]; !given {
			seen[f.key] = f.Span
			own = append(own, f)
		}
	}
	return own
}

func (l *loader) merge(value *node) fields {
	var merged fields
	for _, source := range itemsIn(value) {
		if source.shape != mapping {
			l.fail(badMerge, source.span)
		}
		merged = append(merged, source.fields...)
	}
	return merged
}

func (l *loader) rest(offset int) string { return l.whole.Source.Text[offset:l.whole.End] }

// startOf spans a scalar or an alias as it was typed, and the first character of anything else.
func (l *loader) startOf(from *yaml.Node) grammar.Span {
	at := l.cursor.seek(from.Line, from.Column)
	rest := l.rest(at.Start)
	switch {
	case from.Kind == yaml.AliasNode && strings.HasPrefix(rest, "*"+from.Value):
		at.End = at.Start + 1 + len(from.Value)
	case from.Kind != yaml.ScalarNode:
	case from.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && rest != "" &&
		strings.HasPrefix(rest[1:], from.Value+rest[:1]):
		at.End = at.Start + len(from.Value) + 2
	case strings.HasPrefix(rest, from.Value):
		at.End = at.Start + len(from.Value)
	}
	return at
}

// A cursor finds lines and columns by moving on from the last one found, so that a file of one long line takes
// linear time.
type cursor struct {
	text                 grammar.Span
	offset, line, column int
}

// seek spans the character at a line and a column.
func (c *cursor) seek(line, column int) grammar.Span {
	if c.line == 0 || line < c.line || line == c.line && column < c.column {
		c.offset = c.text.Start
		c.line = 1
		c.column = 1
	}
	for {
		r, size := utf8.DecodeRuneInString(c.text.Source.Text[c.offset:c.text.End])
		if size == 0 || c.line >= line && (c.column >= column || r == '\n') {
			return grammar.Span{Source: c.text.Source, Start: c.offset, End: c.offset + size}
		}
		c.offset += size
		c.column++
		if r == '\n' {
			c.line++
			c.column = 1
		}
	}
}
