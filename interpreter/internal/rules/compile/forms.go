package compile

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A shape lists the clauses that one form of line may have.
type shape struct{ loops, when, otherwise, effects bool }

var (
	alone       = shape{}
	conditional = shape{when: true}
	looping     = shape{loops: true, when: true}
	answering   = shape{when: true, otherwise: true}
	acting      = shape{when: true, effects: true}
	row         = shape{when: true, otherwise: true, effects: true}
)

// shapes says which forms of line belong in each kind of block.
var shapes = map[grammar.Kind]map[grammar.Form]shape{
	grammar.Enum:         {grammar.Bare: alone, grammar.Plain: alone},
	grammar.Attributes:   {grammar.Plain: alone, grammar.Attribute: alone},
	grammar.Profile:      {grammar.Plain: alone, grammar.Notated: alone, grammar.Weapon: alone},
	grammar.SharedWeapon: {grammar.Plain: alone, grammar.Notated: alone},
	grammar.Platoon:      {grammar.Plain: alone, grammar.Notated: alone, grammar.Teams: alone},
	grammar.Army:         {grammar.Bare: alone, grammar.Plain: alone, grammar.Teams: alone},
	grammar.Notation:     {grammar.Plain: alone, grammar.Weapon: alone},
	grammar.Value: {
		grammar.Plain: answering,
		grammar.Plus:  looping, grammar.Minus: looping, grammar.AtLeast: looping, grammar.AtMost: looping,
		grammar.Count: looping, grammar.Any: looping, grammar.All: looping, grammar.First: looping,
		grammar.Sum: looping, grammar.Lowest: looping, grammar.Highest: looping,
	},
	grammar.Table: {grammar.Roll: alone, grammar.Choose: conditional, grammar.Bare: row},
	grammar.Order: {
		grammar.Only: conditional, grammar.Prefer: conditional, grammar.Lowest: conditional,
		grammar.Highest: conditional, grammar.Spread: alone,
	},
	grammar.Placement: {
		grammar.Within: conditional, grammar.NoCloser: conditional, grammar.ClearOf: conditional, grammar.TakeOff: acting,
	},
	grammar.Sequence: {grammar.Plain: looping, grammar.Steps: looping},
	grammar.Report:   {grammar.Count: looping, grammar.Sum: looping, grammar.Plain: alone},
	grammar.Goals:    {grammar.Plain: alone},
	grammar.Cautions: {grammar.Plain: alone},
	grammar.Require:  {grammar.Plain: looping},
}

// allow reports whether a line belongs in a kind of block, and says why if it does not.
func (c *compiler) allow(line *grammar.Line, kind grammar.Kind) bool {
	allowed, ok := shapes[kind][line.Form]
	needsLoop := kind != grammar.Order &&
		slices.Contains([]grammar.Form{grammar.Sum, grammar.Lowest, grammar.Highest}, line.Form)
	switch {
	case !ok && line.Form == grammar.Notated:
		c.report(line.Fault())
	case !ok, kind == grammar.Table && line.Form == grammar.Bare && len(line.Effects) == 0:
		c.report(wrongForm(line, kind))
	case line.Usually && (kind != grammar.Order || line.Form == grammar.Only):
		c.report(misplacedUsually(line))
	case line.Once && (line.Form != grammar.Prefer || line.Chooser != nil):
		c.report(misplacedOnce(line))
	case len(line.Loops) > 0 && !allowed.loops:
		c.report(wrongClause(line.Loops[0].Name.Span, "for", kind))
	case line.When != nil && !allowed.when:
		c.report(wrongClause(line.When.Span, "when", kind))
	case line.Otherwise && !allowed.otherwise:
		c.report(wrongClause(line.Span, "otherwise", kind))
	case len(line.Effects) > 0 && !allowed.effects:
		c.report(wrongClause(line.Effects[0].Span, "->", kind))
	case needsLoop && len(line.Loops) == 0:
		c.report(missingLoop(line))
	default:
		return true
	}
	return false
}

// unknownForm is for a form that shapes allows in a block, and that the code for that block does not know.
func unknownForm(line *program.Line) string {
	return fmt.Sprintf("compile: `%s` has no meaning in a %s", line.Form, line.Block.Kind)
}
