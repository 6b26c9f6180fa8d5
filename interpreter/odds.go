package interpreter

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Odds are the chances of every outcome of a fight.
type Odds struct {
	// Outcomes holds the report's measures, the hits, and then the states of teams, weapons, platoons and facts.
	Outcomes []Distribution
	// Goal says what the players played for, and how. It is nil if the play has no goal.
	Goal *Goal
	// Joint is the joint distribution of the measures, in ascending order, if it was asked for.
	// It leaves out any measure that is Partial.
	Joint []Combination
	// Counted gives, for each team as listed and with its name as the Value, the chance that the report's first
	// measure counts it.
	Counted []Chance
	// Acted names the rules that act in some play, in the ruleset's order, if [Options.TrackRules] was set.
	// A simulation gives those that could have acted from the states that it met.
	Acted []string

	// Trials is the number of plays simulated from Seed, or 0 if the odds are exact.
	Trials int
	Seed   uint64
	// Endless is the chance that the play never ends. If it is not 0, the chances of each outcome add up to
	// 1 less Endless, and there are no means. In a simulation it is the share of trials that were cut short.
	Endless Figure
	// CutShort counts the trials that were stopped, since they could never end or had reached a limit.
	CutShort int

	// Cautions holds the lines of the rules' `cautions` that hold for the means. There are none without means.
	Cautions []Term

	// Warnings holds [Fight.Warnings] and the settings and house rules that turned out to have no effect.
	// A simulation gives the latter as remarks, since it has not seen every play.
	Warnings grammar.Diagnostics

	// Attackers and Defenders are the sides' stakes, and Net is the mean of the points that the defenders lose
	// less those that the attackers do. All are zero if the rules declare no loss, or the odds have no means.
	Attackers, Defenders Stake
	Net                  Figure
}

// Estimate gives the chance of what happened in a share of a simulation's trials, with its interval.
// It is for a chance that is made from others, such as that of 2 or more, since intervals do not add up.
func (o *Odds) Estimate(share float64) Figure { return Figure(chance.Estimate(share, o.Trials)) }

// A Distribution gives the chance of each value of an outcome.
type Distribution struct {
	Outcome
	// Values holds those that can occur, in ascending or declared order. So in exact odds a value
	// is certain if it stands alone, and only then, however its chance is rounded.
	Values []Chance
	Mean   Figure // if the outcome is Numeric
	// Partial says that the outcome has no upper bound, so Values lists only its lowest values, or none.
	// Rest is then the chance of all the others. The mean is exact all the same.
	Partial bool
	Rest    Figure
}

// A Chance is the chance of a value.
type Chance struct {
	Value string
	Figure
}

// A Combination is the chance of one value for each measure.
type Combination struct {
	Values []int64
	Texts  []string // the same values, as [Chance.Value] spells them
	Figure
}

// A Figure is a chance or a mean.
type Figure struct {
	// Float is always set. A chance is 0 only if the thing never happens, and 1 only if it always does.
	Float float64
	// Exact is set if [Options.Fractions] was.
	Exact *big.Rat
	// Low and High bound the 95% interval of a simulation.
	Low, High float64
}

// Minus gives a difference, with no interval. Two sums of the same terms may round differently,
// so floats that agree to ten digits are equal.
func (f Figure) Minus(other Figure) Figure {
	if f.Exact != nil && other.Exact != nil {
		exact := new(big.Rat).Sub(f.Exact, other.Exact)
		nearest, _ := exact.Float64()
		return Figure{Float: nearest, Exact: exact}
	}
	const agreement, underflow = 1e-10, 1e-290
	difference := f.Float - other.Float
	if math.Abs(difference) > agreement*max(math.Abs(f.Float), math.Abs(other.Float))+underflow {
		return Figure{Float: difference}
	}
	return Figure{}
}

// Options say how odds are worked out. The zero Options give exact odds as floats.
type Options struct {
	Fractions bool
	Joint     bool
	// Budget multiplies the work and memory that exact odds may take. 0 stands for 1.
	Budget float64

	// Trials, if more than 0, simulates that many plays instead. The result for a Seed is
	// the same on any number of cores. It cannot be had as Fractions. The players follow best play if that fits
	// the Budget, and otherwise standing orders.
	Trials int
	Seed   uint64
	// Effort, if more than 0, stops a simulation at some round number short of Trials, before it takes more than
	// about that long on two cores. It counts work and not time, so every machine stops at the same number.
	Effort time.Duration
	// Margin, with an Effort, also stops it from 1,000 trials on, once the chance of each value of each measure that is
	// not a number is known to within that much. With no such measure, it stops once any chance would be.
	// It is meant for many fights at once, and so has only one core.
	Margin float64

	// Advice fills in the advice of [Odds.Goal] for exact odds, at some cost in time.
	Advice bool
	// TrackRules fills in [Odds.Acted], at some cost in time.
	TrackRules bool
	// Progress, if set, is told now and then what share of the work is done. Its calls do not overlap.
	Progress func(done float64)
}

// A BudgetError says that exact odds would take more work or memory than [Options.Budget] allows.
type BudgetError struct {
	// Diagnostic stands at the rule that tied the teams together.
	Diagnostic grammar.Diagnostic
}

func (e *BudgetError) Error() string { return e.Diagnostic.String() }

// Odds works out the chances of every outcome. It never samples unless [Options.Trials] asks.
func (f *Fight) Odds(ctx context.Context, options Options) (*Odds, error) {
	found, goal, err := f.workOut(ctx, options)
	if overrun, is := errors.AsType[*budget.Overrun](err); is {
		return nil, &BudgetError{overrun.Diagnostic}
	}
	if err != nil {
		return nil, err
	}
	warnings, err := f.warningsAfter(ctx, found, options)
	if err != nil {
		return nil, err
	}
	odds := &Odds{Goal: goal, Warnings: warnings, Endless: Figure(found.Endless), CutShort: found.CutShort}
	if options.Fractions && odds.Endless.Exact == nil {
		odds.Endless.Exact = new(big.Rat)
	}
	if options.TrackRules {
		odds.Acted = f.rulesOf(found.Acted)
	}
	if options.Trials > 0 {
		odds.Trials = found.Trials
		odds.Seed = options.Seed
	}
	odds.Outcomes = make([]Distribution, len(f.board.Outcomes))
	for i, outcome := range f.board.Outcomes {
		odds.Outcomes[i] = f.distribution(outcome, found.Cells[outcome.Cell])
	}
	odds.Joint = f.joint(found)
	odds.Counted = f.counted(found, options)
	odds.Cautions = f.cautions(odds)
	odds.price(f.board, found, options)
	return odds, nil
}

func (f *Fight) joint(found *chance.Odds) []Combination {
	measures := slices.Clone(f.board.Outcomes[:len(f.board.Measures)])
	measures = slices.DeleteFunc(measures, func(measure board.Outcome) bool { return found.Cells[measure.Cell].Partial })
	joint := slices.Grow([]Combination(nil), len(found.Joint))
	for _, combination := range found.Joint {
		texts := make([]string, len(combination.Values))
		for i, value := range combination.Values {
			texts[i] = f.board.Format(measures[i].Type, program.Value(value))
		}
		joint = append(joint, Combination{combination.Values, texts, Figure(combination.Chance)})
	}
	return joint
}

func (f *Fight) counted(found *chance.Odds, options Options) []Chance {
	chances := make([]Chance, len(f.board.CellsOf))
	for team, own := range f.board.CellsOf {
		chances[team].Value = f.board.Teams[team].Name
		counted := found.Cells[own.Counted]
		if slices.Contains(counted.Values, 1) {
			chances[team].Figure = Figure(counted.Chances[len(counted.Chances)-1])
		} else if options.Fractions {
			chances[team].Exact = new(big.Rat)
		}
	}
	return chances
}

func (f *Fight) distribution(outcome board.Outcome, found chance.Distribution) Distribution {
	d := Distribution{Outcome: f.outcome(outcome), Partial: found.Partial, Rest: Figure(found.Rest)}
	d.Values = make([]Chance, len(found.Values))
	for i, value := range found.Values {
		d.Values[i] = Chance{f.board.Format(outcome.Type, value), Figure(found.Chances[i])}
	}
	if len(found.Values) > 1 && outcome.Type.Kind == program.Side && found.Values[0] == program.None {
		d.Values = append(d.Values[1:], d.Values[0]) // neither side comes after both
	}
	if d.Numeric {
		d.Mean = Figure(found.Mean)
	}
	return d
}
