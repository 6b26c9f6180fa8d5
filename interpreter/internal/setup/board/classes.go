package board

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// findClasses gives each source its class. Two platoons' machine-guns are then one pool of hits and not two.
func (b *Board) findClasses() {
	b.shooters = program.ShooterUse{Identity: true}
	if b.Looped {
		b.shooters = program.UseOfShooters(b.Play, b.Tallies)
	}
	toldApart := b.shooters.Identity || b.shooters.Measured && b.Positioned
	var firsts []int
	for i := range b.Sources {
		source := &b.Sources[i]
		source.Class = i
		if source.Like != i {
			source.Class = b.Sources[source.Like].Class
			continue
		}
		if toldApart {
			continue
		}
		known := slices.IndexFunc(firsts, func(first int) bool { return b.areOfOneClass(&b.Sources[first], source) })
		if known >= 0 {
			source.Class = firsts[known]
		} else {
			firsts = append(firsts, i)
		}
	}
}

func (b *Board) areOfOneClass(x, y *Source) bool {
	first := b.Teams[x.Team].Range
	second := b.Teams[y.Team].Range
	if x.Attacker != y.Attacker || (x.Weapon == program.None) != (y.Weapon == program.None) ||
		first.Set != second.Set || first.Value != second.Value ||
		b.shooters.AllWeapons && len(b.WeaponsOf[x.Team]) != len(b.WeaponsOf[y.Team]) {
		return false
	}
	same := true
	b.pairRatings(x, y, func(attribute *program.Attribute, own, other program.Value) {
		one := b.Rating(attribute, own)
		two := b.Rating(attribute, other)
		sameGiven := one.Given == two.Given || !slices.Contains(b.shooters.Given, attribute)
		same = same && sameGiven && one.Status == two.Status && one.Value == two.Value
	})
	return same
}

// pairRatings visits each rating that a rule may ask of a hit's source, with its owner in each of two sources.
func (b *Board) pairRatings(x, y *Source, visit func(attribute *program.Attribute, own, other program.Value)) {
	for _, attribute := range b.shooters.Ratings {
		if attribute.Owner == program.Team {
			visit(attribute, x.Team, y.Team)
			continue
		}
		if x.Weapon != program.None {
			visit(attribute, x.Weapon, y.Weapon)
		}
		if b.shooters.AllWeapons {
			for i, weapon := range b.WeaponsOf[x.Team] {
				visit(attribute, weapon, b.WeaponsOf[y.Team][i])
			}
		}
	}
}

// ShareConsulted takes whatever a rule consulted of the first source of a class to have been asked of them all.
func (b *Board) ShareConsulted(consulted []bool) {
	for i := range b.Sources {
		source := &b.Sources[i]
		if source.Class == source.Like {
			continue
		}
		b.pairRatings(source, &b.Sources[source.Class], func(attribute *program.Attribute, own, first program.Value) {
			if consulted[b.Input(attribute, first)] {
				consulted[b.Input(attribute, own)] = true
			}
		})
	}
}
