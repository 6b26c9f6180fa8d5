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

// A prober asks which results of a roll lead on. It has a second machine, which cannot roll.
type prober struct{ machine *machine.Machine }

type diceless struct{ *play.Game }

func (diceless) Draw(*program.Line, *dice.Draw) program.Value {
	machine.Halt(errors.New("this depends on another roll"))
	return 0
}

// mostResults keeps the probing of a large roll cheap.
const mostResults = 100

// span gives the lowest and the highest result that a throw can have.
func span(throw dice.Throw) (lowest, highest program.Value) {
	return throw.Least(), throw.Result(program.Value(throw.Kept() * throw.Sides))
}

// leading lists in ascending order the results that lead on. It gives none if it cannot tell.
func (p *prober) leading(line *program.Line, frame machine.Frame, throw dice.Throw) []program.Value {
	lowest, highest := span(throw)
	if highest-lowest >= mostResults || line.Form != grammar.Roll || line.Hand || line.Symbols != nil {
		return nil
	}
	var results []program.Value
	rows := line.Block.Lines
	p.machine.Reset()
	err := machine.Catch(func() {
		for result := lowest; result <= highest; result++ {
			f := slices.Clone(frame)
			f[line.Result.Slot] = result
			taken := slices.IndexFunc(rows, func(row *program.Line) bool { return p.machine.Holds(row.When, f) })
			if taken >= 0 && leadsOn(rows[taken]) {
				results = append(results, result)
			}
		}
	})
	if err != nil {
		return nil
	}
	return results
}

// success finds a result that leads on: one that only just does, so that it is no critical hit.
func (p *prober) success(line *program.Line, frame machine.Frame, throw dice.Throw) (program.Value, bool) {
	results := p.leading(line, frame, throw)
	if len(results) == 0 {
		return 0, false
	}
	if results[0] > throw.Least() {
		return results[0], true
	}
	return results[len(results)-1], true
}

// needed gives the score that a roll needs: that of its test, or else the one at which it starts or stops leading on.
// It is empty if no one score decides.
func (p *prober) needed(line *program.Line, frame machine.Frame, throw dice.Throw) string {
	switch {
	case throw.Test:
		return fmt.Sprintf("%d+", throw.Needed-throw.Bonus)
	case line.Hand:
		return scoreOf(p.countedFaces(line, frame, throw), 1, program.Value(throw.Sides), 0)
	}
	lowest, highest := span(throw)
	return scoreOf(p.leading(line, frame, throw), lowest, highest, throw.Bonus)
}

// scoreOf words some ascending results, if they run unbroken to just one end of all that are possible.
func scoreOf(results []program.Value, lowest, highest, bonus program.Value) string {
	if len(results) == 0 {
		return ""
	}
	first := results[0]
	last := results[len(results)-1]
	switch {
	case int(last-first) >= len(results):
		return ""
	case first > lowest && last == highest:
		return fmt.Sprintf("%d+", first-bonus)
	case first == lowest && last < highest:
		return fmt.Sprintf("%d or less", last-bonus)
	}
	return ""
}

// countedFaces lists the faces of a pool that its table counts, if every count of it is of the same ones.
func (p *prober) countedFaces(line *program.Line, frame machine.Frame, throw dice.Throw) []program.Value {
	if line.Symbols != nil {
		return nil
	}
	number := program.Type{Kind: program.Number}
	constant := func(n int) *program.Expr {
		return &program.Expr{Op: program.Const, Value: program.Value(n), Type: number}
	}
	ends := []*program.Expr{constant(1), constant(throw.Sides)}
	all := &program.Expr{Op: program.Range, Args: ends, Type: number.List()}
	var faces []program.Value
	for e := range program.All[*program.Expr](line.Block) {
		if e.Op != program.Count || e.Args[0].Op != program.FacesOf || e.Args[0].Args[0].Roll() != line {
			continue
		}
		filter := &program.Expr{Op: program.Filter, Args: []*program.Expr{all, e.Args[1]}, Type: number.List()}
		var counted []program.Value
		p.machine.Reset()
		err := machine.Catch(func() { counted = p.machine.List(filter, slices.Clone(frame)) })
		if err != nil || faces != nil && !slices.Equal(faces, counted) {
			return nil
		}
		faces = counted
	}
	return faces
}

// leadsOn reports whether a row carries an attack on. In a table that can score a hit, only a row that can score
// one does, so that a jam or a misfire is not taken for a success. In any other, it is a row that does something.
func leadsOn(row *program.Line) bool {
	if row.Block.Effects.Scores {
		return row.Effects.Scores
	}
	return slices.ContainsFunc(row.Actions, func(action *program.Action) bool { return action.Act != grammar.Nothing })
}

// triesOf counts the rolls of a table that are written as one is, and of which each is enough for a row to lead on.
func triesOf(roll *program.Line) int {
	tries := 0
	for _, row := range roll.Block.Lines {
		if row.When == nil || row.When.Op != program.Rolled || !leadsOn(row) {
			continue
		}
		if grammar.Canonical(row.When.Roll().Body) == grammar.Canonical(roll.Body) {
			tries++
		}
	}
	return tries
}
