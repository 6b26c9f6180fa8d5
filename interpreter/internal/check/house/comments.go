package house

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
)

// A comment is some rows of comment with no blank row between them.
type comment struct {
	text string
	span grammar.Span
	// isHeading says that it is a few words in capitals, or set off by dashes or the like.
	isHeading bool
	touches   bool // no blank row parts it from the statement below
}

var ruling = regexp.MustCompile(`[-=*#~_/─]{3,}`)

func commentOf(text string, at grammar.Span) comment {
	c := comment{text: withoutCode(strings.TrimSpace(ruling.ReplaceAllString(text, ""))), span: at}
	isSetOff := ruling.MatchString(text) || text == strings.ToUpper(text) && text != strings.ToLower(text)
	c.isHeading = isSetOff && isTitle(c.text) && !number.MatchString(c.text)
	return c
}

// isTitle reports whether a comment is a few words on one row, and no sentence.
func isTitle(text string) bool {
	const mostWords = 6
	text = number.ReplaceAllString(text, "")
	return !strings.ContainsAny(text, "\n.!?") && len(strings.Fields(text)) <= mostWords
}

// withoutCode takes off the end of a comment any rules that its author has switched off.
func withoutCode(text string) string {
	for rest := text; rest != ""; {
		file, faults := grammar.Parse(grammar.NewSource("", rest))
		if faults.Err() == nil && len(file.Statements) > 0 {
			return strings.TrimSpace(strings.TrimSuffix(text, rest))
		}
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return text
}

// commentsAbove gives those between a statement and the one before, or for no statement those that end the file.
// It leaves out the one that opens the file, those on a `use`, and words that stand apart over rules that are switched
// off. A comment at the end of the statement's row stands in for one above it.
func commentsAbove(file *grammar.File, statement *grammar.Statement) []comment {
	text := file.Source.Text
	gap := grammar.Span{Source: file.Source, End: len(text)}
	index := len(file.Statements)
	if statement != nil {
		gap.End = statement.Span.Start
		index = slices.Index(file.Statements, statement)
	}
	if index > 0 {
		gap.Start = file.Statements[index-1].Span.End
	}
	var comments []comment
	var rows []string
	isOpening := gap.Start == 0 && file.Doc != ""
	for _, token := range grammar.Scan(gap) {
		before := text[:token.Start]
		if token.Class != grammar.Comment || strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]) != "" {
			rows = nil
			isOpening = false
			continue
		}
		rows = append(rows, strings.TrimSpace(strings.TrimLeft(token.Text, "/")))
		after := text[token.Start+len(token.Text) : gap.End]
		rest := strings.TrimLeftFunc(after, unicode.IsSpace)
		isParted := strings.Count(after[:len(after)-len(rest)], "\n") > 1 || rest == "" && statement == nil
		if !isParted && rest != "" {
			continue
		}
		written := strings.Join(rows, "\n")
		c := commentOf(written, grammar.Span{Source: file.Source, Start: token.Start, End: token.Start})
		c.touches = !isParted
		if c.text != "" && !isOpening && (c.touches || withoutCode(written) == written) {
			comments = append(comments, c)
		}
		rows = nil
		isOpening = false
	}
	hasOwn := len(comments) > 0 && comments[len(comments)-1].touches
	if statement != nil && !hasOwn {
		if c := commentOf(statement.Block.Doc, statement.Span); c.text != "" {
			c.touches = true
			comments = append(comments, c)
		}
	}
	return comments
}
