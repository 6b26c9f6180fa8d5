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
	f.entries(p.statements, 0)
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

func (f *formatter) entries(entries []entry, indent int) {
	padding := f.padding(entries)
	for i, e := range entries {
		f.entry(e, indent, padding[i])
		if e.braced {
			f.body(e, indent)
		}
		if f.tokens.at(e.last + 1).is(",") {
			f.write(e.last+1, indent, 0)
		}
	}
}

// entry writes an entry's own tokens. A row that continues it is indented once more than the
// entry, or than the row that opened its brackets.
func (f *formatter) entry(e entry, indent, padding int) {
	own := f.tokens[e.first:e.end]
	colon := colonOf(own)
	var opened []int
	for i, spaced := range spacing(own) {
		level, gap := indent+1, 0
		if len(opened) > 0 {
			level = opened[len(opened)-1] + 1
		}
		switch {
		case i == 0:
			level, gap = indent, 1
		case own[i].closes():
			level, opened = level-1, opened[:len(opened)-1]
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

func (f *formatter) body(e entry, indent int) {
	f.write(e.end, indent, 1)
	f.blankOK = false
	f.entries(e.body, indent+1)
	f.writeComments(e.last, indent+1)
	f.blankOK = false
	f.put(f.tokens[e.last], indent, min(len(e.body), 1))
}

// padding gives the spaces that bring each body in line with those near it. A blank row starts
// a new column, and so does a line that shares its row or has its body on the next.
func (f *formatter) padding(entries []entry) []int {
	padding := make([]int, len(entries))
	widths := make([]int, len(entries))
	for i, e := range entries {
		if i+1 == len(entries) || f.tokens[entries[i+1].first].beginsRow() {
			widths[i] = labelWidth(f.tokens[e.first:e.end])
		}
	}
	for start := 0; start < len(entries); {
		widest, end := widths[start], start+1
		for ; end < len(entries) && !f.followsBlank(entries[end].first); end++ {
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
		f.indent, gap = indent, 2*indent
	}
	if t.kind == figureToken {
		t.text = strings.Join(strings.Fields(t.text), " ")
	}
	f.out.WriteString(strings.Repeat(" ", gap))
	f.out.WriteString(t.text)
	f.blankOK = true
}
