package interpreter

import (
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// lostState is the value by which any game says that a team is a loss.
const lostState = "destroyed"

// A Stake is what one side brings to a fight and what it loses there, in points.
type Stake struct {
	Points float64 // 0 if none of its teams has any
	Lost   Figure  // the mean; in a simulation its interval errs on the wide side
	// Unpriced names the entries that have no points, and so count for nothing.
	Unpriced []string
}

// Stakes prices the odds of this fight. A team is worth its `points`, or else an equal share of its platoon's,
// and is lost if one of its states ends as `destroyed`. Both stakes are zero if there are no such states, or no means.
func (f *Fight) Stakes(odds *Odds) (attackers, defenders Stake) {
	b := f.board
	fate := slices.IndexFunc(b.Program.AttributesOf[program.Team], func(a *program.Attribute) bool {
		return a.State && a.Type.Enum != nil && slices.Contains(a.Type.Enum.Values, lostState)
	})
	if fate < 0 || odds.Endless.Float > 0 {
		return attackers, defenders
	}
	stakes := [...]*Stake{program.Attacking: &attackers, program.Defending: &defenders}
	for i, d := range odds.Outcomes {
		cell := b.Cells[b.Outcomes[i].Cell]
		if cell.Attribute != b.Program.AttributesOf[program.Team][fate] {
			continue
		}
		team := cell.Owner
		stake, worth := stakes[b.SideOf(program.Team, team)], f.worth(team)
		if entry := b.Entries[b.Teams[team].Entry]; worth.Sign() == 0 && !slices.Contains(stake.Unpriced, entry) {
			stake.Unpriced = append(stake.Unpriced, entry)
		}
		stake.add(worth.Mul(worth, big.NewRat(int64(max(d.Teams, 1)), 1)), d) // like teams are worth the same
	}
	return attackers, defenders
}

// add counts in some teams, with their worth and their fate.
func (s *Stake) add(worth *big.Rat, fate Distribution) {
	points, _ := worth.Float64()
	s.Points += points
	if s.Lost.Exact == nil && fate.Values[0].Exact != nil {
		s.Lost.Exact = new(big.Rat)
	}
	for _, chance := range fate.Values {
		if chance.Value != lostState {
			continue
		}
		s.Lost.Float, s.Lost.Low, s.Lost.High = s.Lost.Float+points*chance.Float, s.Lost.Low+points*chance.Low, s.Lost.High+points*chance.High
		if chance.Exact != nil {
			s.Lost.Exact.Add(s.Lost.Exact, new(big.Rat).Mul(worth, chance.Exact))
		}
	}
}

func (f *Fight) worth(team program.Value) *big.Rat {
	if own := f.pointsOf(program.Team, team); own > 0 {
		return big.NewRat(own, 1)
	}
	listed := f.board.Teams[team]
	if listed.Shares == 0 {
		return new(big.Rat)
	}
	return big.NewRat(f.pointsOf(program.Platoon, program.Value(listed.Platoon)), int64(listed.Shares))
}

func (f *Fight) pointsOf(kind program.Kind, owner program.Value) int64 {
	for _, attribute := range f.board.Program.AttributesOf[kind] {
		if entry := f.board.Entry(attribute, owner); attribute.IsPoints() && entry.Status == board.Ready {
			return max(int64(entry.Value), 0)
		}
	}
	return 0
}
