package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/interpreter"
)

// A Force is the ready-made platoons among the values of one --vary.
type Force struct {
	Army     *interpreter.Army // nil unless they are just those of one army
	Platoons []Platoon
}

// A Platoon stands for those of a force that are alike.
type Platoon struct {
	Title  string // its printed name or, if that would not tell it from the others, its name in the rules
	Points float64
	Count  int
	name   string
	value  string // as --vary gives it
}

// WithArmies puts its platoons in the place of each army that some options give to a side or an entry.
// It also notes which keys take only ready-made platoons, as those of a [Matchup] do.
func WithArmies(options []Option, rules *interpreter.Ruleset) ([]Option, error) {
	if len(options[0]) == 0 {
		return options, nil
	}
	vocabulary := rules.Vocabulary()
	all := []Option{nil}
	for i, first := range options[0] {
		valueOf := func(o Option) string { return o[i].Value }
		values := Map(GroupBy(options, valueOf), func(alike []Option) string { return valueOf(alike[0]) })
		var force *Force
		if takesUnits(first.Key, vocabulary) {
			values, force = muster(values, vocabulary)
		}
		if len(values) > mostVaried {
			return nil, fmt.Errorf("--vary %s: with the platoons of its armies, it has more than %d values",
				first.Key, mostVaried)
		}
		all = withEach(all, Map(values, func(value string) Setting { return Setting{first.Key, value, force} }))
	}
	return all, nil
}

// takesUnits tells a side or an entry from the other keys whose values are words, which may be an army's name too.
func takesUnits(key string, v interpreter.Vocabulary) bool {
	if dot := strings.LastIndex(key, "."); dot >= 0 {
		return sameName(key[dot+1:], "profile")
	}
	others := Map(v.Facts, func(a interpreter.Attribute) string { return a.Name })
	others = append(others, "name", "play", "tactics", "goal")
	return !slices.ContainsFunc(others, func(other string) bool { return sameName(other, key) })
}

// muster spells out the armies among some values. The force is nil unless every value is then a platoon.
func muster(typed []string, v interpreter.Vocabulary) (values []string, force *Force) {
	force = &Force{}
	enlist := func(value string, count int) {
		roster := named(v.Platoons, value, func(r interpreter.Roster) string { return r.Name })
		if roster == nil {
			values = append(values, value)
			return
		}
		if at := slices.IndexFunc(force.Platoons, func(p Platoon) bool { return p.name == roster.Name }); at >= 0 {
			force.Platoons[at].Count += count
			return
		}
		values = append(values, value)
		title := cmp.Or(roster.Title, roster.Name)
		force.Platoons = append(force.Platoons, Platoon{title, float64(roster.Points), count, roster.Name, value})
	}
	for _, value := range typed {
		army := armyOf(value, v)
		if army == nil {
			enlist(value, 1)
			continue
		}
		if len(typed) == 1 {
			force.Army = army
		}
		for _, contingent := range army.Platoons {
			enlist(contingent.Platoon, contingent.Count)
		}
	}
	if len(force.Platoons) < len(values) {
		return values, nil
	}
	force.tellApart()
	return values, force
}

// armyOf finds the army that a value names. A unit of the same name comes first, as it does in a scenario.
func armyOf(value string, v interpreter.Vocabulary) *interpreter.Army {
	if named(v.Platoons, value, func(r interpreter.Roster) string { return r.Name }) != nil ||
		named(v.Profiles, value, func(p interpreter.Profile) string { return p.Name }) != nil {
		return nil
	}
	return named(v.Armies, value, func(a interpreter.Army) string { return a.Name })
}

// named finds the item with a name as it is typed, or else one whose name is only spelt otherwise.
func named[T any](items []T, name string, nameOf func(T) string) *T {
	at := slices.IndexFunc(items, func(item T) bool { return nameOf(item) == name })
	if at < 0 {
		at = slices.IndexFunc(items, func(item T) bool { return sameName(nameOf(item), name) })
	}
	if at < 0 {
		return nil
	}
	return &items[at]
}

// tellApart gives up the printed names that read alike.
func (f *Force) tellApart() {
	printed := slices.Clone(f.Platoons)
	for i, p := range printed {
		readsAlike := func(other Platoon) bool { return other.name != p.name && sameName(other.Title, p.Title) }
		if slices.ContainsFunc(printed, readsAlike) {
			f.Platoons[i].Title = p.name
		}
	}
}

func (f *Force) indexOf(value string) int {
	return slices.IndexFunc(f.Platoons, func(p Platoon) bool { return p.value == value })
}
