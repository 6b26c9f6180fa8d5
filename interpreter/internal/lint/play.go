package lint

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A lister gives the items of a list.
type lister func(*program.Expr, *frame) []string

// visit sets loop variables to each combination in turn, until body returns false. It reports whether it got to the end.
func (t *trial) visit(loops []program.Loop, f *frame, items lister, body func() bool) bool {
	if t.spend(1); len(loops) == 0 {
		return body()
	}
	var values []value
	if list := loops[0].List; holdsThings(list) {
		values = valuesOf(items(list, f))
	} else {
		var known bool
		values, known = t.itemsOf(list, f)
		insist(known || t.world.admitsDoubt())
	}
	for _, f.slots[loops[0].Slot] = range values {
		if !t.visit(loops[1:], f, items, body) {
			return false
		}
	}
	return true
}

// obey ends the trial if its scenario would be refused.
func (t *trial) obey(items lister) {
	if t.requiring {
		return
	}
	t.requiring = true
	f := t.newFrame(t.program.Require, nil, nil)
	t.at(nil, func() {
		for _, line := range t.program.Require.Lines {
			insist(t.visit(line.Loops, f, items, func() bool { return !t.holds(line.When, f) }))
		}
	})
}

// replay plays from the start, as far as the step in which a route began, with what sketching the route has settled.
// Only this shows that a gap is real: that the hits can be scored, and that no earlier step stands in the way.
func (w *cast) replay(from origin) {
	w.playing, w.frugalFrom = true, w.next
	w.moment, w.rolled = make(moment, len(w.program.Attributes)), map[string]int{}
	switch {
	case from.attribute != nil:
		w.at(nil, func() { w.eval(from.attribute.Default, from.frame) })
	case from.block == w.program.Require:
		w.requiring = false
		w.obey(w.list)
	case from.block == w.program.Report && len(w.plays) > 0:
		play := w.plays[w.choose(len(w.plays))]
		w.run(play, w.newFrame(play, nil, nil))
		w.run(from.block, from.frame)
	case from.block.Kind == grammar.Report && from.block != w.program.Report:
		play := w.program.Blocks[slices.IndexFunc(w.program.Blocks, func(b *program.Block) bool { return b.Report == from.block })]
		w.run(play, w.newFrame(play, nil, nil))
		w.run(from.block, from.frame)
	case from.block.Kind == grammar.Sequence:
		w.steps(from.block.Lines[:slices.Index(from.block.Lines, from.line)+1], from.frame)
	default:
		w.run(from.block, &frame{slots: from.frame.slots})
	}
}

func (w *cast) noMatch(block *program.Block, f *frame) {
	if !w.playing || block != w.sought {
		return
	}
	w.sought = nil
	w.obey(w.list)
	w.onFound(f)
}

func (w *cast) run(block *program.Block, f *frame) {
	switch block.Kind {
	case grammar.Value:
		w.call(block, f)
	case grammar.Table:
		row := slices.IndexFunc(block.Lines, func(row *program.Line) bool { return w.holds(row.When, f) })
		if row < 0 {
			w.noMatch(block, f)
			panic(deadEnd)
		}
		w.act(f, block.Lines[row].Actions...)
	case grammar.Order:
		w.judge(block, f.slots[0].thing)
	case grammar.Placement:
		panic(deadEnd)
	default:
		w.steps(block.Lines, f)
	}
}

func (w *cast) steps(lines []*program.Line, f *frame) {
	for _, line := range lines {
		w.visit(line.Loops, f, w.list, func() bool {
			if w.holds(line.When, f) {
				w.act(f, line.Actions...)
			}
			return true
		})
	}
}

func (w *cast) act(f *frame, actions ...*program.Action) {
	for _, action := range actions {
		times := fixed(1)
		if action.Times != nil {
			times = w.pin(w.eval(action.Times, f))
		}
		insist(times.known() && times.constant >= 0 && times.constant <= machine.MostRepeats)
		for range times.constant {
			w.actOnce(action, f)
		}
	}
}

func (w *cast) actOnce(action *program.Action, f *frame) {
	switch w.spend(1); action.Act {
	case grammar.Run:
		callee := w.newFrame(action.Block, action.Operands, f)
		callee.calledAt = action.Span
		w.run(action.Block, callee)
	case grammar.Set, grammar.Increase:
		owner, to := w.present(action.Operands[0], f), w.eval(action.Operands[1], f)
		if action.Act == grammar.Increase {
			to = w.apply(program.Add, w.state(action.Attribute, owner), to)
		}
		w.changed[owner+"."+action.Attribute.Name] = to
	case grammar.ScoreHit:
		by := source{team: w.present(action.Operands[0], f)}
		if len(action.Operands) > 1 {
			by.weapon = w.present(action.Operands[1], f)
			insist(by.weapon == by.team+weaponSuffix)
		}
		w.scored = append(w.scored, by)
	case grammar.Allocate:
		w.allocate(action.Block)
	case grammar.Place:
		team := w.present(action.Operands[0], f)
		insist(leadOf(team) == passenger && w.changed["placed "+team].constant == 0 && !w.positioned())
		if w.changed["placed "+team] = fixed(1); action.Then != nil {
			w.act(f, action.Then)
		}
	case program.Tally:
		w.eval(action.Operands[0], f)
	default:
	}
}

// allocate goes on only if the best allocation is plain: all the hits go to one team, and they were scored
// in their tie order, which twins with their one weapon each have if they shot as they are listed.
func (w *cast) allocate(order *program.Block) {
	scored := w.scored
	w.scored = nil
	var hits []string
	var target string
	for i, by := range scored {
		if i == 0 {
			target = w.targetOf(order, by, len(scored) == 1)
		} else if last := scored[i-1]; by != last {
			insist(leadOf(by.hitOn("")) == leadOf(last.hitOn("")) && len(by.team) > len(last.team) && w.targetOf(order, by, false) == target)
		}
		if target != "" {
			hits = append(hits, by.hitOn(target))
		}
	}
	if w.hits = hits; target != "" {
		w.changed["hits on "+target] = fixed(w.hitsTaken(target).constant + program.Value(len(hits)))
	}
}

// targetOf gives the only team that can take a hit, or "" if none can.
// A lone hit may also go to the first of several between which the order cannot tell.
func (w *cast) targetOf(order *program.Block, by source, lone bool) (target string) {
	side, merits := program.Attackers, ""
	if leadOf(by.team) == attacker {
		side = program.Defenders
	}
	for _, team := range w.items(side, "") {
		own, allowed := w.judge(order, by.hitOn(team))
		switch own += fmt.Sprint(w.hitsTaken(team)); {
		case !allowed:
		case target == "":
			target, merits = team, own
		default:
			insist(lone && own == merits)
		}
	}
	return target
}

// judge reports whether an order lets a hit go to its target and, if so, spells out what its criteria come to.
func (w *cast) judge(order *program.Block, hit string) (merits string, allowed bool) {
	f := w.newFrame(order, nil, nil)
	f.slots[0] = value{thing: hit}
	if w.forbids(order.Lines, f) {
		return "", false
	}
	for _, line := range order.Lines {
		if w.holds(line.When, f) {
			for _, operand := range line.Operands {
				merits += fmt.Sprint(line.Name, w.eval(operand, f))
			}
		}
	}
	return merits, true
}

func (t *trial) forbids(criteria []*program.Line, f *frame) bool {
	return slices.ContainsFunc(criteria, func(line *program.Line) bool {
		return line.Form == grammar.Only && t.holds(line.When, f) && !t.holds(line.Operands[0], f)
	})
}
