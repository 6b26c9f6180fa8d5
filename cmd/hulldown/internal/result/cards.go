package result

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/interpreter"
)

// Rating writes one setting of a card. A flag that is set is just its name.
func Rating(s interpreter.Setting) string {
	return strings.TrimSuffix(s.Attribute+" "+s.Value, " true")
}

// Extras says how the teams of a platoon differ from the profile that they build on.
func Extras(teams, profile interpreter.Profile) []string {
	extras := ratingsBeyond(teams.Card, profile.Card)
	for _, weapon := range teams.Weapons {
		if ratings := ratingsBeyond(weapon, weaponNamed(profile, weapon.Name)); len(ratings) > 0 {
			extras = append(extras, fmt.Sprintf("%s (%s)", weapon.Name, strings.Join(ratings, ", ")))
		}
	}
	for _, weapon := range profile.Weapons {
		if weaponNamed(teams, weapon.Name).Name == "" {
			extras = append(extras, "no "+weapon.Name)
		}
	}
	return extras
}

func ratingsBeyond(card, base interpreter.Card) []string {
	isOwn := func(s interpreter.Setting) bool { return !slices.Contains(base.Settings, s) }
	return Map(Filter(card.Settings, isOwn), Rating)
}

func weaponNamed(profile interpreter.Profile, name string) interpreter.Card {
	for _, weapon := range profile.Weapons {
		if weapon.Name == name {
			return weapon
		}
	}
	return interpreter.Card{}
}
