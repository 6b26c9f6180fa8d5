package board

import (
	"math/big"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Goal is a sum that is taken when a play ends. The attackers want its mean high, and the defenders want it low.
type Goal struct {
	Name  string
	Line  *program.Line // nil for the points
	Terms []Term
	// Endless is the score of a play that never ends.
	Endless *big.Rat
}

// A Term is so many times what one cell comes to.
type Term struct {
	Times *big.Rat
	Cell  Cell // NoCell for a constant
	// Of works the term out from the cell's value, which it finds in every slot. It is nil for the value itself.
	Of *program.Expr
}

// IsFlag reports whether the goal is true or false, so that its mean is a chance.
func (g *Goal) IsFlag() bool { return g.Line != nil && g.Line.Operands[0].Type.Kind == program.Flag }

// GoalNames lists what the fight may be played for, the default first.
func (b *Board) GoalNames() (names []string) {
	for _, line := range b.Program.GoalsOf(b.Play) {
		names = append(names, line.Name)
	}
	if len(b.Prices) > 0 {
		names = append(names, program.PointsGoal)
	}
	return names
}

// ChooseGoal finds the scenario's goal. It comes after [Board.Seal].
func (b *Board) ChooseGoal() error {
	names := b.GoalNames()
	lines := b.Program.GoalsOf(b.Play)
	typed := b.Setup.Goal
	chosen := slices.IndexFunc(names, func(name string) bool {
		return typed.Text == "" || program.Fold(name) == program.Fold(typed.Text)
	})
	switch {
	case chosen == len(lines):
		b.Goal = b.goalOfPoints()
	case chosen >= 0:
		return b.takeGoal(lines[chosen])
	case typed.Text != "":
		return grammar.Diagnostics{b.unknownGoal(typed, names)}
	}
	return nil
}

func (b *Board) unknownGoal(typed grammar.Name, names []string) grammar.Diagnostic {
	fault := grammar.Errorf(typed.Span, "unknown-goal", "`%s` has no goal `%s`", b.Play.Name, typed.Text)
	if program.Fold(typed.Text) == program.PointsGoal {
		return fault.WithHint("To play for points, some team must have `points`, and the rules a `loss`.")
	}
	return fault.Suggesting(program.Fold(typed.Text), names)
}

func (b *Board) takeGoal(line *program.Line) error {
	b.Goal = &Goal{Name: line.Name, Line: line, Endless: new(big.Rat)}
	for _, addend := range line.Addends {
		term := Term{Times: big.NewRat(int64(addend.Times), 1), Cell: NoCell, Of: addend.Of}
		if measure := addend.Measure; measure != nil {
			term.Cell = b.Measures[slices.Index(b.Report, measure)]
			if shown := measure.Measured().Attribute; b.Cells[term.Cell].Attribute != nil || shown != nil && shown.Unbounded {
				const format = "the goal `%s` cannot read `%s`, which has no upper bound"
				return grammar.Diagnostics{grammar.Errorf(addend.Of.Span, "unbounded", format, line.Name, measure.Name).
					WithHint("Cap the measure, as in `min(facts.turns, 10)`, and stop the count there.")}
			}
		}
		b.Goal.Terms = append(b.Goal.Terms, term)
	}
	return nil
}

// goalOfPoints takes a play that never ends for one in which the attackers lose everything, and destroy nothing.
func (b *Board) goalOfPoints() *Goal {
	goal := &Goal{Name: program.PointsGoal, Endless: new(big.Rat).Neg(b.PointsOn(program.Attacking))}
	for _, price := range b.Prices {
		term := Term{Times: price.Points, Cell: price.Lost}
		if price.Side == program.Attacking {
			term.Times = new(big.Rat).Neg(price.Points)
		}
		goal.Terms = append(goal.Terms, term)
	}
	return goal
}

// Weighs reports whether best play is to weigh a side's choices.
func (b *Board) Weighs(side program.Value) bool {
	return b.Thinks[side] && b.Goal != nil && b.Play.Effects.Chooses
}

// WeighsAny reports whether it is to weigh either's.
func (b *Board) WeighsAny() bool { return b.Weighs(program.Attacking) || b.Weighs(program.Defending) }
