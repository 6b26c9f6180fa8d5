package board

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// internNames numbers the scenario's names after the ruleset's texts, so that all spellings of a name are one value.
func (b *Board) internNames() {
	b.texts = slices.Clone(b.Program.Texts)
	ids := make(map[string]program.Value, len(b.texts)+len(b.Teams))
	for id, text := range b.texts {
		ids[program.Fold(text)] = program.Value(id)
	}
	for _, kind := range program.Owners {
		for owner := range b.Count(kind) {
			name := b.Record(kind, owner).Name
			key := program.Fold(name)
			if _, known := ids[key]; !known {
				ids[key] = program.Value(len(b.texts))
				b.texts = append(b.texts, name)
			}
			b.names[kind] = append(b.names[kind], ids[key])
		}
	}
	b.aliases = make([][]program.Value, len(b.texts))
	alias := func(name program.Value, others ...string) {
		for _, other := range others {
			if id, mentioned := ids[program.Fold(other)]; mentioned && other != "" && int(id) < len(b.Program.Texts) {
				b.aliases[name] = append(b.aliases[name], id)
			}
		}
	}
	for i, team := range b.Teams {
		alias(b.names[program.Team][i], b.Entries[team.Entry], team.Stem)
	}
	for i, entry := range b.entries {
		alias(b.names[program.Entry][i], entry.Stem)
	}
	for i, platoon := range b.Platoons {
		alias(b.names[program.Platoon][i], platoon.Stem)
	}
}

// SameText compares two texts. In the rules, a team answers to its entry's name as well as its own,
// so "tiger" equals "tiger-2" and "defending_tiger". A ready-made platoon answers to the name that the rules gave it.
func (b *Board) SameText(x, y program.Value) bool {
	return x == y || slices.Contains(b.aliases[x], y) || slices.Contains(b.aliases[y], x)
}

// NameOf gives the name of a team, weapon or platoon as a value of the language.
func (b *Board) NameOf(kind program.Kind, owner program.Value) program.Value {
	return b.names[kind][owner]
}

// Path names an owner in an outcome: "panzer-2", "panzer-2.gun", "passengers" or "facts".
func (b *Board) Path(kind program.Kind, owner program.Value) string {
	switch kind {
	case program.Facts:
		return kind.String()
	case program.Weapon:
		return b.Teams[b.TeamOfWeapon[owner]].Name + "." + b.WeaponName(owner)
	default:
		return b.Record(kind, owner).Name
	}
}

// WeaponName tells a weapon from the others of its team.
func (b *Board) WeaponName(weapon program.Value) string {
	return b.NameOfWeapon(int(b.TeamOfWeapon[weapon]), int(weapon))
}

// Format writes any value as a player would.
func (b *Board) Format(t program.Type, value program.Value) string {
	switch t.Kind {
	case program.Text:
		return b.texts[value]
	case program.Hit:
		return b.FormatSource(&b.Sources[SourceOf(value)]) + " on " + b.Teams[TargetOf(value)].Name
	case program.Facts:
		return "the scenario"
	case program.Force:
		return b.Forces[value].Name
	case program.Team, program.Weapon, program.Platoon, program.Entry:
		if value == program.None {
			return "no " + t.Kind.String()
		}
		if t.Kind == program.Weapon {
			return b.Teams[b.TeamOfWeapon[value]].Name + "'s " + b.WeaponName(value)
		}
		return b.Record(t.Kind, value).Name
	default:
		return t.Format(value)
	}
}

// FormatSource names a source: "squad", or "scout-1's bow".
func (b *Board) FormatSource(source *Source) string {
	if source.Weapon == program.None {
		return b.Teams[source.Team].Name
	}
	return b.Format(program.Type{Kind: program.Weapon}, source.Weapon)
}
