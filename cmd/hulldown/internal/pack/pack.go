// Package pack makes the document that a club's members read: its house rules, what each does to the standard fights,
// a quick-reference sheet and the cards of its units.
//
// All of it comes from the rule files. The interpreter finds the house rules and puts rules into plain words, and
// package render sets the booklet, so what is here is only what goes in it.
package pack

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// A Pack is a club's rules, and the fights that have been weighed under them.
type Pack struct {
	rules    *interpreter.Ruleset
	house    interpreter.House
	balances []Balance
}

// New starts a pack, with no fights.
func New(ctx context.Context, rules *interpreter.Ruleset) (*Pack, error) {
	house, err := rules.House(ctx)
	return &Pack{rules: rules, house: house}, err
}

// Booklet lays the pack out. A chapter with nothing in it is left out.
func (p *Pack) Booklet() render.Booklet {
	title, intro := titled(paragraphsOf(p.house.Doc))
	for _, edition := range p.house.Edition {
		intro = append(intro, "The rules that these build on: "+edition)
	}
	chapters := []render.Chapter{p.balanceChapter(), p.rulesChapter(), p.sheetChapter(), p.cardsChapter()}
	chapters = result.Filter(chapters, func(c render.Chapter) bool { return len(c.Articles) > 0 })
	return render.Booklet{Title: cmp.Or(title, "Our rules"), Intro: intro, Chapters: chapters}
}

// headed puts a heading on the first of some articles, if there are any.
func headed(heading string, articles []render.Article) []render.Article {
	if len(articles) > 0 {
		articles[0].Heading = heading
	}
	return articles
}

var listItem = regexp.MustCompile(`^([-*•]|\d+[.)]|\pL\))\s`)

// paragraphsOf joins the rows of some comments. An empty row parts paragraphs, and an item of a list keeps its own row.
func paragraphsOf(comments ...string) (paragraphs []string) {
	for _, comment := range comments {
		open := false
		for row := range strings.Lines(comment) {
			row = strings.TrimSpace(row)
			last := len(paragraphs) - 1
			switch {
			case row == "":
			case !open:
				paragraphs = append(paragraphs, row)
			case listItem.MatchString(row), isTitleRow(paragraphs[last], row):
				paragraphs[last] += "\n" + row
			default:
				paragraphs[last] += " " + row
			}
			open = row != ""
		}
	}
	return paragraphs
}

// isTitleRow reports whether a row is too short to have run on to the next, which starts afresh.
func isTitleRow(row, next string) bool {
	const longest = 50
	first, _ := utf8.DecodeRuneInString(next)
	return utf8.RuneCountInString(row) <= longest && unicode.IsUpper(first) && !strings.HasSuffix(row, ",")
}

// The ways in which a title may end, the likeliest first. The first group is the title.
var titleEnds = []*regexp.Regexp{
	regexp.MustCompile(`^(.*?(?:\S{3}|[^\pL\s.])[!?]?)(?:[.:]?\n|\.?$|\. +)`),
	regexp.MustCompile(`^(.*?)(?:: +| +[-–—] +)`),
}

// titled takes the first sentence of some paragraphs for a title, if it is short enough.
func titled(paragraphs []string) (title string, rest []string) {
	const longest = 80
	if len(paragraphs) == 0 {
		return "", nil
	}
	for _, end := range titleEnds {
		match := end.FindStringSubmatch(paragraphs[0])
		if match != nil && utf8.RuneCountInString(match[1]) <= longest {
			rest = paragraphs[1:]
			if more := paragraphs[0][len(match[0]):]; more != "" {
				rest = slices.Concat([]string{capital(more)}, rest)
			}
			return strings.TrimSuffix(match[1], "."), rest
		}
	}
	return "", paragraphs
}

// words turns a name from a rule file into words.
func words(name string) string { return strings.ReplaceAll(name, "_", " ") }

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func cell(text string) render.Cell { return render.Cell{Text: text} }

func absent() render.Cell { return render.Cell{Text: "–", Tone: render.Faint} }

func columns(kind render.Kind, headings ...string) []render.Column {
	return result.Map(headings, func(text string) render.Column { return render.Column{Heading: text, Kind: kind} })
}
