package result

import (
	"slices"
)

// SureEnough is the chance beyond which one fight is no better than another, but for the points that it trades.
const SureEnough = 0.9

// A Standing is how one platoon of a matchup fares against the enemy's force.
type Standing struct {
	Platoon
	Target, Threat *Meeting // its best and its worst, or nil if it has none
	// Worth is the mean of the points that it destroys in a fight, for each point that it costs. Each platoon of the
	// enemy counts once. SafeWorth counts nothing for a fight with a caution. Both are nil if they are not known.
	Worth, SafeWorth *Figure
	Meetings         []Meeting
}

// A Meeting is a bout, as one of its platoons sees it.
type Meeting struct {
	Bout
	Enemy Platoon
}

// Standings gives those of a side's platoons.
func (m *Matchup) Standings(side Side) []Standing {
	var standings []Standing
	for i, platoon := range m.Forces[side].Platoons {
		s := Standing{Platoon: platoon}
		for j, enemy := range m.Forces[side.Enemy()].Platoons {
			if side == Attackers {
				s.Meetings = append(s.Meetings, Meeting{m.Bouts[i][j], enemy})
			} else {
				s.Meetings = append(s.Meetings, Meeting{m.Bouts[j][i], enemy})
			}
		}
		s.Threat = m.bestFor(side.Enemy(), s.Meetings, nil)
		s.Target = m.bestFor(side, s.Meetings, s.Threat)
		s.Worth = s.worth(side, func(Meeting) bool { return true })
		s.SafeWorth = s.worth(side, func(b Meeting) bool { return len(b.Cautions) == 0 })
		standings = append(standings, s)
	}
	return standings
}

// bestFor picks the fight that a side would choose, among those in which it can achieve anything.
// Of fights that are equally sure, the one that is the threat comes last.
func (m *Matchup) bestFor(side Side, meetings []Meeting, threat *Meeting) *Meeting {
	hopeful := Filter(meetings, func(b Meeting) bool {
		switch {
		case b.Figures[side] == nil:
			return false
		case m.Yardstick == ByPoints:
			return b.stakeOf(side.Enemy()).Lost.Float > 0
		}
		return b.Figures[side].Float > 0
	})
	if len(hopeful) == 0 {
		return nil
	}
	merits := func(b Meeting) []float64 { return b.merits(side, threat != nil && b.Result == threat.Result) }
	return new(slices.MaxFunc(hopeful, func(a, b Meeting) int { return slices.Compare(merits(a), merits(b)) }))
}

// merits says how good a bout is for a side, with what matters most first.
func (b Bout) merits(side Side, isThreat bool) []float64 {
	sign := [...]float64{1, -1}[side]
	figure := b.Figures[side].Float
	enough := figure
	if b.Figures[side].IsChance {
		enough = min(figure, SureEnough)
	}
	isClearGain := sign*b.Lean > 0 && len(b.Cautions) == 0 && !b.MayNotEnd()
	return []float64{oneIf(isClearGain), enough, oneIf(!isThreat), sign * b.Net.Float, figure}
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// HasMeans reports whether it is known what a bout costs on average.
func (b Bout) HasMeans() bool { return b.Result != nil && (b.Harmless || !b.MayNotEnd()) }

// worth leaves out the fights that have no means, and those with an enemy that has no price.
func (s Standing) worth(side Side, counts func(Meeting) bool) *Figure {
	var destroyed, fights float64
	worth := &Figure{}
	for _, b := range Filter(s.Meetings, func(b Meeting) bool { return b.HasMeans() && b.Enemy.Points > 0 }) {
		fights += float64(b.Enemy.Count)
		if counts(b) && !b.Harmless {
			worth.Simulated = worth.Simulated || b.Trials > 0
			destroyed += float64(b.Enemy.Count) * b.stakeOf(side.Enemy()).Lost.Float
		}
	}
	if fights == 0 || s.Points == 0 {
		return nil
	}
	worth.Float = destroyed / fights / s.Points
	return worth
}
