package markov

import "slices"

// findTrap finds the largest trap among some states, and reports whether there is one. A trap is some states in which
// a play can be kept for ever, and stays says whether it is kept in from one of them.
func (p *Player[W]) findTrap(isAmong, stays func(state int32) bool) bool {
	g := &p.game
	p.trapped = p.trapped[:0]
	for state := range int32(len(g.Aims)) {
		p.trapped = append(p.trapped, isAmong(state))
	}
	for shrank := true; shrank; {
		shrank = false
		for state, isTrapped := range slices.Backward(p.trapped) {
			if isTrapped && !stays(int32(state)) {
				p.trapped[state] = false
				shrank = true
			}
		}
		p.Meter.Spend(10 * len(g.Gains))
	}
	return slices.Contains(p.trapped, true)
}

func (p *Player[W]) staysIn(option int32) bool {
	options := &p.game.Options
	isFree := func(state int32) bool { return !p.trapped[state] }
	return !options.Leaves[option] && !slices.ContainsFunc(options.successors(option), isFree)
}

func (p *Player[W]) getsOut(option int32) bool { return !p.staysIn(option) }

// mayStay reports whether any option of a state stays in the trap.
func (p *Player[W]) mayStay(state int32) bool {
	for option := p.game.Firsts[state]; option < p.game.Firsts[state+1]; option++ {
		if p.staysIn(option) {
			return true
		}
	}
	return false
}

// findStall finds where a player would rather have 0, and can stall by options that lose nothing.
// The other either keeps to its picks, or is free to take any option that is as good.
func (p *Player[W]) findStall(staller Aim, otherIsFree bool) bool {
	g := &p.game
	var zero W
	gains := func(state int32) bool { return p.isBetter(staller, &zero, &g.Values[state]) }
	return p.findTrap(gains, func(state int32) bool {
		switch {
		case g.Aims[state] == staller:
			return p.firstTie(state, p.staysIn) >= 0
		case otherIsFree:
			return p.firstTie(state, p.getsOut) < 0
		}
		return p.staysIn(g.Firsts[state] + g.Picks[state])
	})
}

// stall has a player stall wherever that gains, and reports whether it does anywhere.
func (p *Player[W]) stall(staller Aim) bool {
	return p.findStall(staller, staller == Raise) && p.switchInTrap(staller, p.staysIn)
}

// forceEnd changes a player's picks, among equals, until they give the other no chance to gain by stalling.
func (p *Player[W]) forceEnd(player Aim) {
	for switched := true; switched; {
		switched = p.findStall(-player, false) && p.switchInTrap(player, p.getsOut)
		p.AvertsStall = p.AvertsStall || switched
	}
}

// switchInTrap gives each of a player's states in the trap the first tie that passes a test, if it has one.
func (p *Player[W]) switchInTrap(player Aim, passes func(option int32) bool) (switched bool) {
	g := &p.game
	for state, isTrapped := range p.trapped {
		if !isTrapped || g.Aims[state] != player {
			continue
		}
		if tie := p.firstTie(int32(state), passes); tie >= 0 && tie != g.Picks[state] {
			g.Picks[state] = tie
			switched = true
		}
	}
	return switched
}
