package interpreter

import (
	"context"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/odds/tactics"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Goal is what a fight is played for. The attackers want its mean high, and the defenders want it low.
type Goal struct {
	Name string
	Doc  string
	// Flag says that it is true or false, so that its mean is a chance.
	Flag bool
	// Mean is its mean under the Tactics that were played, and Usual its mean if both sides play as usual.
	Mean, Usual Figure
	Tactics     Tactics
	// Attackers and Defenders are the advice for each side. There is none for a side that plays as usual or has no
	// choice that matters. Best play gives it only if [Options.Advice] is set.
	Attackers, Defenders Advice

	opening machine.Strategy // nil unless there is advice
}

// Tactics say how the players' choices were made.
type Tactics string

// The tactics.
const (
	UsualTactics   Tactics = "usual"           // both sides took every usual answer
	BestPlay       Tactics = "best"            // at least one side played its best
	StandingOrders Tactics = "standing orders" // best play was past the budget, so each chooser had a fixed preference
)

// Advice says how one side should play. Its texts are for people, and their wording may change between releases.
type Advice struct {
	// Thinks says that the side plays its best, and not as usual. It is set even if there is no other advice.
	Thinks  bool
	Choices []Counsel
	// Cost is how much of the goal's mean the side gives away if it follows its rules of thumb, and not best play.
	Cost float64
}

// A Counsel is the advice on one choice of one chooser.
type Counsel struct {
	Rule string
	// Chooser begins a sentence that the text of an option ends, as "scouts aims at" does.
	Chooser string
	// Occasion says when the choice comes up, if the rules have a comment on its line.
	Occasion string
	// Openings are the options when the choice comes up in the first turn, the best first.
	// There are none if it never does, nor under standing orders.
	Openings []Opening
	// Worth is what best play is worth there, which is better than any one option if the best rests on the dice.
	Worth float64
	// Thumb is a rule of thumb for the whole fight, or a standing order. The first case that holds is followed.
	Thumb []Case
}

// An Opening is an option. Its worth is the goal's mean if the choice comes up in the first turn, the option is taken,
// and best play follows.
type Opening struct {
	Option string
	Worth  float64
}

// A Case is what to take if some conditions all hold. The last case has none.
type Case struct {
	Option string
	If     []string
}

// Goals names what the fight may be played for, the default first.
func (f *Fight) Goals() []string { return f.board.GoalNames() }

func (f *Fight) newGoal(mean chance.Figure) *Goal {
	b := f.board
	g := &Goal{Name: b.Goal.Name, Flag: b.Goal.IsFlag(), Mean: Figure(mean), Usual: Figure(mean), Tactics: UsualTactics}
	if b.Goal.Line != nil {
		g.Doc = b.Goal.Line.Doc
	}
	g.Attackers.Thinks = b.Thinks[program.Attacking]
	g.Defenders.Thinks = b.Thinks[program.Defending]
	if g.Attackers.Thinks || g.Defenders.Thinks {
		g.Tactics = BestPlay
	}
	return g
}

func (f *Fight) newScorer(ctx context.Context) *goal.Scorer {
	return goal.NewScorer(play.NewGame(ctx, f.board, nil).Machine)
}

// exactGoal gives the goal of some exact odds, and of their best play if there is any.
func (f *Fight) exactGoal(ctx context.Context, odds *chance.Odds, best goal.Solution, o Options) (g *Goal, err error) {
	if f.board.Goal == nil {
		return nil, nil
	}
	err = machine.Catch(func() {
		g = f.newGoal(f.newScorer(ctx).Mean(odds, o.Fractions))
		if best == nil {
			return
		}
		usual, _ := best.MeanWith(nil)
		g.Usual = Figure(usual)
		if o.Advice {
			g.advise(f.board, tactics.Advise(f.board, best, g.Mean.Float))
		}
	})
	return g, err
}

func (g *Goal) adviceFor(side program.Value) *Advice {
	if side == program.Attacking {
		return &g.Attackers
	}
	return &g.Defenders
}

func (g *Goal) advise(b *board.Board, advice tactics.Advice) {
	g.opening = advice.Opening(b)
	for _, c := range advice.Counsels {
		counsel := newCounsel(b, c.Chooser)
		counsel.Worth = c.Worth
		for _, opening := range c.Openings {
			counsel.Openings = append(counsel.Openings, Opening{opening.Describe(b, c.Line, c.Targets), opening.Worth})
		}
		for _, way := range c.Thumb.Cases() {
			own := Case{Option: way.Describe(b, c.Line, c.Targets)}
			for _, condition := range way.Conditions {
				own.If = append(own.If, condition.String())
			}
			counsel.Thumb = append(counsel.Thumb, own)
		}
		own := g.adviceFor(c.Side)
		own.Choices = append(own.Choices, counsel)
		own.Cost = advice.Costs[c.Side]
	}
}

func (g *Goal) order(orders *tactics.Orders) {
	g.Tactics = StandingOrders
	g.opening = orders
	for _, chooser := range orders.Choosers() {
		counsel := newCounsel(orders.Board, chooser)
		counsel.Thumb = []Case{{Option: orders.Preferences[chooser].Describe(orders.Board, chooser.Line, nil)}}
		own := g.adviceFor(chooser.Side)
		own.Choices = append(own.Choices, counsel)
	}
}

func newCounsel(b *board.Board, chooser machine.Chooser) Counsel {
	line := chooser.Line
	return Counsel{Rule: line.Rule(), Chooser: narrate.Chooser(b, chooser), Occasion: narrate.Occasion(line)}
}
