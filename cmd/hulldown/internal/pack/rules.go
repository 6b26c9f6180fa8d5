package pack

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// rulesChapter has each house rule in its author's words, with what it changes and what that does.
func (p *Pack) rulesChapter() render.Chapter {
	chapter := render.Chapter{Title: "House rules", Layout: render.Prose}
	if len(p.balances) > 0 && len(p.house.Rules) > 1 {
		chapter.Notes = []string{"“On its own” adds a rule to the plain game, and “with the rest” to all the other rules."}
	}
	section := ""
	for i, rule := range p.house.Rules {
		title, paragraphs := titled(paragraphsOf(rule.Comments...))
		if title == "" && len(rule.Revisions) > 0 {
			title = rule.Revisions[len(rule.Revisions)-1].Title
		}
		article := render.Article{Title: strings.TrimSpace(p.numberOf(i) + ". " + title), Paragraphs: paragraphs}
		if rule.Section != section {
			section = rule.Section
			heading, _ := titled(paragraphsOf(section))
			article.Heading = cmp.Or(heading, "More rules")
		}
		article.Tables = []render.Table{revisionsTable(rule)}
		if len(p.balances) > 0 && len(rule.Revisions) > 0 {
			article.Tables = append(article.Tables, p.effectsTable(i))
		}
		chapter.Articles = append(chapter.Articles, article)
	}
	return chapter
}

// numberOf gives the author's number for a rule, if every rule has one of its own, and otherwise its place.
func (p *Pack) numberOf(index int) string {
	numbers := result.Map(p.house.Rules, func(rule interpreter.HouseRule) string { return rule.Number })
	if slices.Contains(numbers, "") || len(slices.Compact(slices.Sorted(slices.Values(numbers)))) < len(numbers) {
		return strconv.Itoa(index + 1)
	}
	return numbers[index]
}

func revisionsTable(rule interpreter.HouseRule) render.Table {
	table := render.Table{Columns: columns(render.Label, "What changes", "Was", "Now")}
	said := append([]string{rule.Section}, rule.Comments...)
	for _, r := range rule.Revisions {
		what := render.Cell{Text: r.Title, Detail: r.When}
		was := cmp.Or(cell(capital(r.Was)), absent())
		now := cmp.Or(cell(capital(r.Now)), cell("No longer applies"))
		if !slices.ContainsFunc(said, func(comment string) bool { return isPartOf(comment, r.Doc) }) {
			now.Detail = r.Doc
			said = append(said, r.Doc)
		}
		table.Rows = append(table.Rows, []render.Cell{what, was, now})
	}
	if len(table.Rows) == 0 {
		table.Notes = []string{"It changes nothing that the odds take into account."}
	}
	return table
}

// isPartOf reports whether some words are in a comment, however the rows of each are broken.
func isPartOf(words, comment string) bool {
	words = strings.Join(strings.Fields(words), " ")
	return words != "" && strings.Contains(strings.Join(strings.Fields(comment), " "), words)
}
