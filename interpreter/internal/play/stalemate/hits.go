package stalemate

import (
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A proof does not count hits. It notes which sources can score and which teams they may hit, and a step that goes
// through the hits takes any number of those, in any order.
// The cell [board.HitsListed] is 0 where that covers the latest hits.

// A hitKind is the same for hits that differ only in which of some peers scored or took them.
type hitKind struct {
	like       int
	by, target program.Value
}

// eachHit visits the hits of the sources that can score.
// One stands for all of its kind, unless a rule could tell them apart.
func (p *prover) eachHit(rules *program.Effects, visit func(hit program.Value, kind hitKind)) {
	b := p.board
	isSpare := func(team program.Value) bool { return p.peer[team] != team && !rules.Compares && !rules.Names }
	for i, source := range b.Sources {
		if p.get(source.Scored).isOnly(0) || isSpare(source.Team) {
			continue
		}
		p.spend(len(b.Teams) / cellsPerStep)
		for _, target := range b.Enemies(source.Team) {
			if !isSpare(target) {
				visit(board.HitOf(i, target), hitKind{source.Like, p.peer[source.Team], p.peer[target]})
			}
		}
	}
}

// Allocate implements [machine.World].
func (p *prover) Allocate(order *program.Block) {
	allocator := machine.NewAllocator(order)
	f := make(machine.Frame, order.Slots)
	isAllowed := func() program.Value { return program.FlagOf(allocator.Forbidding(p.machine, f) == nil) }
	p.eachHit(&order.Effects, func(hit program.Value, kind hitKind) {
		f[0] = hit
		if !p.hits[kind] && (p.aimed[kind] || !p.answers(isAllowed).isOnly(0)) {
			p.hits[kind] = true
			p.growth++
		}
		if p.hits[kind] {
			p.strike(board.TargetOf(hit))
			p.put(p.board.CellsOf[board.TargetOf(hit)].HitsTaken, nil)
		}
	})
	p.put(board.HitsListed, set{0})
}

// Aim implements [machine.Guide]. The hit is taken to be in the pool as well, which can only let more happen.
func (p *prover) Aim(source *board.Source, target program.Value) {
	p.put(source.Scored, nil)
	p.noteAimed(hitKind{source.Like, p.peer[source.Team], p.peer[target]})
}

func (p *prover) noteAimed(kind hitKind) {
	if !p.aimed[kind] {
		p.aimed[kind] = true
		p.growth++
	}
}

// strike notes that a team may have any number of hits on it.
func (p *prover) strike(team program.Value) {
	p.put(board.Struck.Of(p.board.UnitOf(team).Side), nil)
	p.put(p.board.CellsOf[team].LatestHits, nil)
	p.put(p.board.CellsOf[team].Received, nil)
}

func (p *prover) takeHits(line *program.Line, loopsSet int, f machine.Frame) {
	p.Read(board.HitsListed)
	// The list is drawn up only once, but its hits may come in any order, and so may each meet what the others did.
	p.repeat(func() {
		p.eachHit(&line.Effects, func(hit program.Value, kind hitKind) {
			if p.hits[kind] {
				before := p.shared
				f[line.Loops[loopsSet].Slot] = hit
				p.machine.Step(line, loopsSet+1, f)
				p.shared = join(before, p.shared)
			}
		})
	})
}
