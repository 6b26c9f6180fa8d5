package pack

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// sheetChapter is the quick-reference sheet.
func (p *Pack) sheetChapter() render.Chapter {
	chapter := render.Chapter{Title: "Quick reference", Layout: render.Sheet}
	chapter.Notes = []string{"The rules in force. In a table of scores or results, the first row that fits applies, " +
		"and then every modifier that does."}
	if len(p.house.Rules) > 0 {
		chapter.Notes[0] += " Shaded rows come from the house rules."
	}
	reference := p.rules.Reference()
	of := func(kind grammar.Kind) []interpreter.Passage {
		return result.Filter(reference, func(p interpreter.Passage) bool { return p.Kind == kind })
	}
	scores := append(result.Map(of(grammar.Value), p.casesArticle), p.constants(of(grammar.Let))...)
	chapter.Articles = slices.Concat(
		headed("Procedures", result.Map(of(grammar.Sequence), p.stepsArticle)),
		headed("Scores and modifiers", scores),
		headed("Rolls and saves", result.Map(of(grammar.Table), p.casesArticle)),
		headed("Allocating hits", result.Map(of(grammar.Order), p.stepsArticle)),
		headed("Placing teams", result.Map(of(grammar.Placement), p.stepsArticle)),
	)
	return chapter
}

// stepsArticle numbers the lines of a passage, since they go in order. A comment says it best, where there is one.
func (p *Pack) stepsArticle(passage interpreter.Passage) render.Article {
	table := render.Table{Columns: []render.Column{{Kind: render.Figure}, {Kind: render.Label}}}
	for i, clause := range passage.Clauses {
		step := cell(cmp.Or(clause.Doc, capital(clause.Then)))
		// An author's comment may give the reason for a house rule, and not the rule.
		if len(p.rulesBehind(clause.Rule)) > 0 || clause.Doc == "" {
			step = render.Cell{Text: capital(clause.Then), Detail: clause.When}
		}
		table.Rows = append(table.Rows, p.marked(clause, cell(strconv.Itoa(i+1)), step))
	}
	return p.article(passage, table)
}

// casesArticle has a row for each case, and what then.
func (p *Pack) casesArticle(passage interpreter.Passage) render.Article {
	table := render.Table{Columns: columns(render.Label, "", "")}
	for _, clause := range passage.Clauses {
		then := cell(capital(clause.Then))
		if passage.Kind == grammar.Table && len(p.rulesBehind(clause.Rule)) == 0 {
			then.Detail = clause.Doc
		}
		table.Rows = append(table.Rows, p.marked(clause, cell(cmp.Or(clause.When, "Always")), then))
	}
	return p.article(passage, table)
}

func (p *Pack) constants(passages []interpreter.Passage) []render.Article {
	table := render.Table{Columns: columns(render.Label, "", "")}
	for _, passage := range passages {
		name := render.Cell{Text: passage.Title, Detail: passage.Doc}
		table.Rows = append(table.Rows, p.marked(passage.Clauses[0], name, cell(passage.Clauses[0].Then)))
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return []render.Article{{Title: "Fixed values", Tables: []render.Table{table}}}
}

func (p *Pack) article(passage interpreter.Passage, table render.Table) render.Article {
	article := render.Article{Title: passage.Title, Tables: []render.Table{table}}
	if passage.Doc != "" {
		article.Paragraphs = []string{passage.Doc}
	}
	if numbers := p.rulesBehind(passage.Block); len(numbers) > 0 {
		article.Aside = "house " + ruleNumbers(numbers)
	}
	return article
}

// marked shades a row if a house rule has a hand in it.
func (p *Pack) marked(clause interpreter.Clause, row ...render.Cell) []render.Cell {
	numbers := p.rulesBehind(clause.Rule)
	if len(numbers) == 0 {
		return row
	}
	for i := range row {
		row[i].Tone = render.House
	}
	last := &row[len(row)-1]
	last.Detail = strings.TrimSpace(last.Detail + " (" + ruleNumbers(numbers) + ")")
	return row
}

// rulesBehind gives the numbers of the house rules that change a line, any line of a block, or a card.
func (p *Pack) rulesBehind(name string) (numbers []string) {
	changes := func(r interpreter.Revision) bool { return r.Rule == name || strings.HasPrefix(r.Rule, name+".") }
	for i, rule := range p.house.Rules {
		if slices.ContainsFunc(rule.Revisions, changes) || slices.Contains(rule.Units, name) {
			numbers = append(numbers, p.numberOf(i))
		}
	}
	return numbers
}
