package narrate

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// subjectOf names a step's loop variables, less those that only lead to the next.
func (n *narrator) subjectOf(line *program.Line, f machine.Frame) (string, label) {
	var variables []program.Variable
	for _, loop := range line.Loops {
		if list := loop.List; list.Op == program.WeaponsOf && list.Args[0].Op == program.Local {
			variables = slices.DeleteFunc(variables, func(v program.Variable) bool { return v.Slot == list.Args[0].Slot })
		}
		variables = slices.Insert(variables, 0, loop.Variable)
	}
	return n.nameThings(variables, f)
}

func (n *narrator) nameThings(variables []program.Variable, f machine.Frame) (text string, brief label) {
	for _, v := range variables {
		if !isThing(v.Type) {
			continue
		}
		name := n.name(v.Type, f[v.Slot])
		switch {
		case v.Type.Kind == program.Hit && text == "":
			text = "H" + name[1:]
			brief.short = n.board.Teams[board.TargetOf(f[v.Slot])].Name
			if n.mixedFire {
				brief.short += ", hit by " + n.entryOfSource(n.shadow.World.Source(f[v.Slot]))
			}
		case v.Type.Kind == program.Hit:
			text += ", from the " + name
			brief.entry = ""
		case text == "":
			text = name
			brief = label{name, n.entryOf(v.Type.Kind, f[v.Slot])}
		default:
			text += ", with " + name
			brief = label{short: text}
		}
	}
	return text, brief
}

// entryOf names a team or a weapon by its entry, as in "sherman with 75mm".
func (n *narrator) entryOf(kind program.Kind, thing program.Value) string {
	team := n.board.TeamBehind(kind, thing)
	if team == program.None {
		return ""
	}
	entry := n.board.Entries[n.board.Teams[team].Entry]
	if kind == program.Weapon {
		entry += " with " + n.board.Weapons[thing].Name
	}
	return entry
}

func (n *narrator) entryOfSource(source *board.Source) string {
	return cmp.Or(n.entryOf(program.Weapon, source.Weapon), n.entryOf(program.Team, source.Team))
}
