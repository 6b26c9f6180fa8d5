package interpreter

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Reads names what a play could read in some fight, so that a form can show those fields first.
type Reads struct {
	Attackers Fields   `json:"attackers"`
	Defenders Fields   `json:"defenders"`
	Facts     []string `json:"facts"`
	Range     bool     `json:"range"`
}

// Fields names some attributes of one side, in the ruleset's order.
type Fields struct {
	Team    []string `json:"team"`
	Weapon  []string `json:"weapon"`
	Platoon []string `json:"platoon"`
}

// Reads gives what a play could read. An empty name stands for the ruleset's only play. An unknown play reads nothing.
func (r *Ruleset) Reads(play string) Reads {
	plays := r.program.Plays()
	i := slices.IndexFunc(plays, func(block *program.Block) bool {
		return program.Fold(block.Name) == program.Fold(play) || play == "" && len(plays) == 1
	})
	if i < 0 {
		return Reads{}
	}
	used := r.usage.Of(plays[i])
	names := func(owner program.Kind, on usage.Sides) (names []string) {
		for _, attribute := range r.program.AttributesOf[owner] {
			if used.Reads[attribute]&on != 0 && !attribute.Local {
				names = append(names, attribute.Name)
			}
		}
		return names
	}
	fields := func(on usage.Sides) Fields {
		return Fields{names(program.Team, on), names(program.Weapon, on), names(program.Platoon, on)}
	}
	return Reads{fields(usage.Attacking), fields(usage.Defending), names(program.Facts, usage.Either), used.Distance}
}
