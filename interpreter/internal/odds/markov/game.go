package markov

import "slices"

// An Aim says which way the player of a state wants its value to go.
type Aim int8

// The aims. Nobody plays a state that has only one option.
const (
	Lower Aim = iota - 1
	Nobody
	Raise
)

// A Game is a block whose states have options. A play that stays in it for ever is worth 0.
type Game[W any] struct {
	// Options has a row of moves for each option, where a plain block has one for each state.
	Options Block[W]
	Gains   []W // by option: what its moves that leave the block are worth

	// By state.
	Firsts []int32 // its first option, and then the end of the last state's
	Aims   []Aim
	Picks  []int32 // counted from its first option
	Values []W
}

// Clear empties a game, and keeps its memory.
func (g *Game[W]) Clear() {
	g.Options.Clear()
	*g = Game[W]{g.Options, g.Gains[:0], append(g.Firsts[:0], 0), g.Aims[:0], g.Picks[:0], g.Values[:0]}
}

// EndOption ends an option, whose moves have been added.
func (g *Game[W]) EndOption(gain, exit W, leaves bool) {
	g.Gains = append(g.Gains, gain)
	g.Options.Exits = append(g.Options.Exits, exit)
	g.Options.Leaves = append(g.Options.Leaves, leaves)
	g.Options.Ends = append(g.Options.Ends, int32(len(g.Options.Targets)))
}

// EndState ends a state, whose options have been added.
func (g *Game[W]) EndState(aim Aim, pick int32) {
	var unknown W
	g.Firsts = append(g.Firsts, int32(len(g.Gains)))
	g.Aims = append(g.Aims, aim)
	g.Picks = append(g.Picks, pick)
	g.Values = append(g.Values, unknown)
}

func (g *Game[W]) successors(state int32) []int32 {
	start, _ := g.Options.moves(g.Firsts[state])
	return g.Options.Targets[start:g.Options.Ends[g.Firsts[state+1]-1]]
}

// A Player finds best play in games, a strongly connected component at a time.
type Player[W any] struct {
	Solver[W]
	// Tolerance is how far apart two rounded values may be, and still be a tie.
	Tolerance float64
	// KeepsPicks leaves a pick alone unless another is better. Otherwise a tie goes to the first option.
	KeepsPicks bool
	// AvertsStall says that some tie has gone to a later option, to keep a play from stalling.
	AvertsStall bool

	outer Components
	local []int32 // by state: 1 more than its index in the component in hand, or 0
	contest[W]
}

// Play fills in the values and the picks of a game.
func (p *Player[W]) Play(g *Game[W]) {
	p.local = slices.Grow(p.local[:0], len(g.Aims))[:len(g.Aims)]
	p.outer.Find(len(g.Aims), g.successors)
	for states := range p.outer.Backward() {
		if len(states) == 1 && !slices.Contains(g.successors(states[0]), states[0]) {
			p.decide(g, states[0])
			continue
		}
		p.takeOut(g, states)
		p.solve()
		for i, state := range states {
			g.Values[state] = p.game.Values[i]
			g.Picks[state] = p.game.Picks[i]
		}
	}
}

// worth gives what an option is worth, as far as the values of a game are known.
func (p *Player[W]) worth(g *Game[W], option int32) W {
	worth := g.Options.dot(p.Numbers, option, g.Values)
	p.Numbers.Add(&worth, &g.Gains[option])
	return worth
}

// isBetter reports whether a player would rather have one worth than another.
func (p *Player[W]) isBetter(aim Aim, worth, than *W) bool {
	return Aim(p.Numbers.Compare(worth, than, p.Tolerance)) == aim
}

// decide solves a state whose options all lead to states that are solved.
func (p *Player[W]) decide(g *Game[W], state int32) {
	first := g.Firsts[state]
	p.worths = p.worths[:0]
	for option := first; option < g.Firsts[state+1]; option++ {
		p.worths = append(p.worths, p.worth(g, option))
	}
	pick := &g.Picks[state]
	for i := range p.worths {
		if i != int(*pick) && p.isBetter(g.Aims[state], &p.worths[i], &p.worths[*pick]) {
			*pick = int32(i)
		}
	}
	g.Values[state] = p.worths[*pick]
}

// takeOut makes a component a game of its own.
func (p *Player[W]) takeOut(g *Game[W], states []int32) {
	own := &p.game
	own.Clear()
	for i, state := range states {
		p.local[state] = int32(i + 1)
	}
	for _, state := range states {
		for option := g.Firsts[state]; option < g.Firsts[state+1]; option++ {
			exit := g.Options.Exits[option]
			leaves := g.Options.Leaves[option]
			for move, end := g.Options.moves(option); move < end; move++ {
				if place := p.local[g.Options.Targets[move]]; place != 0 {
					own.Options.Targets = append(own.Options.Targets, place-1)
					own.Options.Chances = append(own.Options.Chances, g.Options.Chances[move])
				} else {
					p.Numbers.Add(&exit, &g.Options.Chances[move])
					leaves = true
				}
			}
			own.EndOption(p.worth(g, option), exit, leaves)
		}
		own.EndState(g.Aims[state], g.Picks[state])
	}
	for _, state := range states {
		p.local[state] = 0
	}
}
