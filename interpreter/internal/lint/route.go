package lint

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// allTheWay is more callers than any block can have above it.
const allTheWay = math.MaxInt

// An origin is where a route starts: a line of a block that nothing calls, or an attribute's default.
type origin struct {
	block     *program.Block
	line      *program.Line
	attribute *program.Attribute
	frame     *frame
}

// reach chooses a way to come to a target through up to so many callers, and insists on every guard along it.
func (t *trial) reach(to target, callers int) (*frame, origin) {
	sites := t.uses[to]
	if callers == 0 || len(sites) == 0 && to.roll == nil {
		f := t.anyFrame(to.block)
		if to.block == t.program.Require {
			t.moment, t.requiring = nil, true
		}
		return f, origin{block: to.block, frame: f}
	}
	at := sites[t.chooseWay(len(sites))]
	insist(t.live[at.block()])
	caller, from := t.reachSite(at, callers-1)
	switch {
	case to.roll != nil:
		return caller, from
	case to.block.Kind == grammar.Order || to.block.Kind == grammar.Placement:
		f := t.anyFrame(to.block)
		if len(at.args) > 0 {
			f.slots[0] = t.eval(at.args[0], caller)
		}
		return f, from
	}
	return t.newFrame(to.block, at.args, caller), from
}

func (t *trial) reachSite(at site, callers int) (f *frame, from origin) {
	if at.attribute != nil {
		owner := t.ownerOf(at.attribute)
		insist(!t.given(at.attribute, owner.thing))
		f, t.moment = &frame{slots: []value{owner}}, nil
		t.pass(at.guards, f)
		return f, origin{attribute: at.attribute, frame: f}
	}
	line, within := at.line, target{block: at.line.Block}
	if line.Form == grammar.Roll {
		within.roll = line
	}
	if f, from = t.reach(within, callers); from.line == nil {
		from.line = line
	}
	t.approach(line, f)
	for _, loop := range line.Loops[:at.loops] {
		f.slots[loop.Slot] = t.anyItem(loop.List, f)
	}
	insist(!at.matched || t.holds(line.When, f))
	if at.afterActs {
		t.forget(line.Effects.Writes)
		f.stale = t.world.admitsDoubt()
	}
	t.pass(at.guards, f)
	return f, from
}

func (t *trial) ownerOf(attribute *program.Attribute) value {
	if owner := (program.Type{Kind: attribute.Owner}); owner.Kind != program.Facts {
		return t.world.someone("owner", owner)
	}
	return constant(program.Type{Kind: program.Facts}, 0)
}

// approach goes from the top of a block to one of its lines.
func (t *trial) approach(line *program.Line, f *frame) {
	block := line.Block
	t.spend(len(block.Lines) / 8)
	above := block.Lines[:max(0, slices.Index(block.Lines, line))]
	switch {
	case block.Kind == grammar.Value || block.Kind == grammar.Table:
		t.passOver(above, f)
	case block.Kind == grammar.Order && line.Form == grammar.Only:
		insist(!t.forbids(above, f))
	case block.Kind == grammar.Order:
		insist(!t.forbids(block.Lines, f))
	case block.Kind == grammar.Placement:
		t.forget(block.Effects.Writes)
	default:
		for _, step := range above {
			t.forget(step.Effects.Writes)
		}
		if len(line.Loops) > 0 {
			t.forget(line.Effects.Writes)
		}
	}
}

func (t *trial) pass(g *guard, f *frame) {
	if g != nil {
		if t.pass(g.earlier, f); g.condition.Type.Kind == program.List {
			t.item = t.anyItem(g.condition, f)
		} else {
			insist(t.holds(g.condition, f) == g.way)
		}
	}
}
