package workbench

import (
	"context"
	"errors"
	"fmt"
)

// A draftQuestion asks for work to be changed, and then read.
type draftQuestion struct {
	work
	// New, if it names rules, puts a fight made from their profiles in place of the scenario.
	New   []string `json:"new"`
	Edits []edit   `json:"edits"`
}

// A draft is all that the page shows of the work but its results.
type draft struct {
	Text  string   `json:"text"`  // of the scenario's file
	Names []string `json:"names"` // of the file's scenarios
	// Form holds the chosen scenario, with each scalar as text. If it is left out, NoForm says why.
	Form      any       `json:"form,omitempty"`
	NoForm    string    `json:"noForm,omitempty"`
	HousePath string    `json:"housePath"` // by which problems and rules name the house rule
	Opening   string    `json:"opening"`   // goes above the house rule's text to make its file
	Rules     *rulebook `json:"rules,omitempty"`
	// Playable says that no problem stops the fight. A gap in the rules need not, nor a fault in another scenario.
	Playable bool      `json:"playable"`
	Problems []problem `json:"problems,omitempty"`
}

func (s *server) draft(ctx context.Context, q draftQuestion) (d draft, err error) {
	if len(q.New) > 0 {
		q.Scenario.Text = s.starter(ctx, q.scenarioPath(), q.New)
	}
	if len(q.Edits) > 0 {
		if q.Scenario.Text, err = edited(q.work, q.Edits); err != nil {
			return d, err
		}
	}
	b := s.read(q.work)
	d = draft{Text: q.Scenario.Text, Names: namesOf(b.parts), HousePath: b.house, Opening: b.opening}
	d.Problems, d.Playable = b.problems(ctx)
	if rules := b.inForce(); rules != nil {
		d.Rules = rulebookOf(rules)
	}
	var f *form
	if f, d.NoForm = formOf(b.chosen); f != nil {
		d.Form = valueOf(f.root())
		for i, p := range d.Problems {
			d.Problems[i].Path = f.pathTo(p.place)
		}
	}
	return d, nil
}

// problems gives what `check` would find in the work, starting with any that stop the fight.
func (b *bench) problems(ctx context.Context) (all []problem, playable bool) {
	fight, err := b.setUp(ctx)
	all = problemsOf(err)
	stopping := len(all)
	if err == nil {
		all = problemsOf(fight.Warnings())
	}
	if rules := b.inForce(); rules != nil {
		findings, _ := rules.Check(ctx) // it fails only when nobody waits for it any more
		all = append(all, problemsOf(findings)...)
	}
	brokeTheRules := b.before != nil && b.err != nil
	for i, p := range all {
		all[i].House = p.mentions(b.house) && p.File != b.chosen.span.Position().File || brokeTheRules && i < stopping
	}
	return append(all, problemsOf(b.aside)...), err == nil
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
