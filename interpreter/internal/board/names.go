package board

import (
	"slices"
	"strconv"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// internNames numbers the scenario's names after the ruleset's texts, so that all spellings of a name are one value.
func (b *Board) internNames() {
	b.texts = slices.Clone(b.Program.Texts)
	ids := make(map[string]program.Value, len(b.texts)+len(b.Teams))
	for id, text := range b.texts {
		ids[program.Fold(text)] = program.Value(id)
	}
	for _, kind := range Owners {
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
	b.entryNames = make([]program.Value, len(b.texts))
	for text := range b.entryNames {
		b.entryNames[text] = program.None
	}
	for i, team := range b.Teams {
		if id, mentioned := ids[program.Fold(b.Entries[team.Entry])]; mentioned {
			b.entryNames[b.names[program.Team][i]] = id
		}
	}
}

// SameText compares two texts. A team answers to its entry's name as well as its own, so "tiger" equals "tiger-2".
func (b *Board) SameText(x, y program.Value) bool {
	return x == y || b.entryNames[x] == y || b.entryNames[y] == x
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
		return b.Teams[b.TeamOfWeapon[owner]].Name + "." + b.weaponName(owner)
	default:
		return b.Record(kind, owner).Name
	}
}

// weaponName numbers a weapon by its place in its team's list, if an earlier one has the same name.
func (b *Board) weaponName(weapon program.Value) string {
	listed, name, ids := b.Teams[b.TeamOfWeapon[weapon]].Weapons, b.Weapons[weapon].Name, b.names[program.Weapon]
	position := slices.Index(listed, int(weapon))
	if slices.ContainsFunc(listed[:position], func(other int) bool { return ids[other] == ids[weapon] }) {
		name += "-" + strconv.Itoa(position+1)
	}
	return name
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
	case program.Team, program.Weapon, program.Platoon:
		if value == program.None {
			return "no " + t.Kind.String()
		}
		if t.Kind == program.Weapon {
			return b.Teams[b.TeamOfWeapon[value]].Name + "'s " + b.weaponName(value)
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
