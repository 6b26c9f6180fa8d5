package tabletop

// Search looks for somewhere to put a passenger down near its carrier.
type Search struct {
	Table        Table
	From         Base    // the carrier, which is in the way only if it is among Occupants
	Width, Depth float64 // of the passenger, which keeps the carrier's facing
	Within       float64 // the longest move, centre to centre, from 0 to MaxWithin
	KeepFrom     []Base  // the passenger may end no closer to any of these than the carrier is
	Occupants    []Occupant
}

// Result is what a Search found.
type Result struct {
	Found    bool
	Spot     Spot
	Moved    float64  // inches, centre to centre
	TakenOff []int    // indexes into Occupants, ascending
	Refused  Refusals // the spots tried before a free one was found, or all of them
}

// Refusals counts the spots that each cause ruled out. A spot counts once: as
// Crowded if an occupant already asked about is on it, and otherwise under the
// first cause that applies.
type Refusals struct{ OffTable, Terrain, Closer, Crowded int }

// Run finds the nearest legal spot on the grid. Of equally near spots it takes
// the rearmost, and then the leftmost, as the carrier faces. Only if no spot is
// free does it take occupants off: as few as will do, and then for the nearest spot.
//
// The passenger's base may touch terrain, but the straight line between the two
// centres may not, or it could slip between two outlines that share a side.
func (s Search) Run() Result {
	g := newGround(s)
	c := &crowd{passenger: g.passenger, occupants: s.Occupants, asked: make([]bool, len(s.Occupants))}
	var refused Refusals
	for spot := range spotsWithin(s.Within) {
		switch centre := spot.centre(g.passenger); {
		case c.blocked(centre):
			refused.Crowded++
		case !g.allows(centre, &refused):
		case c.discover(centre) != nil:
			refused.Crowded++
		default:
			return Result{Found: true, Spot: spot, Moved: spot.inches(), Refused: refused}
		}
	}
	result := makeRoom(g, c, s.Within)
	result.Refused = refused
	return result
}

// makeRoom goes over the grid again once no spot has proved free. By then every
// spot that the ground allows has a known blocker on it.
func makeRoom(g *ground, c *crowd, within float64) Result {
	var best Result
	if len(c.blockers) == 0 {
		return best
	}
	var known []*blocker
	most := len(c.occupants)
	for spot := range spotsWithin(within) {
		centre := spot.centre(g.passenger)
		var hopeful bool
		known, hopeful = c.inTheWay(centre, known[:0])
		if !hopeful || len(known) == 0 || len(known) > most || !g.allows(centre, &Refusals{}) {
			continue
		}
		if takenOff := c.clearAway(centre, known, most); takenOff != nil {
			best = Result{Found: true, Spot: spot, Moved: spot.inches(), TakenOff: takenOff}
			most = len(takenOff) - 1
			if most == 0 {
				break
			}
		}
	}
	return best
}
