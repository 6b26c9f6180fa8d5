package workbench

import (
	"context"
	"errors"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/answer"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/report"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/sheet"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/vary"
	"github.com/hulldown/hulldown/interpreter"
)

type optionsQuestion struct {
	work
	Vary []string `json:"vary"` // each as --vary takes it
}

// A comparison holds the tables that `odds --vary` prints, under the rules in force.
type comparison struct {
	Alerts   []string  `json:"alerts,omitempty"`
	Notes    []string  `json:"notes,omitempty"`
	Tables   []table   `json:"tables,omitempty"`
	Problems []problem `json:"problems,omitempty"`
}

type table struct {
	Title   string    `json:"title"`
	Summary string    `json:"summary,omitempty"`
	Caption string    `json:"caption,omitempty"`
	Columns []heading `json:"columns"`
	Rows    [][]cell  `json:"rows"`
}

type heading struct {
	Heading string     `json:"heading"`
	Kind    sheet.Kind `json:"kind"`
}

type cell struct {
	Text  string  `json:"text"`
	Share float64 `json:"share,omitempty"` // the length of a bar, or the strength of a figure's shading
}

func (s *server) options(ctx context.Context, q optionsQuestion) (comparison, error) {
	if len(q.Vary) == 0 {
		return comparison{}, errors.New("it varies nothing")
	}
	b := s.read(q.work)
	options, err := vary.Options(q.Vary, nil)
	if err = errors.Join(b.err, err); err != nil {
		return comparison{Problems: withoutFlag(problemsOf(err))}, nil
	}
	rules := b.scenario.Rules()
	if b.after != nil {
		rules = append(rules, b.house)
	}
	var store answer.Store
	sweep, warnings, err := vary.Run(ctx, b.inForce().Ruleset, b.scenario, options, func(fight *interpreter.Fight) (report.Result, error) {
		result, err := store.Odds(ctx, fight, interpreter.Options{})
		result.Rules = rules
		return result, err
	})
	if err != nil {
		return comparison{Problems: withoutFlag(problemsOf(err))}, nil
	}
	page := sweep.Page()
	c := comparison{Alerts: page.Alerts, Notes: page.Notes, Problems: withoutFlag(problemsOf(warnings))}
	for _, t := range page.Tables {
		c.Tables = append(c.Tables, tableOf(t))
	}
	return c, nil
}

// withoutFlag words problems for the page, which has no --vary.
func withoutFlag(problems []problem) []problem {
	words := strings.NewReplacer("--vary ", "", "--set or --vary", "comparison")
	for i, p := range problems {
		if problems[i].Message = words.Replace(p.Message); p.File == "--vary" {
			problems[i].place = place{}
		}
	}
	return problems
}

func tableOf(from sheet.Table) table {
	t := table{Title: from.Title, Summary: from.Summary, Caption: from.Caption, Columns: []heading{}, Rows: make([][]cell, len(from.Rows))}
	for _, c := range from.Columns {
		t.Columns = append(t.Columns, heading{c.Heading, c.Kind})
	}
	for i, cells := range from.Rows {
		for _, c := range cells {
			t.Rows[i] = append(t.Rows[i], cell{c.Text, c.Share})
		}
	}
	return t
}
