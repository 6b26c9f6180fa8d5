package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// measureKinds are what a plain measure may give.
var measureKinds = []program.Kind{
	program.Invalid, program.Number, program.Score, program.Flag, program.Word, program.Side,
}

func (s *scope) measure(line *program.Line, syntax *grammar.Line) {
	if line.Name == "hits" {
		s.report(builtInName(syntax.Name, "outcome"))
	}
	term := &program.Expr{Op: program.Const, Type: number, Value: 1, Span: line.Span}
	switch line.Form {
	case grammar.Count:
	case grammar.Sum:
		term = s.expect(syntax.Value, number)
	case grammar.Plain:
		term = s.expr(syntax.Value, program.Type{})
		if !slices.Contains(measureKinds, term.Type.Kind) {
			s.report(cannotMeasure(term))
		}
	default:
		panic(unknownForm(line))
	}
	line.Actions = []*program.Action{{Act: program.Tally, Operands: []*program.Expr{term}, Span: line.Span}}
	s.checkReadsNoReset(line)
}

// checkReadsNoReset is for a line that runs when the play has ended.
func (c *compiler) checkReadsNoReset(line *program.Line) {
	for e := range program.All[*program.Expr](line) {
		if e.Op == program.Read && c.isReset(e.Attribute) {
			c.report(measuredTooLate(e))
		}
	}
}

// compileLosses checks the `loss`, which is by now a value, and writes the measure that asks it of every team.
func (c *compiler) compileLosses(source *layer.Block) {
	loss := c.declared[source.Syntax.Key()].block
	s := &scope{compiler: c, block: loss}
	if !s.checkParams(source.Syntax, "(team)", program.Team) || len(loss.Lines) == 0 {
		return
	}
	if loss.Type != flag && loss.Type.Kind != program.Invalid {
		c.report(wrongType(loss.Lines[0].Operands[0], flag))
	}
	for _, line := range loss.Lines {
		c.checkReadsNoReset(line)
	}
	loss.Used = true

	at := loss.Span
	block := c.newBlock(grammar.Report, loss.Name)
	block.Span = at
	block.Slots = 1
	block.Effects = loss.Effects
	block.Effects.Loops = true
	everyTeam := &program.Expr{Op: program.Teams, Type: team.List(), Span: at}
	each := &program.Expr{Op: program.Local, Type: team, Span: at}
	one := &program.Expr{Op: program.Const, Type: number, Value: 1, Span: at}
	line := c.impliedLine(block, "team", at)
	line.Form = grammar.Count
	line.Loops = []program.Loop{{Variable: loss.Params[0], List: everyTeam}}
	line.When = &program.Expr{Op: program.Call, Block: loss, Args: []*program.Expr{each}, Type: flag, Span: at}
	line.Actions = []*program.Action{{Act: program.Tally, Operands: []*program.Expr{one}, Span: at}}
	line.Effects = block.Effects
	block.Lines = []*program.Line{line}
	c.program.Losses = line
}

// attachToPlay gives a report, requirements, goals or cautions to the play that they name, if they name one.
func (c *compiler) attachToPlay(d *declaration) {
	name := d.Syntax.Name
	if name.Text == string(d.Syntax.Kind) {
		return
	}
	play := c.sequenceNamed(name)
	switch {
	case play == nil:
	case needsArguments(play.Syntax):
		c.report(notAPlay(name, play.block))
	case d.Syntax.Kind == grammar.Report:
		play.withoutArguments().Report = d.block
	case d.Syntax.Kind == grammar.Goals:
		play.withoutArguments().Goals = d.block
	case d.Syntax.Kind == grammar.Cautions:
		play.withoutArguments().Cautions = d.block
	default:
		play.withoutArguments().Require = d.block
	}
}

func needsArguments(block *grammar.Block) bool {
	return slices.ContainsFunc(block.Params, func(param grammar.Param) bool { return param.Default == nil })
}

// sequenceNamed finds a sequence that is spoken of and not run, so it does not count as used.
func (c *compiler) sequenceNamed(name grammar.Name) *declaration {
	if c.flat.Has(name.Text, grammar.Sequence) {
		return c.declared[name.Text]
	}
	c.suggest(unknownSequence(name), part{block: name.Text}, func() []string { return c.namesOf(grammar.Sequence) })
	return nil
}
