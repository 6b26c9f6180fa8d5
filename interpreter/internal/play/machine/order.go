package machine

import (
	"encoding/binary"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// MostHits limits the hits of one allocation.
const MostHits = 20_000

const mostAllocationBytes = 250_000_000

// CheckHits stops a play in which one side has too many hits to allocate.
func (m *Machine) CheckHits(hits int) {
	if hits > MostHits {
		Stop(grammar.Errorf(m.Board.Span, "limit", "%d hits can be scored, and at most %d can be allocated", hits, MostHits))
	}
}

// DealingCost estimates the nanoseconds of one allocation. Hits of several kinds take a flow.
func DealingCost(hits, kinds, teams int) int {
	return 2000 + 40*hits + 20*teams + 3*max(kinds-1, 0)*hits*teams
}

// An Allocator turns an order into allocation problems, and their solutions into hits.
type Allocator struct {
	Order    *program.Block
	Criteria []*program.Line // every line but `only`
	Bytes    int             // about how much memory its offers have taken, with the work of dealing them

	forms  []allocate.Criterion
	kinds  map[string]int
	offers map[string]*allocate.Offer
	solver allocate.Solver

	// Scratch space.
	byAttackers, byDefenders Dealing
	dealings                 []Dealing
	draft                    allocate.Offer // most offers turn out to be known already
	key                      []byte
}

// NewAllocator makes an allocator for an order.
func NewAllocator(order *program.Block) *Allocator {
	a := &Allocator{Order: order, kinds: map[string]int{}, offers: map[string]*allocate.Offer{}}
	for _, line := range order.Lines {
		form := allocate.Sum
		switch {
		case line.Form == grammar.Only:
			continue
		case line.Form == grammar.Spread && len(line.Operands) > 0:
			form = allocate.SpreadByKind
		case line.Form == grammar.Spread:
			form = allocate.Spread
		}
		a.Criteria = append(a.Criteria, line)
		a.forms = append(a.forms, form)
	}
	return a
}

// Offer works out what the order says about a source's hits, for each enemy team.
// Sources that it does not tell apart get the very same offer.
func (a *Allocator) Offer(m *Machine, source int) *allocate.Offer {
	targets := m.Enemies(m.World.Source(board.HitOf(source, 0)))
	a.CheckBytes(m, a.bytesOfOffer(len(targets)))
	offer := &a.draft
	offer.Kind = -1 // until a line gives it one
	offer.Allowed = append(offer.Allowed[:0], make([]bool, len(targets))...)
	offer.Costs = append(offer.Costs[:0], make([]int64, len(targets)*len(a.Criteria))...)
	f := m.push(a.Order, nil, nil)
	for i, target := range targets {
		f[0] = board.HitOf(source, target)
		offer.Allowed[i] = a.Forbidding(m, f) == nil
		if !offer.Allowed[i] {
			continue
		}
		for c, line := range a.Criteria {
			m.countStep(line)
			if a.forms[c] == allocate.SpreadByKind {
				a.settleKind(m, offer, line, f)
			} else if a.forms[c] == allocate.Sum && m.Holds(line.When, f) {
				offer.Costs[i*len(a.Criteria)+c] = cost(line, m.Eval(line.Operands[0], f))
			}
		}
	}
	m.pop(f)
	offer.Kind = max(offer.Kind, 0)
	return a.intern(offer)
}

// Offers stands in for [Allocator.Offer] during one allocation. Where it can, it asks once for a source and its copies.
func (a *Allocator) Offers(m *Machine) func(source int) *allocate.Offer {
	known := map[string]*allocate.Offer{}
	return func(source int) *allocate.Offer {
		if !m.keepsRosters() || a.Order.Effects.Names {
			return a.Offer(m, source)
		}
		unit := m.Board.UnitOf(m.Board.Sources[source].Team)
		key := string(m.copyKey(m.Board.Sources[source].Twin, unit))
		if known[key] != nil {
			return known[key]
		}
		m.Forget() // a recalled answer would hide the lists that it came from
		m.rosters.listed[unit.Side] = false
		offer := a.Offer(m, source)
		// To tell a shooter from its copies, an order must compare it with a team that it found in some list.
		if !a.Order.Effects.Compares || !m.rosters.listed[unit.Side] {
			known[key] = offer
		}
		return offer
	}
}

// bytesOfOffer counts an offer's costs, and the arcs that it adds to a network.
func (a *Allocator) bytesOfOffer(targets int) int { return 10 * targets * (12 + len(a.Criteria)) }

// CheckBytes stops a play in which the offers of one allocation take too much memory.
func (a *Allocator) CheckBytes(m *Machine, bytes int) {
	if bytes > mostAllocationBytes {
		const format = "`%s` has too many different hits and targets to weigh at once"
		Stop(grammar.Errorf(a.Order.Span, "limit", format, a.Order.Name).
			WithHint("Use fewer teams, or an order that tells fewer of the shooters apart.").
			WithNote(m.Board.Span, "while playing this scenario"))
	}
}

func cost(line *program.Line, value program.Value) int64 {
	if line.Form == grammar.Lowest {
		return int64(value)
	}
	return -int64(value)
}

// Forbidding finds the `only` line that keeps the hit in a frame from its target, or nil.
func (a *Allocator) Forbidding(m *Machine, f Frame) *program.Line {
	for _, line := range a.Order.Lines {
		if line.Form != grammar.Only {
			continue
		}
		m.countStep(line)
		if m.Holds(line.When, f) && !m.Holds(line.Operands[0], f) {
			m.Acted[line.ID] = true
			return line
		}
	}
	return nil
}

func (a *Allocator) settleKind(m *Machine, offer *allocate.Offer, line *program.Line, f Frame) {
	a.key = a.key[:0]
	for _, operand := range line.Operands {
		a.key = binary.AppendVarint(a.key, int64(m.Eval(operand, f)))
	}
	kind, known := a.kinds[string(a.key)]
	if !known {
		kind = len(a.kinds)
		a.kinds[string(a.key)] = kind
	}
	if offer.Kind >= 0 && offer.Kind != kind {
		m.failInRule(line.Span, "wrong-line", "the kind of a hit cannot depend on its target")
	}
	offer.Kind = kind
}

func (a *Allocator) intern(offer *allocate.Offer) *allocate.Offer {
	a.key = binary.AppendVarint(a.key[:0], int64(offer.Kind))
	for _, allowed := range offer.Allowed {
		a.key = append(a.key, byte(program.FlagOf(allowed)))
	}
	for _, cost := range offer.Costs {
		a.key = binary.AppendVarint(a.key, cost)
	}
	if known := a.offers[string(a.key)]; known != nil {
		return known
	}
	kept := &allocate.Offer{Kind: offer.Kind, Allowed: slices.Clone(offer.Allowed), Costs: slices.Clone(offer.Costs)}
	a.offers[string(a.key)] = kept
	a.Bytes += a.bytesOfOffer(len(offer.Allowed))
	return kept
}

// A Volley is some hits from one source.
type Volley struct {
	Source int
	allocate.Batch
}

// A Dealing is how one side's hits were allocated.
type Dealing struct {
	Problem allocate.Problem
	Volleys []Volley
	Teams   []program.Value // the problem's targets
	Targets []int           // for each hit in tie order, an index into Teams, or allocate.Lost
}

// Deal allocates volleys, which are in tie order. Each side's hits are a problem of their own.
// The dealings are in the order of their targets, and last until the next call.
// If the order leaves a choice, a Pick that is not nil makes it.
func (a *Allocator) Deal(m *Machine, volleys []Volley, pick Pick) []Dealing {
	a.byAttackers.reset(a.forms)
	a.byDefenders.reset(a.forms)
	for _, volley := range volleys {
		if m.Board.Sources[volley.Source].Attacker {
			a.byAttackers.add(volley)
		} else {
			a.byDefenders.add(volley)
		}
	}
	a.dealings = a.dealings[:0]
	for _, d := range []*Dealing{&a.byDefenders, &a.byAttackers} {
		if len(d.Volleys) > 0 {
			a.solve(m, d)
			a.dealings = append(a.dealings, *d)
		}
	}
	if line := a.Order.ChoiceOfTotal(); line != nil && pick != nil {
		a.offerChoice(m, line, pick)
	}
	return a.dealings
}

func (a *Allocator) solve(m *Machine, d *Dealing) {
	hits := 0
	for _, batch := range d.Problem.Batches {
		hits += batch.Count
	}
	m.CheckHits(hits)
	d.Teams = m.Enemies(&m.Board.Sources[d.Volleys[0].Source])
	d.Problem.Targets = len(d.Teams)
	each := a.bytesOfOffer(len(d.Teams))
	if len(d.Problem.Batches)*each > mostAllocationBytes {
		different := map[*allocate.Offer]bool{}
		for _, batch := range d.Problem.Batches {
			different[batch.Offer] = true
		}
		a.CheckBytes(m, len(different)*each)
	}
	d.Targets = a.solver.Solve(d.Problem, d.Targets)
	a.markActed(m, d.Problem, hits)
}

func (d *Dealing) reset(criteria []allocate.Criterion) {
	d.Volleys = d.Volleys[:0]
	d.Problem = allocate.Problem{Criteria: criteria, Batches: d.Problem.Batches[:0]}
}

func (d *Dealing) add(volley Volley) {
	d.Volleys = append(d.Volleys, volley)
	if last := len(d.Problem.Batches) - 1; last >= 0 && d.Problem.Batches[last].Offer == volley.Offer {
		d.Problem.Batches[last].Count += volley.Count
	} else {
		d.Problem.Batches = append(d.Problem.Batches, volley.Batch)
	}
}

// Land calls land for each hit that found a target, in tie order.
func (d *Dealing) Land(land func(source int, target program.Value)) {
	targets := d.Targets
	for _, volley := range d.Volleys {
		for _, target := range targets[:volley.Count] {
			if target != allocate.Lost {
				land(volley.Source, d.Teams[target])
			}
		}
		targets = targets[volley.Count:]
	}
}

// markActed marks the criteria that had something to decide.
func (a *Allocator) markActed(m *Machine, problem allocate.Problem, hits int) {
	if !m.TracksOrders {
		return
	}
	for c, line := range a.Criteria {
		if m.Acted[line.ID] {
			continue
		}
		costs := map[int64]bool{}
		hasChoice := false
		for _, batch := range problem.Batches {
			first := slices.Index(batch.Offer.Allowed, true)
			for target, allowed := range batch.Offer.Allowed {
				if allowed {
					costs[batch.Offer.Costs[target*len(a.Criteria)+c]] = true
					hasChoice = hasChoice || target > first
				}
			}
		}
		m.Acted[line.ID] = hasChoice && (len(costs) > 1 || a.forms[c] != allocate.Sum && hits > 1)
	}
}
