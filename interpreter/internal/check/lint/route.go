package lint

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// unlimited is more callers than any block can have above it.
const unlimited = math.MaxInt

// A target is a block, or one roll of a table.
type target struct {
	block *program.Block
	roll  *program.Line
}

// An origin is where a route starts: a block, or if that is nil, an attribute's default.
type origin struct {
	block *program.Block
	frame frame
}

// reach chooses a way to come to a target through up to so many callers, and assumes every condition along it.
func (p *path) reach(to target, callers int) (frame, origin) {
	block := to.block
	sites := p.Calls(block)
	if to.roll != nil {
		sites = p.ReadsOfRoll(to.roll)
	}
	if callers == 0 || len(sites) == 0 && to.roll == nil && !block.Playable() {
		if block.Kind == grammar.Require {
			p.now = nil
		}
		f := p.anyFrame(block)
		return f, origin{block, f}
	}
	ways := len(sites)
	if to.roll == nil && block.Playable() && (ways == 0 || slices.Contains(p.plays, block)) {
		ways++
	}
	way := p.chooseAny(ways)
	if way == len(sites) {
		f := p.newFrame(block, block.Defaults, frame{})
		return f, origin{block, f}
	}
	at := sites[way]
	assume(p.live[at.Block()])
	caller, from := p.reachSite(at, callers-1)
	switch {
	case to.roll != nil:
		return caller, from
	case block.Kind == grammar.Order || block.Kind == grammar.Placement:
		f := p.anyFrame(block)
		if len(at.Args) > 0 {
			f = f.with(0, p.eval(at.Args[0], caller))
		}
		return f, from
	}
	return p.newFrame(block, at.Args, caller), from
}

func (p *path) reachSite(at usage.Site, callers int) (f frame, from origin) {
	if at.DefaultOf != nil {
		owner := p.fresh(program.Type{Kind: at.DefaultOf.Owner}, anyNumber)
		assume(!p.given(at.DefaultOf, owner.object))
		f = frame{slots: []value{owner}}
		p.now = nil
	} else {
		within := target{block: at.Line.Block}
		if at.Line.Form == grammar.Roll && !slices.Contains(at.Line.Block.Preamble(), at.Line) {
			within.roll = at.Line
		}
		f, from = p.reach(within, callers)
		p.approach(at.Line, f)
	}
	for i, node := range at.Path {
		var part program.Node // none, for an action that is itself the call
		if i+1 < len(at.Path) {
			part = at.Path[i+1]
		}
		switch node := node.(type) {
		case *program.Line:
			f = p.enterLine(node, part, f)
		case *program.Action:
			f = p.enterAction(at.Line, node, part, f)
		case *program.Expr:
			f = p.enterExpr(node, part, f)
		default:
			panic("lint: a site lies within one line")
		}
	}
	return f, from
}

// approach goes from the top of a block to one of its lines.
func (p *path) approach(line *program.Line, f frame) {
	block := line.Block
	p.spend(len(block.Lines) / 8)
	above := block.Lines[:max(0, slices.Index(block.Lines, line))]
	switch {
	case usage.FirstMatchActs(block):
		p.passOver(above, f)
	case block.Kind == grammar.Order:
		if line.Form != grammar.Only {
			above = block.Lines
		}
		for _, criterion := range above {
			assume(criterion.Form != grammar.Only || !p.holds(criterion.When, f) || p.holds(criterion.Operands[0], f))
		}
	case block.Kind == grammar.Placement:
		p.require(atom{op: program.Positioned}, 1) // or else there is always room, and no line is asked
		p.forget(block.Effects.Writes)
	default:
		for _, step := range above {
			p.forget(step.Effects.Writes)
		}
		if len(line.Loops) > 0 {
			p.forget(line.Effects.Writes)
		}
	}
}

// enterLine, enterAction and enterExpr assume what must be so by the time that one of a node's parts runs.
func (p *path) enterLine(line *program.Line, part program.Node, f frame) frame {
	if line.Form == grammar.Choose {
		return p.enterChoice(line, part, f)
	}
	for _, loop := range line.Loops {
		if part == loop.List {
			return f
		}
		f = f.with(loop.Slot, p.pick(loop.List, f))
	}
	for _, reroll := range line.Rerolls {
		if reroll.Each != nil && part == reroll.If {
			f = f.with(reroll.Each.Slot, p.face(line, f))
		}
	}
	isChooser := line.Choice != nil && part == line.Choice.By
	assume(part == line.When || isChooser || p.holds(line.When, f))
	if action, isAction := part.(*program.Action); isAction && action != line.Actions[0] {
		return p.afterActing(line, f)
	}
	return f
}

func (p *path) enterAction(line *program.Line, action *program.Action, part program.Node, f frame) frame {
	if part != action.Times && (action.Times != nil || action.Until != nil || action.Act == grammar.Place) {
		f = p.afterActing(line, f)
	}
	assume(action.Until == nil || part == action.Until || !p.holds(action.Until, f))
	return f
}

func (p *path) afterActing(line *program.Line, f frame) frame {
	p.forget(line.Effects.Writes)
	f.stale = true
	return f
}

func (p *path) enterExpr(e *program.Expr, part program.Node, f frame) frame {
	op := e.Op
	switch {
	case part == nil || part == e.Args[0]:
	case op == program.And || op == program.Or || op == program.Choose:
		assume(p.holds(e.Args[0], f) == (op != program.Or && part == e.Args[1]))
	case op.Iterates():
		return f.withItem(p.pick(e.Args[0], f))
	}
	return f
}

// isUnrelated reports whether a line reads attributes, but none that the path has. It could only multiply the paths.
func (p *path) isUnrelated(line *program.Line) bool {
	reads := line.Effects.Reads
	return reads != program.AttributeSet{} && !slices.ContainsFunc(p.atoms, func(a atom) bool {
		return a.attribute != nil && reads.Has(a.attribute.ID)
	})
}

// meetRequirements holds the objects that the path has met to some lines of `require`.
func (p *path) meetRequirements(lines []*program.Line) {
	var meet func(line *program.Line, loops []program.Loop, f frame)
	meet = func(line *program.Line, loops []program.Loop, f frame) {
		p.spend(1)
		if len(loops) == 0 {
			assume(!p.holds(line.When, f))
		} else if name, isRoster := p.rosterOf(loops[0].List, f); isRoster {
			for _, item := range p.list(name).items {
				meet(line, loops[1:], f.with(loops[0].Slot, value{object: item}))
			}
		}
	}
	p.at(nil, func() {
		for _, line := range lines {
			meet(line, line.Loops, p.newFrame(line.Block, nil, frame{}))
		}
	})
}
