package markov

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
)

// A contest is one strongly connected component of a game, while it is being solved.
type contest[W any] struct {
	game   Game[W]
	worths []W // by option

	// Scratch space.
	picked  Block[W]
	gains   []W
	trapped []bool
	rough   Game[float64]
}

// solve is strategy iteration, after Hoffman and Karp: the player who lowers finds a best reply, and then the other
// switches wherever that gains. Values alone cannot be iterated, since nothing says when they have come close enough
// if a player can stall. Nor does a single switch show the gain in stalling, so that is looked for apart.
func (p *Player[W]) solve() {
	g := &p.game
	if !slices.ContainsFunc(g.Aims, func(aim Aim) bool { return aim != Nobody }) {
		p.Values(&g.Options, g.Gains, g.Values)
		return
	}
	if !p.KeepsPicks {
		p.guess()
	}
	mayStall := p.findTrap(func(int32) bool { return true }, p.mayStay)
	for switched := true; switched && !p.Underflows; {
		p.evaluate()
		switched = p.improve(Lower) || mayStall && p.stall(Lower) || p.improve(Raise) || mayStall && p.stall(Raise)
	}
	if p.KeepsPicks {
		return
	}
	for state := range int32(len(g.Aims)) {
		g.Picks[state] = p.firstTie(state, func(int32) bool { return true })
	}
	if mayStall {
		p.forceEnd(Lower)
		p.forceEnd(Raise)
	}
}

// guess iterates the values in floats until the picks stand still. Those are then most often right already.
func (p *Player[W]) guess() {
	const mostRounds, enoughQuiet = 32, 4
	g := p.roughly()
	quiet := 0
	for round := 0; round < mostRounds && quiet < enoughQuiet; round++ {
		p.Meter.Spend(len(g.Options.Targets) + 4*len(g.Gains))
		quiet++
		if improveRoughly(g, p.Tolerance) {
			quiet = 0
		}
	}
}

// improveRoughly gives each state the worth of its best option, and reports whether that changed any pick.
func improveRoughly(g *Game[float64], tolerance float64) (switched bool) {
	options := &g.Options
	for state := len(g.Aims) - 1; state >= 0; state-- {
		first := g.Firsts[state]
		var best float64
		var pick int32
		for option := first; option < g.Firsts[state+1]; option++ {
			start, end := options.moves(option)
			worth := g.Gains[option] + chance.Floats{}.Dot(g.Values, options.Targets[start:end], options.Chances[start:end])
			if option == first || (worth-best)*float64(g.Aims[state]) > tolerance {
				best = worth
				pick = option - first
			}
		}
		switched = switched || pick != g.Picks[state]
		g.Values[state] = best
		g.Picks[state] = pick
	}
	return switched
}

// roughly gives the contest's game in floats, with the same picks.
func (p *Player[W]) roughly() *Game[float64] {
	g := &p.game
	if floats, is := any(g).(*Game[float64]); is {
		return floats
	}
	convert := func(floats []float64, weights []W) []float64 {
		floats = floats[:0]
		for i := range weights {
			floats = append(floats, p.Numbers.Figure(&weights[i]).Float)
		}
		return floats
	}
	rough := &p.rough
	*rough = Game[float64]{
		Options: Block[float64]{
			Ends: g.Options.Ends, Targets: g.Options.Targets, Chances: convert(rough.Options.Chances, g.Options.Chances),
		},
		Gains: convert(rough.Gains, g.Gains), Values: convert(rough.Values, g.Values),
		Firsts: g.Firsts, Aims: g.Aims, Picks: g.Picks,
	}
	return rough
}

// evaluate finds the values that the picks give, and from those what every option is worth.
func (p *Player[W]) evaluate() {
	g := &p.game
	b := &p.picked
	b.Clear()
	p.gains = p.gains[:0]
	for state, pick := range g.Picks {
		option := g.Firsts[state] + pick
		start, end := g.Options.moves(option)
		b.Targets = append(b.Targets, g.Options.Targets[start:end]...)
		b.Chances = append(b.Chances, g.Options.Chances[start:end]...)
		b.Ends = append(b.Ends, int32(len(b.Targets)))
		b.Exits = append(b.Exits, g.Options.Exits[option])
		b.Leaves = append(b.Leaves, g.Options.Leaves[option])
		p.gains = append(p.gains, g.Gains[option])
	}
	p.Values(b, p.gains, g.Values)
	p.worths = p.worths[:0]
	for option := range int32(len(g.Gains)) {
		p.worths = append(p.worths, p.worth(g, option))
	}
	p.Meter.Spend(30*len(g.Gains) + len(g.Options.Targets)*(4+p.Numbers.Cost(&g.Values[0], &g.Values[0])))
}

// improve switches a player to a better option wherever there is one, and reports whether there was.
func (p *Player[W]) improve(player Aim) (switched bool) {
	g := &p.game
	for state, aim := range g.Aims {
		if aim != player {
			continue
		}
		worths := p.worths[g.Firsts[state]:g.Firsts[state+1]]
		for i := range worths {
			if p.isBetter(aim, &worths[i], &worths[g.Picks[state]]) {
				g.Picks[state] = int32(i)
				switched = true
			}
		}
	}
	return switched
}

// firstTie finds the first option of a state that is as good as its pick and passes a test. It gives -1 if none is.
func (p *Player[W]) firstTie(state int32, passes func(option int32) bool) int32 {
	g := &p.game
	first := g.Firsts[state]
	picked := &p.worths[first+g.Picks[state]]
	for option := first; option < g.Firsts[state+1]; option++ {
		if p.Numbers.Compare(&p.worths[option], picked, p.Tolerance) == 0 && passes(option) {
			return option - first
		}
	}
	return -1
}
