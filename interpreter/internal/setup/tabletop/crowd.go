package tabletop

import "slices"

// Occupant is a team that may be in the way. To an engine that works out exact
// odds, each question about a team ties its fate to the search's, so a Search
// asks as late and as seldom as it can.
type Occupant struct {
	// Places lists everywhere that the team could be.
	Places []Base
	// Blocks says where it really is, and whether it takes up room. It is called
	// at most once, when a spot that is otherwise legal overlaps one of Places.
	Blocks func() (Base, bool)
	// Removable says whether it may be taken off the table. It is called at most
	// once, when no spot is free and the team blocks one that is otherwise legal.
	Removable func() bool
}

// crowd is what a search has learnt about the occupants so far.
type crowd struct {
	passenger *box
	occupants []Occupant
	asked     []bool
	blockers  []*blocker
}

// blocker is an occupant that is known to take up room.
type blocker struct {
	*obstacle
	occupant         int
	asked, removable bool
}

// blocked reports whether a known blocker overlaps the passenger at centre.
func (c *crowd) blocked(centre Point) bool {
	for _, b := range c.blockers {
		if b.blocks(centre) {
			return true
		}
	}
	return false
}

// discover asks about the occupants that might overlap the passenger at centre
// until one does, and returns that one, or nil.
func (c *crowd) discover(centre Point) *blocker {
	overlaps := func(place Base) bool { return newObstacle(place.box(), c.passenger).blocks(centre) }
	for i, occupant := range c.occupants {
		if c.asked[i] || !slices.ContainsFunc(occupant.Places, overlaps) {
			continue
		}
		c.asked[i] = true
		if base, blocks := occupant.Blocks(); blocks {
			b := &blocker{obstacle: newObstacle(base.box(), c.passenger), occupant: i}
			c.blockers = append(c.blockers, b)
			if b.blocks(centre) {
				return b
			}
		}
	}
	return nil
}

// inTheWay appends the known blockers at centre to list. It reports false if
// one of them is known to be there to stay.
func (c *crowd) inTheWay(centre Point, list []*blocker) ([]*blocker, bool) {
	for _, b := range c.blockers {
		if b.blocks(centre) {
			if b.asked && !b.removable {
				return list, false
			}
			list = append(list, b)
		}
	}
	return list, true
}

// clearAway lists the occupants to take off to free centre, given the blockers
// known to be there. It gives nil if that takes more than most, or cannot be done.
func (c *crowd) clearAway(centre Point, known []*blocker, most int) []int {
	var takenOff []int
	for {
		var next *blocker
		if len(known) > 0 {
			next = known[0]
			known = known[1:]
		} else {
			next = c.discover(centre)
		}
		if next == nil {
			slices.Sort(takenOff)
			return takenOff
		}
		if len(takenOff) == most || !c.removable(next) {
			return nil
		}
		takenOff = append(takenOff, next.occupant)
	}
}

func (c *crowd) removable(b *blocker) bool {
	if !b.asked {
		b.asked = true
		b.removable = c.occupants[b.occupant].Removable()
	}
	return b.removable
}
