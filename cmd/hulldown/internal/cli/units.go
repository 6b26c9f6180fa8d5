package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// A unitCard is a profile, a platoon, an army or a part of one, with all that it inherits written out.
type unitCard struct {
	Kind     string            `json:"kind,omitempty"`
	Name     string            `json:"name"`
	Doc      string            `json:"doc,omitempty"`
	Title    string            `json:"title,omitempty"`
	Nation   string            `json:"nation,omitempty"`
	UnitKind string            `json:"unit_kind,omitempty"`
	Points   int               `json:"points,omitempty"`
	Limit    int               `json:"limit,omitempty"`
	Profile  string            `json:"profile,omitempty"`
	Count    *int              `json:"count,omitempty"`
	Carrier  string            `json:"carrier,omitempty"`
	Ratings  map[string]string `json:"ratings"`
	Weapons  []unitCard        `json:"weapons,omitempty"`
	Teams    []unitCard        `json:"teams,omitempty"`
	Platoons []contingent      `json:"platoons,omitempty"`

	card interpreter.Profile // with its ratings in order
}

type contingent struct {
	Platoon string `json:"platoon"`
	Count   int    `json:"count"`
}

func cardOf(card interpreter.Card, weapons ...interpreter.Card) unitCard {
	unit := unitCard{
		Name: card.Name, Doc: card.Doc, Title: card.Title, Nation: card.Nation, UnitKind: card.Kind,
		Ratings: map[string]string{}, card: interpreter.Profile{Card: card, Weapons: weapons},
	}
	for _, setting := range card.Settings {
		unit.Ratings[setting.Attribute] = setting.Value
	}
	for _, weapon := range weapons {
		unit.Weapons = append(unit.Weapons, cardOf(weapon))
	}
	return unit
}

func unitsOf(v interpreter.Vocabulary) []unitCard {
	var units []unitCard
	for _, profile := range v.Profiles {
		unit := cardOf(profile.Card, profile.Weapons...)
		unit.Kind = string(grammar.Profile)
		units = append(units, unit)
	}
	for _, platoon := range v.Platoons {
		unit := cardOf(platoon.Card)
		unit.Kind = string(grammar.Platoon)
		unit.Points = platoon.Points
		for _, member := range platoon.Members {
			teams := cardOf(member.Card, member.Weapons...)
			teams.Profile = member.Base
			teams.Count = &member.Count
			teams.Carrier = member.Carrier
			unit.Teams = append(unit.Teams, teams)
		}
		units = append(units, unit)
	}
	for _, army := range v.Armies {
		unit := cardOf(army.Card)
		unit.Kind = string(grammar.Army)
		unit.Points = army.Points
		unit.Limit = army.Limit
		for _, platoons := range army.Platoons {
			unit.Platoons = append(unit.Platoons, contingent(platoons))
		}
		units = append(units, unit)
	}
	return units
}

// units lists the profiles, platoons and armies or, with --block, one of them and those that it is made of.
func (c *showCommand) units(e *env, ruleset *interpreter.Ruleset) error {
	all := unitsOf(ruleset.Vocabulary())
	chosen, err := chooseUnits(all, c.Block)
	if err != nil {
		return err
	}
	if c.Format == "json" {
		for _, unit := range chosen {
			if err := e.printJSON(unit); err != nil {
				return err
			}
		}
		return nil
	}
	table := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	if len(chosen) == 0 {
		fmt.Fprintln(table, "These rules have no profiles.")
	}
	for i, unit := range chosen {
		if i > 0 {
			fmt.Fprintln(table)
		}
		doc, _, _ := strings.Cut(unit.Doc, "\n")
		fmt.Fprintln(table, strings.TrimSuffix(unit.Kind+" "+unit.Name+": "+terminal.Printable(doc), ": "))
		if labels := unit.labels(); labels != "" {
			fmt.Fprintf(table, "  %s\n", terminal.Printable(labels))
		}
		if ratings := unit.ratings(); ratings != "" {
			fmt.Fprintf(table, "  %s\n", ratings)
		}
		for _, weapon := range unit.Weapons {
			fmt.Fprintf(table, "  %s:\t%s\n", weapon.Name, cmp.Or(weapon.ratings(), "no ratings"))
		}
		for _, teams := range unit.Teams {
			fmt.Fprintf(table, "  %s:\t%s\n", teams.Name, teams.asTeams(unitNamed(all, teams.Profile)))
		}
		unit.writePlatoons(table, all)
	}
	return table.Flush()
}

// labels writes those that the unit has, as in "M4 Sherman, American, tank".
func (u unitCard) labels() string {
	given := slices.DeleteFunc([]string{u.Title, u.Nation, u.UnitKind}, func(label string) bool { return label == "" })
	return strings.Join(given, ", ")
}

// writePlatoons lists those of an army, with their prices if it has any.
func (u unitCard) writePlatoons(table io.Writer, all []unitCard) {
	for _, platoons := range u.Platoons {
		fmt.Fprintf(table, "  %d %s", platoons.Count, platoons.Platoon)
		if price := unitNamed(all, platoons.Platoon).Points; price > 0 {
			fmt.Fprintf(table, "\t%3d", platoons.Count*price)
		} else if u.Points > 0 {
			fmt.Fprint(table, "\tno price")
		}
		fmt.Fprintln(table)
	}
	if u.Platoons != nil && u.Limit > 0 {
		fmt.Fprintf(table, "  total\t%3d of %d points\n", u.Points, u.Limit)
	} else if u.Platoons != nil && u.Points > 0 {
		fmt.Fprintf(table, "  total\t%3d points\n", u.Points)
	}
}

func unitNamed(units []unitCard, name string) unitCard {
	if i := slices.IndexFunc(units, func(unit unitCard) bool { return unit.Name == name }); i >= 0 {
		return units[i]
	}
	return unitCard{}
}

func chooseUnits(all []unitCard, name string) ([]unitCard, error) {
	if name == "" {
		return all, nil
	}
	chosen := []unitCard{unitNamed(all, name)}
	if chosen[0].Name == "" {
		var names []string
		for _, unit := range all {
			names = append(names, unit.Name)
		}
		unknown := grammar.Errorf(grammar.Span{}, "unknown-name", "there is no profile, platoon or army called `%s`", name)
		return nil, grammar.Diagnostics{unknown.Suggesting(name, names)}
	}
	for _, platoons := range chosen[0].Platoons {
		chosen = append(chosen, unitNamed(all, platoons.Platoon))
	}
	for _, teams := range chosen[0].Teams {
		if unitNamed(chosen, teams.Profile).Name == "" {
			chosen = append(chosen, unitNamed(all, teams.Profile))
		}
	}
	return chosen, nil
}

func (u unitCard) ratings() string {
	return strings.Join(result.Map(u.card.Settings, result.Rating), ", ")
}

// asTeams writes a line of a platoon: how many of what, and how they differ from their profile.
func (u unitCard) asTeams(profile unitCard) string {
	text := fmt.Sprintf("%d %s", *u.Count, u.Profile)
	if u.Carrier != "" {
		text += " in " + u.Carrier
	}
	return strings.TrimSuffix(text+", with "+strings.Join(result.Extras(u.card, profile.card), ", "), ", with ")
}
