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
		switch name := n.name(v.Type, f[v.Slot]); {
		case v.Type.Kind == program.Hit && text == "":
			text = "H" + name[1:]
			brief.short = n.board.Teams[board.TargetOf(f[v.Slot])].Name
			if n.mixedFire {
				brief.short += ", hit by " + n.kinOfSource(n.shadow.World.Source(f[v.Slot]))
			}
		case v.Type.Kind == program.Hit:
			text += ", from the " + name
			brief.kin = ""
		case text == "":
			text, brief = name, label{name, n.kinOf(v.Type.Kind, f[v.Slot])}
		default:
			text += ", with " + name
			brief = label{short: text}
		}
	}
	return text, brief
}

// kinOf names a team or a weapon by its entry, as in "sherman with 75mm".
func (n *narrator) kinOf(kind program.Kind, thing program.Value) string {
	team := n.board.TeamBehind(kind, thing)
	if team == program.None {
		return ""
	}
	kin := n.board.Entries[n.board.Teams[team].Entry]
	if kind == program.Weapon {
		kin += " with " + n.board.Weapons[thing].Name
	}
	return kin
}

func (n *narrator) kinOfSource(source *board.Source) string {
	return cmp.Or(n.kinOf(program.Weapon, source.Weapon), n.kinOf(program.Team, source.Team))
}
