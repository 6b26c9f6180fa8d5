package review

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A roll is one that an attack made.
type roll struct {
	line   *program.Line
	throw  dice.Throw
	needed string // such as "4+", or empty if no one score decides it
}

// A prober asks which results of a roll lead its table to do something. It has a second machine, which cannot roll.
type prober struct{ machine *machine.Machine }

type diceless struct{ *play.Game }

func (diceless) Draw(*program.Line, *dice.Draw) program.Value {
	machine.Halt(errors.New("this depends on another roll"))
	return 0
}

func newProber(game *play.Game) *prober {
	return &prober{game.Machine.Second(diceless{game})}
}

// mostResults keeps the probing of a large roll cheap.
const mostResults = 100

// span gives the lowest and the highest result that a throw can have.
func span(throw dice.Throw) (lowest, highest program.Value) {
	return throw.Least(), throw.Result(program.Value(throw.Kept() * throw.Sides))
}

// acting lists in ascending order the results with which the table's row has an action. It gives none if it cannot tell.
func (p *prober) acting(line *program.Line, frame machine.Frame, throw dice.Throw) (results []program.Value) {
	lowest, highest := span(throw)
	if highest-lowest >= mostResults || line.Form != grammar.Roll || line.Hand || line.Symbols != nil {
		return nil
	}
	p.machine.Reset()
	err := machine.Catch(func() {
		for result := lowest; result <= highest; result++ {
			f := slices.Clone(frame)
			f[line.Result.Slot] = result
			rows := line.Block.Lines
			if i := slices.IndexFunc(rows, func(row *program.Line) bool { return p.machine.Holds(row.When, f) }); i >= 0 && acts(rows[i]) {
				results = append(results, result)
			}
		}
	})
	if err != nil {
		return nil
	}
	return results
}

// leadingOn finds a result with which the table does something: a pass if that will do, and a total that only just does.
func (p *prober) leadingOn(line *program.Line, frame machine.Frame, throw dice.Throw) (result program.Value, found bool) {
	results := p.acting(line, frame, throw)
	if lowest, _ := span(throw); len(results) > 0 && results[0] > lowest {
		return results[0], true
	} else if len(results) > 0 {
		return results[len(results)-1], true
	}
	return 0, false
}

// needed gives the score that a roll needs: that of its test, or else the one at which its table starts or stops acting.
func (p *prober) needed(line *program.Line, frame machine.Frame, throw dice.Throw) string {
	if throw.Test {
		return fmt.Sprintf("%d+", throw.Needed-throw.Bonus)
	}
	results := p.acting(line, frame, throw)
	lowest, highest := span(throw)
	if line.Hand {
		results, lowest, highest, throw.Bonus = p.countedFaces(line, frame, throw), 1, program.Value(throw.Sides), 0
	}
	if len(results) == 0 {
		return ""
	}
	switch first, last := results[0], results[len(results)-1]; {
	case int(last-first) >= len(results):
	case first > lowest && last == highest:
		return fmt.Sprintf("%d+", first-throw.Bonus)
	case first == lowest && last < highest:
		return fmt.Sprintf("%d or less", last-throw.Bonus)
	}
	return ""
}

// countedFaces lists the faces of a pool that its table counts, if every count of it is of the same ones.
func (p *prober) countedFaces(line *program.Line, frame machine.Frame, throw dice.Throw) (faces []program.Value) {
	number := program.Type{Kind: program.Number}
	constant := func(n int) *program.Expr {
		return &program.Expr{Op: program.Const, Value: program.Value(n), Type: number}
	}
	for e := range program.All[*program.Expr](line.Block) {
		if e.Op != program.Count || e.Args[0].Op != program.FacesOf || e.Args[0].Args[0].Roll() != line || line.Symbols != nil {
			continue
		}
		all := &program.Expr{Op: program.Range, Args: []*program.Expr{constant(1), constant(throw.Sides)}, Type: number.List()}
		filter := &program.Expr{Op: program.Filter, Args: []*program.Expr{all, e.Args[1]}, Type: number.List()}
		var counted []program.Value
		p.machine.Reset()
		if machine.Catch(func() { counted = p.machine.List(filter, slices.Clone(frame)) }) != nil || faces != nil && !slices.Equal(faces, counted) {
			return nil
		}
		faces = counted
	}
	return faces
}

func acts(row *program.Line) bool {
	return slices.ContainsFunc(row.Actions, func(action *program.Action) bool { return action.Act != grammar.Nothing })
}
