package workbench

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// A draftQuestion asks for work to be changed, and then read.
type draftQuestion struct {
	work
	// New, if it names rules, puts a fresh fight under them in place of the scenario.
	New   []string `json:"new"`
	Edits []edit   `json:"edits"`
	// Unchecked leaves out the search of the rules for gaps and dead lines, which the results need not wait for.
	Unchecked bool `json:"unchecked"`
}

// A draft is all that the page shows of the work but its results.
type draft struct {
	needs
	Text  string   `json:"text"`  // of the scenario's file
	Names []string `json:"names"` // of the file's scenarios
	// Form holds the chosen scenario, with each scalar as text. If it is left out, NoForm says why.
	Form      any    `json:"form,omitempty"`
	NoForm    string `json:"noForm,omitempty"`
	HousePath string `json:"housePath"` // by which problems and rules name the house rule
	Opening   string `json:"opening"`   // goes above the house rule's text to make its file
	// OtherGame says that the house rule is a whole game, which the fight does not play.
	OtherGame bool      `json:"otherGame,omitempty"`
	Rules     *rulebook `json:"rules,omitempty"`
	Goals     []string  `json:"goals,omitempty"` // what the fight may be played for, the default first
	// Playable says that no problem stops the fight. A gap in the rules need not, nor a fault in another scenario.
	Playable bool      `json:"playable"`
	Problems []problem `json:"problems,omitempty"`
}

func (s *server) draft(ctx context.Context, q draftQuestion) (d draft, err error) {
	if len(q.New) > 0 {
		q.Scenario.Text = s.starter(ctx, q.work, q.New)
	}
	if len(q.Edits) > 0 {
		if q.Scenario.Text, err = edited(q.work, q.Edits); err != nil {
			return d, err
		}
	}
	b := s.read(q.work)
	d = draft{
		Text:      q.Scenario.Text,
		Names:     namesOf(b.parts),
		HousePath: b.house,
		Opening:   b.opening,
		OtherGame: b.isOtherGame,
		needs:     b.needs(s.shelfOf(q.work)),
	}
	var fight *interpreter.Fight
	d.Problems, fight = b.problems(ctx)
	if fight != nil {
		d.Playable = true
		d.Goals = fight.Goals()
	}
	if !q.Unchecked {
		d.Problems = append(d.Problems, b.findings(ctx)...)
	}
	d.Rules = s.rulebookFor(b)
	var f *form
	f, d.NoForm = formOf(b.chosen)
	if f != nil {
		d.Form = valueOf(f.root())
	}
	return d, nil
}

// problems gives what reading the work finds, starting with any that stop the fight. If none does, it gives the fight.
func (b *bench) problems(ctx context.Context) (all []problem, fight *interpreter.Fight) {
	fight, err := b.setUp(ctx)
	all = b.explain(err)
	for i := range all {
		all[i].House = all[i].House || b.before != nil && b.err != nil // the rules loaded without it
	}
	if err == nil {
		all = b.explain(fight.Warnings())
	}
	return append(all, problemsOf(b.aside)...), fight
}

// findings gives what `check` finds in the rules in force. The built-in ones need no checking.
func (b *bench) findings(ctx context.Context) []problem {
	rules := b.inForce()
	if rules == nil || len(rules.sources) == 0 {
		return nil
	}
	return b.explain(slices.DeleteFunc(slices.Clone(rules.check(ctx)), func(d grammar.Diagnostic) bool {
		return d.Severity == grammar.Remark && rules.IsBuiltIn(d.Span.Source)
	}))
}

// A checking holds what an unchecked draft leaves out.
type checking struct {
	Problems []problem `json:"problems,omitempty"`
}

func (s *server) check(ctx context.Context, w work) (checking, error) {
	return checking{s.read(w).findings(ctx)}, nil
}

func edited(w work, edits []edit) (string, error) {
	if len(edits) > mostEdits {
		return "", fmt.Errorf("it has more than %d edits", mostEdits)
	}
	var b bench
	_ = b.readScenario(w) // the edits may be what mends it
	f, _ := formOf(b.chosen)
	if f == nil {
		return "", errors.New("the form cannot edit this scenario")
	}
	return f.rewrite(edits)
}

func namesOf(parts []part) []string {
	names := make([]string, len(parts))
	for i, p := range parts {
		if p.scenario != nil {
			names[i] = p.scenario.Name()
		} else {
			names[i] = fmt.Sprintf("The scenario at line %d", p.span.Position().Line)
		}
	}
	return names
}
