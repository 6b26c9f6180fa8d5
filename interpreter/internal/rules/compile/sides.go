package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A block such as `shooting(side = attackers)` is a play for one side, and a phase of longer plays for either.
// A house rule that was written for the first may say `attackers` where it means `side`. It is right in
// the short play, and would quietly have the wrong side act in the long ones. So those are refused.

// refuseOneSidedEdits gives such a fault to every play that runs the block for the other side.
func (c *compiler) refuseOneSidedEdits() {
	for _, block := range c.program.Blocks {
		for i, usual := range block.Defaults {
			param := block.Params[len(block.Params)-len(block.Defaults)+i]
			if param.Type.Kind != program.Side {
				continue
			}
			for _, line := range block.Lines {
				if named := fixedSideIn(line, param); named != nil && line.Span.Source != usual.Span.Source {
					c.refusePlays(line, named, param, usual)
				}
			}
		}
	}
}

// fixedSideIn finds where a line names a side, unless it also reads the parameter and so knows of it.
func fixedSideIn(line *program.Line, param program.Variable) (named *program.Expr) {
	for e := range program.All[*program.Expr](line) {
		isSide := e.Op == program.Attackers || e.Op == program.Defenders ||
			e.Op == program.Const && e.Type.Kind == program.Side
		switch {
		case e.Op == program.Local && e.Slot == param.Slot:
			return nil
		case named == nil && isSide && e.Span.Source == line.Span.Source:
			named = e
		}
	}
	return named
}

func (c *compiler) refusePlays(line *program.Line, named *program.Expr, param program.Variable, usual *program.Expr) {
	known := map[*program.Block]bool{}
	var passesOther func(*program.Block) bool
	passesOther = func(caller *program.Block) bool {
		if _, seen := known[caller]; !seen {
			known[caller] = slices.ContainsFunc(slices.Collect(program.All[*program.Action](caller)),
				func(call *program.Action) bool {
					if call.Block == line.Block {
						passed := call.Operands[param.Slot]
						return passed.Op != program.Const || passed.Value != usual.Value
					}
					return call.Act == grammar.Run && passesOther(call.Block)
				})
		}
		return known[caller]
	}
	for _, play := range c.program.Blocks {
		if play.Playable() && passesOther(play) {
			play.Faults = append(play.Faults, oneSided(named, line, play, usual))
		}
	}
}

func oneSided(named *program.Expr, line *program.Line, play *program.Block, usual *program.Expr) diagnostic {
	return grammar.Errorf(named.Span, "one-sided",
		"`%s` names `%s`, but `%s` runs `%s` for either side", line.Rule(), named.Span.Text(), play.Name, line.Block.Name).
		WithHint("Write the block's parameter for the side that acts, as in `side`, and `side.enemies` for the other. "+
			"A `replace` of the whole block must declare it.").
		WithNote(usual.Span, "the parameter is declared here")
}
