package amend

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// An entry is what a file has written of a line or a constant: an edit, or its declaration, which counts as an `add`.
type entry struct {
	verb   grammar.Verb
	name   string
	tokens []grammar.Token // from its first to its last, with no comments
	source *grammar.Source
	line   *grammar.Line      // nil for a constant, and if it does not parse
	in     *grammar.Statement // nil for a constant
}

// over gives the span of the tokens from one index up to another.
func (n entry) over(from, to int) grammar.Span {
	last := n.tokens[to-1]
	end := last.Start + len(last.Text)
	if from == to {
		return grammar.Span{Source: n.source, Start: end, End: end}
	}
	return grammar.Span{Source: n.source, Start: n.tokens[from].Start, End: end}
}

func (n entry) span() grammar.Span { return n.over(0, len(n.tokens)) }

func (n entry) isEdit() bool { return n.in != nil && n.in.Verb == grammar.Amend }

// places reports whether it says where its line stands.
func (n entry) places() bool { return n.verb == grammar.Add || n.verb == grammar.Move }

// anchor gives words such as "before standard", and the line that they name. Both are empty if it has none.
func (n entry) anchor() (words, line string) {
	if !n.isEdit() || len(n.tokens) < 4 || !isOneOf("before", "after")(n.tokens[2]) {
		return "", ""
	}
	return n.tokens[2].Text + " " + n.tokens[3].Text, n.tokens[3].Text
}

// anchoring gives the patch that puts an edit beside another line.
func (n entry) anchoring(words string) grammar.Patch {
	if old, _ := n.anchor(); old != "" {
		return grammar.Patch{Span: n.over(2, 4), Text: words}
	}
	return n.over(1, 2).After(" " + words)
}

// deleted gives the file without the entry, and without its `amend` if that holds nothing else.
func (n entry) deleted() *grammar.Source {
	text := n.source.Text
	gone := withItsRows(n.span())
	if n.isEdit() {
		whole := n.in.Span
		_, rest, _ := strings.Cut(text[whole.Start:gone.Start]+text[gone.End:max(gone.End, whole.End)], "{")
		if strings.TrimSpace(rest) == "}" {
			gone = whole
			gone.End = len(text) - len(strings.TrimLeft(text[gone.End:], " \t\n"))
			if gone.End == len(text) && gone.Start > 0 {
				gone.Start = min(gone.Start, spaceBefore(n.source, gone.Start).Start+len("\n"))
			}
		}
	}
	return patched(n.source, grammar.Patch{Span: gone})
}

// withItsRows widens a span to its comma and, if it has its rows to itself, to those rows and its comments.
func withItsRows(span grammar.Span) grammar.Span {
	text := span.Source.Text
	after := strings.TrimLeft(text[span.End:], " \t")
	after, hasComma := strings.CutPrefix(after, ",")
	after = strings.TrimLeft(after, " \t")
	before := strings.TrimRight(text[:span.Start], " \t")
	restOfRow, below, _ := strings.Cut(after, "\n")
	switch {
	case strings.HasSuffix(before, "\n") && (restOfRow == "" || strings.HasPrefix(restOfRow, "//")):
		row := span.Position().Line
		for row > 1 && strings.HasPrefix(strings.TrimSpace(span.Source.Line(row-1)), "//") {
			row--
		}
		span.Start = span.Source.Offset(row, 1)
		span.End = len(text) - len(below)
	case hasComma:
		span.End = len(text) - len(after)
	default:
		span.Start = len(strings.TrimSuffix(before, ","))
	}
	return span
}

func isOneOf(texts ...string) func(grammar.Token) bool {
	return func(t grammar.Token) bool { return slices.Contains(texts, t.Text) }
}

func tokensOf(span grammar.Span) []grammar.Token {
	return slices.DeleteFunc(grammar.Scan(span), func(t grammar.Token) bool { return t.Class == grammar.Comment })
}

// findIn gives a file's last entry for the edit's line or constant. A move counts only for another move.
func (e Edit) findIn(source *grammar.Source) (entry, bool) {
	if e.Line == "" {
		return findConstant(source, e.Block)
	}
	for _, n := range slices.Backward(e.entriesIn(source)) {
		isOfOtherUse := e.Verb == grammar.Move && n.verb == grammar.Replace ||
			e.Verb != grammar.Move && n.verb == grammar.Move
		if n.name == e.Line && !isOfOtherUse {
			return n, true
		}
	}
	return entry{}, false
}

// entriesIn lists those of the edit's block, since the file last declared or replaced it.
func (e Edit) entriesIn(source *grammar.Source) (entries []entry) {
	file, _ := grammar.Parse(source)
	for _, statement := range e.statementsIn(file) {
		if statement.Verb != grammar.Amend {
			entries = nil
		}
		entries = append(entries, entriesOf(statement)...)
	}
	return entries
}

func entriesOf(statement *grammar.Statement) (entries []entry) {
	tokens := tokensOf(statement.Span)
	tokens = tokens[1+slices.IndexFunc(tokens, isOneOf("{")):]
	if isClosed(statement) {
		tokens = tokens[:len(tokens)-1]
	}
	lines := map[int]*grammar.Line{} // those that parse, by the offset of their names
	for _, line := range statement.Block.Lines {
		lines[line.Name.Span.Start] = line
	}
	for _, edit := range statement.Edits {
		lines[edit.Line.Name.Span.Start] = edit.Line
	}
	parsedTo := 0
	for i, token := range tokens {
		n := entry{verb: grammar.Add, source: statement.Span.Source, in: statement}
		name := i
		starts := token.Start >= parsedTo && (i == 0 || token.BeginsRow || tokens[i-1].Text == ",")
		if n.isEdit() {
			n.verb = grammar.Verb(token.Text)
			name++
			starts = starts && isOneOf("add", "replace", "remove", "move")(token)
		}
		if starts && name < len(tokens) && tokens[name].Class == grammar.Word {
			n.name = tokens[name].Text
			n.line = lines[tokens[name].Start]
			if n.line != nil {
				parsedTo = n.line.Span.End
			}
			entries = append(entries, n)
		}
		if len(entries) > 0 && (token.Text != "," || token.Start < parsedTo) {
			last := &entries[len(entries)-1]
			last.tokens = append(last.tokens, token)
		}
	}
	return entries
}

func findConstant(source *grammar.Source, name string) (entry, bool) {
	tokens := tokensOf(grammar.Span{Source: source, End: len(source.Text)})
	for i, token := range slices.Backward(tokens) {
		endsHead := i+1 == len(tokens) || tokens[i+1].Text == "=" || tokens[i+1].BeginsRow
		if token.Text != name || !endsHead {
			continue
		}
		first := i
		for first > 0 && !tokens[first].BeginsRow && isOneOf("let", "replace", "remove")(tokens[first-1]) {
			first--
		}
		if !tokens[first].BeginsRow || first == i && name != string(grammar.Inch) {
			continue
		}
		end := i + 1
		for end < len(tokens) && !tokens[end].BeginsRow {
			end++
		}
		n := entry{verb: grammar.Replace, name: name, tokens: tokens[first:end], source: source}
		if tokens[first].Text == string(grammar.Remove) {
			n.verb = grammar.Remove
		}
		return n, true
	}
	return entry{}, false
}
