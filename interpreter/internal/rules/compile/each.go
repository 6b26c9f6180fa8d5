package compile

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// `sequence barrage(battery: platoon = each(attackers.platoons))` runs for one platoon if it is given one, and
// otherwise for each in turn. It is compiled as two blocks of one name: the sequence as written, and one
// with no parameters whose only step calls it. The second is what a scenario plays.
// A condition after the list may read the parameter, and becomes that step's `when`.

const eachFunction = "each"

// eachCall gives the default of a sequence's only parameter, if it is `each(list)` or `each(list, condition)`.
func eachCall(block *grammar.Block) *grammar.Expr {
	if block.Kind != grammar.Sequence || len(block.Params) != 1 {
		return nil
	}
	usual := block.Params[0].Default
	if usual == nil || usual.Shape != grammar.CallExpr || usual.Text != eachFunction {
		return nil
	}
	if len(usual.Args) != 1 && len(usual.Args) != 2 {
		return nil
	}
	return usual
}

// compileEach fills in the block that runs a sequence for each item.
func (c *compiler) compileEach(d *declaration) {
	once := d.block
	all := d.forEach
	param := once.Params[0]
	at := d.Syntax.Params[0].Default.Span
	s := c.newScope()
	operands := eachCall(d.Syntax).Args
	list := s.loopList(operands[0])
	item := s.convert(&program.Expr{Op: program.Local, Type: list.Type.Elem(), Span: at}, param.Type)

	line := c.impliedLine(all, param.Name, at)
	line.Loops = []program.Loop{{Variable: param, List: list}}
	if len(operands) == 2 {
		s.variables = append(s.variables, param)
		line.When = s.expect(operands[1], flag)
	}
	line.Actions = []*program.Action{{Act: grammar.Run, Block: once, Operands: []*program.Expr{item}, Span: at}}
	line.Effects = s.effects
	line.Effects.Include(once.Effects)
	line.Effects.Loops = true
	noteIdentities(line, &line.Effects)

	line.Doc = once.Doc
	once.Used = true
	once.ForEach = true
	all.Doc = once.Doc
	all.Span = once.Span
	all.Slots = 1
	all.Lines = []*program.Line{line}
	all.Effects = line.Effects
}

// impliedLine makes a step that nobody wrote.
func (c *compiler) impliedLine(block *program.Block, name string, at grammar.Span) *program.Line {
	line := &program.Line{
		ID: len(c.program.Lines), Block: block, Name: name, Span: at, Body: at, Form: grammar.Steps, Implied: true,
	}
	c.program.Lines = append(c.program.Lines, line)
	return line
}
