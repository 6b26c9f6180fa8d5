package result

import (
	"context"
	"slices"

	"github.com/hulldown/hulldown/interpreter"
)

// A Side is the attackers or the defenders.
type Side int

// The sides.
const (
	Attackers Side = iota
	Defenders
)

func (s Side) String() string { return [...]string{"attackers", "defenders"}[s] }

// Enemy is the other side.
func (s Side) Enemy() Side { return 1 - s }

// A Matchup is a sweep in which each platoon of one force fights each platoon of another.
type Matchup struct {
	Sweep     Sweep
	Forces    [2]Force // by side
	Yardstick Yardstick
	Name      string   // of the goal or the statistic that the yardstick is
	Bouts     [][]Bout // by attacker, and then by defender
}

// A Yardstick is the one figure that a matchup gives for each fight.
type Yardstick int

// The yardsticks.
const (
	ByWins   Yardstick = iota // the chance of a goal that is to win
	ByChance                  // any other chance
	ByPoints                  // the points destroyed, less those lost
	ByMean                    // any other mean
)

// IsChance reports whether its figures are chances.
func (y Yardstick) IsChance() bool { return y == ByWins || y == ByChance }

// A Bout is the fight of one platoon with another.
type Bout struct {
	*Result // nil if it could not be played
	// Figures has the yardstick as each side sees it. They are nil if there is none, or it would mislead.
	Figures [2]*Figure
	// Lean goes from -1, where the defenders do best, to 1, where the attackers do.
	Lean float64
	// MayDraw says that it may end with no winner.
	MayDraw bool
}

// settingOf gives the setting of a side, if that is to one platoon of a force.
func (o Option) settingOf(side Side) *Setting {
	at := slices.IndexFunc(o, func(s Setting) bool { return s.force != nil && sameName(s.Key, side.String()) })
	if at < 0 {
		return nil
	}
	return &o[at]
}

func (o Option) isPairing() bool {
	return o.settingOf(Attackers) != nil && o.settingOf(Defenders) != nil
}

// examine asks a fight what a matchup must know, and odds do not tell.
func (r *Result) examine(ctx context.Context, fight *interpreter.Fight) (err error) {
	r.goals = fight.Goals()
	if r.Attackers.Lost.Float+r.Defenders.Lost.Float > 0 || r.Goal != nil && r.Goal.Mean.Float > 0 {
		return nil
	}
	seesEveryLoss := r.Trials == 0 && r.HasPoints() && len(r.Attackers.Unpriced)+len(r.Defenders.Unpriced) == 0
	if seesEveryLoss {
		r.Harmless = true
		return nil
	}
	r.Harmless, err = fight.Harmless(ctx)
	return err
}

// Matchup gives nil unless the sweep varies the two sides, and each over ready-made platoons alone.
func (sweep Sweep) Matchup() *Matchup {
	if !sweep[0].Vary.isPairing() {
		return nil
	}
	m := &Matchup{Sweep: sweep}
	for _, side := range [...]Side{Attackers, Defenders} {
		force := sweep[0].Vary.settingOf(side).force
		m.Forces[side] = Force{force.Army, slices.Clone(force.Platoons)}
	}
	m.Bouts = Map(m.Forces[Attackers].Platoons, func(Platoon) []Bout {
		return make([]Bout, len(m.Forces[Defenders].Platoons))
	})
	figures := m.measure()
	if figures == nil {
		return nil
	}
	largest := 0.0
	for _, f := range Filter(figures, func(f *Figure) bool { return f != nil }) {
		largest = max(largest, f.Float, -f.Float)
	}
	for i := range sweep {
		r := &sweep[i]
		m.Bouts[m.place(r, Attackers)][m.place(r, Defenders)] = m.boutOf(r, figures[i], largest)
	}
	return m
}

// place finds a side's platoon in its force, and prices it as it fought, since the scenario may have changed it.
func (m *Matchup) place(r *Result, side Side) int {
	at := m.Forces[side].indexOf(r.Vary.settingOf(side).Value)
	if points := r.stakeOf(side).Points; points > 0 {
		m.Forces[side].Platoons[at].Points = points
	}
	return at
}

func (r Result) stakeOf(side Side) interpreter.Stake {
	return [...]interpreter.Stake{r.Attackers, r.Defenders}[side]
}

// measure picks the yardstick, and gives the attackers' figure in each result. It gives nil if there is none.
func (m *Matchup) measure() []*Figure {
	var goal *interpreter.Goal
	if at := slices.IndexFunc(m.Sweep, func(r Result) bool { return r.Goal != nil }); at >= 0 {
		goal = m.Sweep[at].Goal
		m.Name = goal.Name
	}
	switch {
	case goal != nil && goal.Flag:
		m.Yardstick = ByChance
		if goal.Name == winning {
			m.Yardstick = ByWins
		}
		return Map(m.Sweep, Result.GoalMean)
	case m.HasPoints() || m.Name == pointsGoal:
		m.Yardstick = ByPoints
		// A side with no price would seem to lose nothing.
		return Map(m.Sweep, func(r Result) *Figure {
			return onlyIf(r.Attackers.Points > 0 && r.Defenders.Points > 0, r.NetPoints())
		})
	case goal != nil:
		m.Yardstick = ByMean
		return Map(m.Sweep, func(r Result) *Figure { return onlyIf(!r.MayNotEnd(), r.GoalMean()) })
	}
	verdicts, others := m.Sweep.Statistics()
	if len(verdicts)+len(others) == 0 {
		return nil
	}
	first := slices.Concat(verdicts, others)[0]
	m.Yardstick = ByMean
	m.Name = first.Outcome
	if len(verdicts) > 0 {
		m.Yardstick = ByChance
	}
	if first.Label != first.Outcome {
		m.Name += " " + first.Label
	}
	return first.Figures
}

// The names of the goal that games use for winning, and of the one that is built in.
const winning, pointsGoal = "win", "points"

func onlyIf(known bool, f *Figure) *Figure {
	if !known {
		return nil
	}
	return f
}

// HasPoints reports whether any fight counts points.
func (m *Matchup) HasPoints() bool { return slices.ContainsFunc(m.Sweep, Result.HasPoints) }

// OtherGoal names a goal that would give the other of the chance of winning and the points traded, if one would.
func (m *Matchup) OtherGoal() string {
	other := winning
	if m.Yardstick.IsChance() {
		other = pointsGoal
	}
	if !slices.ContainsFunc(m.Sweep, func(r Result) bool { return slices.Contains(r.goals, other) }) {
		return ""
	}
	return other
}

func (m *Matchup) boutOf(r *Result, figure *Figure, largest float64) Bout {
	b := Bout{Result: r}
	if figure == nil || r.Harmless || r.Endless.Float == 1 {
		return b
	}
	if !figure.IsChance {
		reverse := interpreter.Figure{Float: -figure.Float, Low: -figure.High, High: -figure.Low}
		b.Figures = [2]*Figure{figure, r.mean(reverse)}
		if largest > 0 {
			b.Lean = figure.Float / largest
		}
		return b
	}
	// The chance that it ends, and not as the attackers want.
	rest := r.Chance(interpreter.Figure{Float: 1}.Minus(interpreter.Figure{Float: figure.Float + r.Endless.Float}))
	b.Figures = [2]*Figure{figure, rest}
	if victor := r.victor(); victor != nil && m.Yardstick == ByWins {
		b.Figures[Defenders] = victor.Exactly(Defenders.String())
		b.MayDraw = slices.ContainsFunc(victor.Values, func(c interpreter.Chance) bool { return !isSide(c) })
	}
	b.Lean = figure.Float - b.Figures[Defenders].Float
	return b
}

func isSide(c interpreter.Chance) bool {
	return c.Value == Attackers.String() || c.Value == Defenders.String()
}

// victor finds the verdict that names the winning side. It gives the attackers the chance that the goal does.
func (r Result) victor() *Distribution {
	isSideOrNone := func(c interpreter.Chance) bool { return isSide(c) || c.Value == "none" }
	for _, d := range r.Distributions() {
		if d.Kind == interpreter.Measure && slices.ContainsFunc(d.Values, isSideOrNone) &&
			d.Exactly(Attackers.String()).Minus(r.Goal.Mean).Float == 0 {
			return d
		}
	}
	return nil
}
