package program

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// A Choice is what a line leaves to a player. One of an order has only By: its options are how many hits may meet
// the line's condition, and the most is usual.
//
// In a table, the line's When says which of the Options are allowed, and Weighing which of those best play weighs.
// Both find the option in the slot of the line's Result.
type Choice struct {
	By, Options, Usual, Weighing *Expr
}

// Preamble lists the rolls and choices of a table that are made, in order, before any row is tried:
// all of them as far as the last choice.
func (b *Block) Preamble() []*Line {
	for i, line := range slices.Backward(b.Rolls) {
		if line.Choice != nil {
			return b.Rolls[:i+1]
		}
	}
	return nil
}

// PointsGoal names the goal that every fight with points has: those destroyed, less those lost.
const PointsGoal = "points"

// An Addend is a part of a goal: so many times something that reads at most one measure.
// The mean of a goal therefore follows from the odds of each measure alone.
type Addend struct {
	Times   Value
	Of      *Expr
	Measure *Line // nil if it reads none
	Slot    int   // where it finds the measure
}

// ChoiceOfTotal gives the line of an order whose total a player picks, or nil.
func (b *Block) ChoiceOfTotal() *Line {
	for _, line := range b.Lines {
		if line.Choice != nil {
			return line
		}
	}
	return nil
}

// Chooses reports whether a player may have to choose in the course of the action.
func (a *Action) Chooses() bool { return a.Block != nil && a.Block.Effects.Chooses }

// ReadsRoll reports whether the expression reads one of its table's rolls or choices.
func (e *Expr) ReadsRoll() bool { return e.Op == Rolled || e.Op == Chosen || e.Op == AsUsual }

// OptionType is the type of the options of a line's choice. Those of an order are numbers of hits.
func (l *Line) OptionType() Type {
	if l.Block.Kind == grammar.Order {
		return Type{Kind: Number}
	}
	return l.Result.Type
}
