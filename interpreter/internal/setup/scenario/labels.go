package scenario

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A label is what an entry or a ready-made platoon is called.
type label struct {
	name   grammar.Name
	side   string
	typed  bool   // the scenario gave the name, so it is never changed
	stem   string // the name before it was told apart from others
	group  string // the name that the scenario gave to its ready-made platoon, if it gave one
	former string // the name of the entry that it was made from, or whose place it took
}

var adjectives = map[string]string{attackers: "attacking", defenders: "defending"}

func (l *label) bySide(name string) string { return adjectives[l.side] + "_" + name }

// answersTo reports whether an assignment may use a folded name for it.
func (l *label) answersTo(key string) bool {
	return key != "" && (key == program.Fold(l.name.Text) || key == program.Fold(l.former) ||
		!l.typed && key == program.Fold(l.bySide(l.stem)))
}

func labelsOf(entries []*entry) []*label {
	labels := make([]*label, len(entries))
	for i, e := range entries {
		labels[i] = &e.label
	}
	return labels
}

// nameApart lengthens each name that was not typed and is shared, with another or with one that is settled:
// by its platoon, then by its side, and last by a letter. A step is taken only where it is still needed.
func nameApart(labels, settled []*label) {
	for _, l := range labels {
		l.name.Text = l.stem
	}
	for _, step := range []func(l *label, others namesakes) string{byGroup, bySide, byLetter} {
		sharing := map[string]namesakes{}
		for _, l := range slices.Concat(settled, labels) {
			n := sharing[program.Fold(l.name.Text)]
			n.all++
			n.attacking = n.attacking || l.side == attackers
			n.defending = n.defending || l.side == defenders
			sharing[program.Fold(l.name.Text)] = n
		}
		for _, l := range labels {
			if key := program.Fold(l.name.Text); key != "" && !l.typed && sharing[key].all > 1 {
				n := sharing[key]
				l.name.Text = step(l, n)
				n.renamed++
				sharing[key] = n
			}
		}
	}
}

// namesakes describes the labels that share a name.
type namesakes struct {
	all, renamed         int
	attacking, defending bool
}

func byGroup(l *label, _ namesakes) string {
	if l.group == "" {
		return l.name.Text
	}
	return l.group + "_" + l.name.Text
}

func bySide(l *label, others namesakes) string {
	if others.attacking && others.defending {
		return l.bySide(l.name.Text)
	}
	return l.name.Text
}

// byLetter uses letters as a spreadsheet's columns do, since numbers are for the teams of an entry.
func byLetter(l *label, others namesakes) string {
	const alphabet = 26
	letters := ""
	for n := others.renamed + 1; n > 0; n = (n - 1) / alphabet {
		letters = string(rune('a'+(n-1)%alphabet)) + letters
	}
	return l.name.Text + "_" + letters
}

// checkTeamNames keeps the names of entries apart as well as those of teams, since an assignment may use either.
func (b *binder) checkTeamNames() {
	taken := map[string]*entry{}
	reported := map[*entry]bool{}
	for _, m := range b.members {
		for _, name := range []string{m.entry.name.Text, m.name} {
			switch first := taken[program.Fold(name)]; {
			case m.entry.name.Text == "" || reported[m.entry]:
			case first == nil:
				taken[program.Fold(name)] = m.entry
			case first != m.entry:
				reported[m.entry] = true
				b.add(repeatedTeam.at(m.entry.name.Span, name).WithNote(first.name.Span, "the other is here"))
			}
		}
	}
}
