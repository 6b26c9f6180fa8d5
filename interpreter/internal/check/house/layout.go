package house

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
)

// This file parts a file's pieces into rules by its comments.

// layOut opens a rule at each piece that has words above it. If the author numbers the rules, only a number opens one.
// With no words at all, a file that is only used is one rule, and in any other each statement is.
func layOut(file *grammar.File, pieces []*piece, isAskedFor bool) []*Rule {
	above := wordsAbove(file, pieces)
	numbered := slices.ContainsFunc(above, func(w words) bool { return isNumbered(w.paragraphs) })
	var rules []*Rule
	var open *Rule
	section := ""
	for i, p := range pieces {
		if p.role == mustering {
			open = nil
			continue
		}
		section = cmp.Or(above[i].heading, section)
		paragraphs := above[i].paragraphs
		opens := len(paragraphs) > 0
		switch {
		case open == nil:
			opens = true
		case numbered && isNumbered(open.Comments):
			opens = isNumbered(paragraphs)
		case len(open.Comments) == 0 && isAskedFor:
			opens = opens || p.statement != pieces[i-1].statement
		}
		if opens {
			open = &Rule{Section: section, Comments: paragraphs}
			rules = append(rules, open)
		}
		open.pieces = append(open.pieces, p)
	}
	return rules
}

// adoptOpening gives the comment that opens a file to the file's one rule or, as a heading, to its several.
// That of the file that was asked for speaks of all the rules, unless its one rule has no other words.
func adoptOpening(file *grammar.File, rules []*Rule, isAskedFor bool) {
	own := slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool { return rule.Span().Source != file.Source })
	switch {
	case file.Doc == "":
	case len(own) == 1 && (!isAskedFor || len(own[0].Comments) == 0):
		own[0].Comments = slices.Insert(own[0].Comments, 0, file.Doc)
	case !isAskedFor:
		for _, rule := range own {
			rule.Section = cmp.Or(rule.Section, file.Doc)
		}
	}
}

// number matches what opens "3. ...", "H3: ..." or "Rule 3 - ...".
var number = regexp.MustCompile(`(?i)^(?:(?:house )?rule +)?#?(\pL{0,2}\d+\pL?)(?:[.):]| +[-–—])\s+`)

func isNumbered(paragraphs []string) bool {
	return len(paragraphs) > 0 && number.MatchString(paragraphs[0])
}

// Number gives the author's own number for the rule, if it has one, and its words without that.
func (r *Rule) Number() (own string, comments []string) {
	comments = slices.Clone(r.Comments)
	if isNumbered(comments) {
		match := number.FindStringSubmatch(comments[0])
		own = match[1]
		comments[0] = comments[0][len(match[0]):]
	}
	return own, comments
}

// words are what stands above a piece.
type words struct {
	heading    string
	paragraphs []string
}

// wordsAbove gives each piece the comments between its statement and the one before. The edits of an `amend`
// that has none may each have their own.
func wordsAbove(file *grammar.File, pieces []*piece) []words {
	above := make([]words, len(pieces))
	var ofStatement words
	for i, p := range pieces {
		if i == 0 || p.statement != pieces[i-1].statement {
			ofStatement = wordsOn(file, p.statement)
			above[i] = ofStatement
		}
		if p.edit != nil && p.edit.Line.Doc != "" && len(ofStatement.paragraphs) == 0 {
			above[i].paragraphs = []string{p.edit.Line.Doc}
		}
	}
	return above
}

func wordsOn(file *grammar.File, statement *grammar.Statement) words {
	w := words{paragraphs: looseComments(file, statement)}
	if doc := withoutRulings(statement.Block.Doc); doc != "" && !isCode(doc) {
		w.paragraphs = append(w.paragraphs, doc)
	}
	hasMore := len(w.paragraphs) > 1 || len(statement.Edits) > 0 && statement.Edits[0].Line.Doc != ""
	if hasMore && w.paragraphs != nil && w.paragraphs[0] != statement.Block.Doc && isHeading(w.paragraphs[0]) {
		w.heading = w.paragraphs[0]
		w.paragraphs = w.paragraphs[1:]
	}
	return w
}

// isHeading reports whether a comment is a few words on one row, and no sentence.
func isHeading(paragraph string) bool {
	const mostWords = 6
	return !strings.ContainsAny(paragraph, "\n.!?") && len(strings.Fields(paragraph)) <= mostWords &&
		!number.MatchString(paragraph)
}

// looseComments gives the paragraphs of comment above a statement that a blank row parts from it.
// It leaves out the one that opens the file, and rules that have been commented out.
func looseComments(file *grammar.File, statement *grammar.Statement) []string {
	gap := grammar.Span{Source: file.Source, End: statement.Span.Start}
	if i := slices.Index(file.Statements, statement); i > 0 {
		gap.Start = file.Statements[i-1].Span.End
	}
	var paragraphs []string
	var rows []string
	isOpening := gap.Start == 0 && file.Doc != ""
	for _, token := range grammar.Scan(gap) {
		if token.Class != grammar.Comment {
			rows = nil
			isOpening = false
			continue
		}
		before := file.Source.Text[:token.Start]
		if strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]) != "" {
			continue // it ends the row of something else
		}
		rows = append(rows, strings.TrimSpace(strings.TrimLeft(token.Text, "/")))
		after := file.Source.Text[token.Start+len(token.Text) : gap.End]
		if strings.Count(after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsSpace))], "\n") < 2 {
			continue
		}
		if paragraph := withoutRulings(strings.Join(rows, "\n")); paragraph != "" && !isOpening && !isCode(paragraph) {
			paragraphs = append(paragraphs, paragraph)
		}
		rows = nil
		isOpening = false
	}
	return paragraphs
}

var ruling = regexp.MustCompile(`[-=*#~_/─]{3,}`)

// withoutRulings takes out the dashes and the like with which people set a comment off.
func withoutRulings(comment string) string {
	return strings.TrimSpace(ruling.ReplaceAllString(comment, ""))
}

// isCode reports whether a comment ends in rules that its author has switched off.
func isCode(comment string) bool {
	for rest := comment; rest != ""; {
		file, faults := grammar.Parse(grammar.NewSource("", rest))
		if faults.Err() == nil && len(file.Statements) > 0 && strings.ContainsAny(rest, "{=") {
			return true
		}
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return false
}
