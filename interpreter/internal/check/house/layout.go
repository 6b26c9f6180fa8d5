package house

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/grammar"
)

// This file parts a file's pieces into rules by its comments. No comment between its statements is lost,
// but for those of units, which go on their cards.

// layOut opens a rule at each comment, and gives it the pieces below. With no comment at all, a file that is only used
// is one rule, and in any other each statement is.
func layOut(file *grammar.File, pieces []*piece, isAskedFor bool) []*Rule {
	l := &layout{}
	var last *piece
	for _, p := range pieces {
		startsStatement := last == nil || p.statement != last.statement
		if startsStatement {
			l.readAbove(p, commentsAbove(file, p.statement))
		}
		if p.edit != nil && p.role != mustering && !l.statementHasWords {
			l.read(commentOf(p.edit.Line.Doc, p.span))
		}
		switch {
		case p.role == mustering:
			l.open = nil
		case l.open == nil, startsStatement && isAskedFor && l.open.Comments == nil:
			l.start(unitWords(last, p), p.span)
			fallthrough
		default:
			l.open.pieces = append(l.open.pieces, p)
		}
		last = p
	}
	for _, c := range commentsAbove(file, nil) {
		l.read(c)
	}
	return numbered(l.rules)
}

type layout struct {
	rules             []*Rule
	open              *Rule
	section           string
	statementHasWords bool
}

func (l *layout) start(comments []string, at grammar.Span) {
	l.open = &Rule{Section: l.section, Comments: comments, Span: at}
	l.rules = append(l.rules, l.open)
}

// readAbove reads the comments above a statement. The last is the statement's own, unless it is a heading.
func (l *layout) readAbove(first *piece, comments []comment) {
	isOfUnit := func(c comment) bool { return c.touches || isTitle(c.text) }
	for first.role == mustering && len(comments) > 0 && isOfUnit(comments[len(comments)-1]) {
		comments = comments[:len(comments)-1]
	}
	for _, c := range comments {
		l.read(c)
	}
	l.statementHasWords = len(comments) > 0 && !comments[len(comments)-1].isHeading
}

// read starts a rule with a comment, which stays one in words alone if another comes before any piece.
// A title on its own takes the next comment as its text.
func (l *layout) read(c comment) {
	switch {
	case c.text == "":
	case c.isHeading:
		l.section = c.text
		l.open = nil
	case l.open != nil && l.open.pieces == nil && len(l.open.Comments) == 1 && isTitle(l.open.Comments[0]):
		l.open.Comments = append(l.open.Comments, c.text)
	default:
		l.start([]string{c.text}, c.span)
	}
}

// unitWords gives the comment on a new unit to an edit right below it that brings that unit in.
func unitWords(unit, edit *piece) []string {
	if unit == nil || unit.role != mustering || unit.statement.Block.Doc == "" || !edit.names(unit.statement.Block.Key()) {
		return nil
	}
	return []string{unit.statement.Block.Doc}
}

// number matches what opens "3. ...", "(3) ...", "H3: ..." or "Rule 3 - ...". Its groups are the whole number,
// its letters and its count.
var number = regexp.MustCompile(`(?i)^(?:(?:house )?rule +)?[#(]?` +
	`((\pL{0,2})(\d+)(?:\.\d+|\pL)?)` + `(?:[.):]\s*|\s+(?:[-–—]\s+)?)`)

// numbered takes the authors' own numbers off their rules, if those count up by one: "M10:" alone is no number.
// A comment with no number then goes on with the rule above.
func numbered(rules []*Rule) []*Rule {
	matches := map[*Rule][]string{}
	var last []string
	for _, rule := range rules {
		var match []string
		if rule.Comments != nil {
			match = number.FindStringSubmatch(rule.Comments[0])
		}
		if match != nil && (last == nil && match[3] == "1" || last != nil && follows(match, last)) {
			matches[rule] = match
			last = match
		}
	}
	if len(matches) < min(len(rules), 2) {
		return rules
	}
	var kept []*Rule
	for _, rule := range rules {
		if match := matches[rule]; match != nil {
			rule.Number = match[1]
			rule.Comments[0] = rule.Comments[0][len(match[0]):]
		}
		kept = append(kept, rule)
		if above := len(kept) - 2; above >= 0 && kept[above].Number != "" && goesOn(kept[above], rule) {
			kept = joined(kept, above, above+1)
		}
	}
	return kept
}

func follows(match, last []string) bool {
	count, _ := strconv.Atoi(match[3]) // too many digits follow nothing
	before, _ := strconv.Atoi(last[3])
	return match[2] == last[2] && count >= before && match[1] != last[1] && count <= before+2
}

// goesOn reports whether what seemed a rule is more of the numbered one above it.
func goesOn(above, rule *Rule) bool {
	looksNumbered := rule.Comments != nil && number.MatchString(rule.Comments[0])
	return rule.Number == "" && !looksNumbered && rule.Section == above.Section
}

// adoptOpening gives the comment that opens a file to the file's one rule or, as a heading, to its several.
// That of the file that was asked for speaks of all the rules, unless its one rule has no other words.
func adoptOpening(file *grammar.File, rules []*Rule, isAskedFor bool) {
	own := slices.DeleteFunc(slices.Clone(rules), func(rule *Rule) bool { return rule.Span.Source != file.Source })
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
