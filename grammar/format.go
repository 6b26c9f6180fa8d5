package grammar

import (
	"strings"
	"unicode/utf8"
)

// Format lays a rule file out in the standard way. It changes only white space: the author's
// comments, spellings, line breaks and single blank lines stay. A file that does not parse is
// refused, with its errors and no text.
func Format(source *Source) (string, Diagnostics) {
	p := newParser(source)
	p.file()
	if problems := p.diagnostics(); problems != nil {
		return "", problems
	}
	f := &formatter{parser: p}
	f.sentences(p.statements, 0)
	f.writeComments(len(p.tokens), 0)
	if f.out.Len() > 0 {
		f.out.WriteByte('\n')
	}
	return f.out.String(), nil
}

type formatter struct {
	*parser
	out     strings.Builder
	indent  int  // of the row being written
	blankOK bool // a blank row may come next, as it may not at the start of the file or of a block
}

func (f *formatter) sentences(sentences []sentence, indent int) {
	padding := f.padding(sentences)
	for i, e := range sentences {
		f.sentence(e, indent, padding[i])
		if e.braced {
			f.body(e, indent)
		}
		if f.tokens.at(e.last + 1).is(",") {
			f.write(e.last+1, indent, 0)
		}
	}
}

// sentence writes a sentence's own tokens. A row that continues it is indented once more than the
// sentence, or than the row that opened its brackets.
func (f *formatter) sentence(e sentence, indent, padding int) {
	own := f.tokens[e.first:e.end]
	colon := colonOf(own)
	var opened []int
	for i, spaced := range spacing(own) {
		level := indent + 1
		gap := 0
		if len(opened) > 0 {
			level = opened[len(opened)-1] + 1
		}
		switch {
		case i == 0:
			level = indent
			gap = 1
		case own[i].closes():
			level--
			opened = opened[:len(opened)-1]
		case i == colon+1:
			gap = 1 + padding
		case spaced:
			gap = 1
		}
		f.write(e.first+i, level, gap)
		if own[i].opens() {
			opened = append(opened, f.indent)
		}
	}
}

func (f *formatter) body(e sentence, indent int) {
	f.write(e.end, indent, 1)
	f.blankOK = false
	f.sentences(e.body, indent+1)
	f.writeComments(e.last, indent+1)
	f.blankOK = false
	f.put(f.tokens[e.last], indent, min(len(e.body), 1))
}

// padding gives the spaces that bring each body in line with those near it. A blank row starts
// a new column, and so does a line that shares its row or has its body on the next.
func (f *formatter) padding(sentences []sentence) []int {
	padding := make([]int, len(sentences))
	widths := make([]int, len(sentences))
	for i, e := range sentences {
		if i+1 == len(sentences) || f.tokens[sentences[i+1].first].beginsRow() {
			widths[i] = labelWidth(f.tokens[e.first:e.end])
		}
	}
	for start := 0; start < len(sentences); {
		widest := widths[start]
		end := start + 1
		for ; end < len(sentences) && !f.followsBlank(sentences[end].first); end++ {
			widest = max(widest, widths[end])
		}
		for i := start; i < end; i++ {
			if widths[i] > 0 {
				padding[i] = widest - widths[i]
			}
		}
		start = end
	}
	return padding
}

// labelWidth measures what comes before a line's colon. It is 0 if there is no body to align.
func labelWidth(own run) int {
	colon := colonOf(own)
	if colon < 0 || !own[0].beginsRow() {
		return 0
	}
	width := 0
	for i, t := range own[:colon] {
		if own[i+1].beginsRow() || own[i+2].beginsRow() {
			return 0
		}
		width += 1 + utf8.RuneCountInString(t.text)
	}
	return width
}

// colonOf finds the colon that follows the name of a line, or gives -1.
func colonOf(own run) int {
	for i, t := range own {
		if t.is(":") {
			return i
		}
		if !t.isWord() {
			break
		}
	}
	return -1
}

func (f *formatter) followsBlank(i int) bool {
	for _, comment := range f.commentsBefore(i) {
		if comment.breaks > 1 {
			return true
		}
	}
	return f.tokens[i].breaks > 1
}

// write writes a token with the comments before it.
func (f *formatter) write(i, indent, gap int) {
	f.writeComments(i, indent)
	f.put(f.tokens[i], indent, gap)
}

func (f *formatter) writeComments(before, indent int) {
	for _, comment := range f.commentsBefore(before) {
		comment.text = trimEnd(comment.text)
		blankOK := f.blankOK || comment.beginsRow()
		f.put(comment, indent, 1)
		f.blankOK = blankOK
	}
}

// put writes a token on a new row if that is where it was, and otherwise after a gap.
func (f *formatter) put(t token, indent, gap int) {
	if t.beginsRow() {
		if f.out.Len() > 0 {
			f.out.WriteByte('\n')
		}
		if t.breaks > 1 && f.blankOK {
			f.out.WriteByte('\n')
		}
		f.indent = indent
		gap = 2 * indent
	}
	if t.kind == numeralToken {
		t.text = strings.Join(strings.Fields(t.text), " ")
	}
	f.out.WriteString(strings.Repeat(" ", gap))
	f.out.WriteString(t.text)
	f.blankOK = true
}

// spacing reports, for each token of one sentence, whether a space comes before it on a row.
// It never lets two tokens run together into another, and spaces mean nothing else.
func spacing(tokens run) []bool {
	spaced := make([]bool, len(tokens))
	choices := 0
	for i, t := range tokens {
		switch before := tokens.at(i - 1); {
		case t.is(":"):
			spaced[i] = choices > 0
			choices = max(choices-1, 0)
		case i == 0, t.is(",", ")", "]", "..", "/"), before.is("(", "[", ".", "..", "!", "/"):
		case before.is("-", "+"):
			spaced[i] = endsValue(tokens, i-2)
		case t.is("."):
			spaced[i] = !tokens.endsOperand(i - 1)
		case t.is("(", "["):
			spaced[i] = !endsValue(tokens, i-1)
		default:
			spaced[i] = true
		}
		if t.is("?") {
			choices++
		}
	}
	return spaced
}

// endsValue tells `range - 1` and `range(team)` from `plus -1` and `plus (a + b)`.
func endsValue(tokens run, i int) bool {
	t := tokens.at(i)
	before := tokens.at(i - 1)
	switch {
	case t.in(prefixWords):
		isUsual := before.is("usually") && (t.is("prefer") || tokens.at(i-2).is(":"))
		return i > 0 && !before.is(":", "keep") && !isUsual || tokens.callsSum(i)
	case t.in(infixWords):
		return !tokens.endsOperand(i-1) || before.in(namedKinds) || before.in(prefixWords) || before.is("replace")
	}
	return tokens.endsOperand(i)
}
