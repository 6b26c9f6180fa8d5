package grammar

import (
	"sort"
	"strings"
)

// commentsBefore gives the comments between a token and the one before it.
func (p *parser) commentsBefore(i int) run {
	from := func(offset int) int {
		return sort.Search(len(p.comments), func(c int) bool { return p.comments[c].start() >= offset })
	}
	if i == len(p.tokens) {
		return p.comments[from(p.tokens.at(i-1).end()):]
	}
	return p.comments[from(p.tokens.at(i-1).end()):from(p.tokens[i].start())]
}

// commentsAbove gives the rows of comment that sit directly on a token.
func (p *parser) commentsAbove(i int) run {
	comments := p.commentsBefore(i)
	first := len(comments)
	for below := p.tokens[i]; first > 0 && below.breaks == 1 && comments[first-1].beginsRow(); first-- {
		below = comments[first-1]
	}
	return comments[first:]
}

// doc gives the comment directly above a sentence, or else the one at its end.
func (p *parser) doc(e sentence) string {
	if above := p.commentsAbove(e.first); len(above) > 0 {
		return prose(above)
	}
	next := e.last + 1
	if p.tokens.at(next).is(",") && !p.tokens[next].beginsRow() {
		next++
	}
	if after := p.commentsBefore(next); len(after) > 0 && !after[0].beginsRow() {
		return prose(after[:1])
	}
	return ""
}

func (p *parser) fileDoc() string {
	opening := p.commentsBefore(0)
	for i := 1; i < len(opening); i++ {
		if opening[i].breaks > 1 {
			return prose(opening[:i])
		}
	}
	if first := p.tokens.at(0); first.breaks == 1 && !first.is("use") {
		return ""
	}
	return prose(opening)
}

func prose(comments run) string {
	rows := make([]string, len(comments))
	for i, comment := range comments {
		rows[i] = strings.TrimPrefix(trimEnd(strings.TrimLeft(comment.text, "/")), " ")
	}
	return strings.Join(rows, "\n")
}

func trimEnd(row string) string { return strings.TrimRightFunc(row, isBlank) }
