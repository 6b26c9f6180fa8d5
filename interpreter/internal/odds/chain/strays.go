package chain

import "github.com/hulldown/hulldown/interpreter/internal/odds/chance"

// A place finds its states in windows over the pairs of sides, which is quickest where most pairs occur. Where rules
// tie the sides together few do, and windows would be nearly all gaps. So they stop growing at an allowance of bytes.
const (
	windowAllowance         = 16 << 20
	windowAllowancePerState = 64
)

// strays are the states that the windows have no room for.
type strays struct {
	index       chance.Index
	all         []stray
	windowBytes int
}

type stray struct {
	position
	number int32 // 1 more than the state's, or 0
}

// slotOf gives the place that holds 1 more than the number of a position's state, or 0. It lasts until the next call.
func (g *graph[W]) slotOf(here *place[W], at position) *int32 {
	s := &g.strays
	known := here.states.at(at[0])
	// No window grows once there is a stray, so none comes to cover one.
	mayGrow := len(s.all) == 0 && s.windowBytes < windowAllowance+windowAllowancePerState*int(g.size)
	if mayGrow || known.covers(at[1]) {
		byDefenders, added := here.states.slot(at[0])
		slot, more := byDefenders.slot(at[1])
		s.windowBytes += added + more
		g.budget.Hold(added + more)
		return slot
	}
	hash := chance.Hash(0).With(int64(at[0])).With(int64(at[1])).With(int64(at[control]))
	i, isNew := s.index.Number(hash, func(i int) bool { return s.all[i].position == at })
	if isNew {
		s.all = append(chance.WithRoom(s.all, 1), stray{position: at})
		g.budget.Hold(56)
	}
	g.budget.Spend(40)
	return &s.all[i].number
}

// expected gives how many states there are likely to be. Strays show that most pairs of sides will not occur.
func (g *graph[W]) expected() int {
	if len(g.strays.all) > 0 {
		return int(g.size)
	}
	return g.foreseen
}
