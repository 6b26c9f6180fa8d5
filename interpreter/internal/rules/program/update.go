package program

import "github.com/hulldown/hulldown/grammar"

// Update says how a play changes a state. When the order of its changes cannot matter,
// the teams that make them need not be tied together.
type Update uint8

// The ways in which a state is changed.
const (
	Overwrite Update = iota
	Latch            // only ever set to one constant
	Counter          // only ever added to
)

// An UpdatePattern is how a play changes one attribute.
type UpdatePattern struct {
	Update  Update
	Latched Value // for a Latch, the one value that it is ever set to

	isSet, isReset bool
}

// UpdatePatterns says, by attribute ID, how a play changes each. Only what the play can reach counts, so
// a flag that is cleared in a long fight is still a latch in a single volley. With no passengers,
// nor does what follows a `place`.
func (p *Program) UpdatePatterns(play *Block, hasPassengers bool) []UpdatePattern {
	patterns := make([]UpdatePattern, len(p.Attributes))
	seen := make([]bool, len(p.Blocks))
	var visit func(*Block)
	visit = func(block *Block) {
		if block == nil || seen[block.ID] {
			return
		}
		seen[block.ID] = true
		for _, local := range block.Resets {
			patterns[local.ID].isReset = true
		}
		Walk(block, func(node Node) bool {
			switch n := node.(type) {
			case *Expr:
				return false
			case *Action:
				if n.Act == grammar.Place && !hasPassengers {
					return false
				}
				if n.Attribute != nil {
					patterns[n.Attribute.ID].include(n)
				}
				visit(n.Block)
			}
			return true
		})
	}
	visit(play)
	for i, pattern := range patterns {
		if pattern.Update == Latch && pattern.isReset {
			patterns[i] = UpdatePattern{}
		}
	}
	return patterns
}

func (u *UpdatePattern) include(assignment *Action) {
	update := Overwrite
	latched := Value(0)
	if value := assignment.Operands[1]; assignment.Act == grammar.Increase {
		update = Counter
	} else if value.Op == Const {
		update = Latch
		latched = value.Value
	}
	if u.isSet && (update != u.Update || latched != u.Latched) {
		update = Overwrite
		latched = 0
	}
	u.Update = update
	u.Latched = latched
	u.isSet = true
}
