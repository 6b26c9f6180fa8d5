package workbench

import (
	"slices"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/interpreter"
)

// A question is an [interpreter.Question], as the page shows it.
type question struct {
	Kind    interpreter.QuestionKind `json:"kind"`
	Text    string                   `json:"text"`
	Side    string                   `json:"side,omitempty"`
	Rule    string                   `json:"rule"`
	Dice    []string                 `json:"dice,omitempty"`
	Faces   []string                 `json:"faces,omitempty"`
	Options []questionOption         `json:"options,omitempty"`
	Best    int                      `json:"best"`
	Hits    []hit                    `json:"hits,omitempty"`
	Targets []target                 `json:"targets,omitempty"`
}

type questionOption struct {
	Text   string `json:"text"`
	Answer string `json:"answer"`
	Worth  string `json:"worth,omitempty"`
	// Takers has the number of each hit's target, from 1. Joined by spaces, they are an answer too.
	Takers []int `json:"takers,omitempty"`
}

type hit struct {
	By    string   `json:"by"`
	Group string   `json:"group"`
	Reach []string `json:"reach"`
}

type target struct {
	Name  string `json:"name"`
	State string `json:"state,omitempty"`
}

func questionOf(r *interpreter.Ruling) *question {
	asked := r.Question
	if asked == nil {
		return nil
	}
	q := &question{
		Kind: asked.Kind, Text: asked.Text, Side: asked.Side, Rule: asked.Rule,
		Dice: asked.Dice, Faces: asked.Faces, Best: asked.Best,
	}
	for _, option := range asked.Options {
		own := questionOption{Text: option.Text, Answer: option.Answer, Takers: takersOf(asked, option.Allocation)}
		if option.Worth != nil && r.Outlook != nil {
			own.Worth = render.Worth(r.Outlook, *option.Worth).Text
		}
		q.Options = append(q.Options, own)
	}
	for _, h := range asked.Hits {
		q.Hits = append(q.Hits, hit{h.By, h.Group, h.Reach})
	}
	for _, t := range asked.Targets {
		q.Targets = append(q.Targets, target(t))
	}
	return q
}

// takersOf gives the number of the target to which an allocation gives each hit, from 1.
func takersOf(q *interpreter.Question, allocation interpreter.Allocation) []int {
	takers := make([]int, len(q.Hits))
	for i, target := range q.Targets {
		left := slices.Clone(allocation[target.Name])
		for j, h := range q.Hits {
			if at := slices.Index(left, h.By); at >= 0 && takers[j] == 0 {
				takers[j] = i + 1
				left = slices.Delete(left, at, at+1)
			}
		}
	}
	return takers
}
