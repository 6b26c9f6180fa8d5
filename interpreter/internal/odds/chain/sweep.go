package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/census"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A sweep runs a line through one part, unit by unit, where exploring it whole would list every combination of fates.
//
// What a turn is sure to do to a variable is done at once, so later turns see it. The rest is put aside. If no later
// turn reads that, the turns are independent, and the result is the product of their chances, counted into censuses
// as it grows. Otherwise the line ties the teams together, and from then on is explored whole (ties.go).
//
// Censuses that hold hits are many, so the lines that follow an allocation are fused (fuse.go): each unit goes through
// them all before it is counted. That is the same as line after line, unless a turn reads outside its unit what they
// change.
type sweep[W any] struct {
	*engine[W]
	op       op[W]
	nodes    []*script.Sweep
	writes   program.AttributeSet // if it has several lines: what they may change
	reorders bool                 // those lines may make like teams change places
	part     *board.Part
	earlier  []*board.Part // those that it has been through already

	byState   window[*explore.Memo[*fate[W]]] // by the state of a unit, and then by the variables that its turn reads
	fates     map[fateKey[W]]*fate[W]
	sequels   chance.Tuples // by fused fate: those that it is made of
	fused     []*fate[W]
	fateCount program.Value
	sure      map[int32]*fate[W] // by term
	noFates   product[W]
	context   []board.Cell // the variables that turns have read, but for the enemy's
	probes    probes

	// The run in hand.
	met     []*fate[W]
	pending []board.Cell   // the variables that have been put aside
	counted []census.Tally // the units whose state is certain
	pieces  []row[W]       // of the product, for a sampler

	// The turn in hand.
	node        *script.Sweep
	unit        *board.Unit
	state       *census.State
	reads       []explore.Read
	looksAround bool // at other units of the part
}

// A product is the joint chances of some independent fates. Each is kept with those that have one more fate,
// since the same few come in every volley: a save of k hits for a tank that is active, or bailed out.
type product[W any] struct {
	row[W]
	last   *fate[W]
	longer []*product[W]
}

func (e *engine[W]) newSweep(nodes []*script.Sweep, part *board.Part, earlier []*board.Part) *op[W] {
	s := &sweep[W]{
		engine: e, nodes: nodes, part: part, earlier: earlier,
		fates: map[fateKey[W]]*fate[W]{}, sure: map[int32]*fate[W]{},
	}
	if len(nodes) > 1 {
		for _, node := range nodes {
			s.writes = s.writes.Union(node.Line.Effects.Writes)
		}
		s.reorders = slices.ContainsFunc(e.board.Cells[e.board.Shared:], func(info board.CellInfo) bool {
			return info.Attribute != nil && s.writes.Has(info.Attribute.ID) && e.board.HasLike(info.Team)
		})
	}
	s.op.run = s.run
	return &s.op
}

func (s *sweep[W]) run() {
	e := s.engine
	s.node = s.nodes[0]
	e.heedSpots(s.node.Line)
	s.met = s.met[:0]
	s.pending = s.pending[:0]
	s.counted = s.counted[:0]
	s.pieces = s.pieces[:0]
	chances := &s.noFates
	draws := false
	states := e.Units(s.part, e.need(s.part.Census))
	for i := 0; i < len(states); {
		f, repeats := s.fateOf(&s.part.Units[i], states[i])
		units := 1
		for repeats && i+units < len(states) && states[i+units] == states[i] {
			units++
		}
		chances = s.meet(f, units, chances)
		draws = draws || f.after == nil
		i += units
	}
	e.state[board.Shuffled.Of(s.part.Side)] = 0
	e.budget.Spend(200 + 10*len(states))
	s.finish(chances.row, draws)
}

// meet does a fate to some units, and gives the chances so far times theirs.
func (s *sweep[W]) meet(f *fate[W], units int, chances *product[W]) *product[W] {
	e := s.engine
	if len(s.met) == 0 || s.met[len(s.met)-1] != f {
		s.met = append(s.met, f)
	}
	if f.after != nil {
		s.counted = census.Insert(s.counted, census.Tally{State: f.after, Units: units})
	}
	if f.shuffles {
		e.state[board.Shuffled.Of(s.part.Side)] = 1
	}
	if f.earned != nil {
		times := e.numbers.Ratio(int64(units), 1)
		e.collect(e.addEarnings(nil, f.earned, &times))
	}
	for _, cell := range f.uncertain {
		if !slices.Contains(s.pending, cell) {
			s.pending = append(s.pending, cell)
			chances = s.times(chances, s.surely(cell, e.need(cell)))
		}
	}
	if f.certain == nil && f.terms == nil {
		return chances
	}
	for range units {
		for i := 0; i < len(f.certain); i += 2 {
			cell := board.Cell(f.certain[i])
			switch value := f.certain[i+1]; {
			case slices.Contains(s.pending, cell):
				chances = s.times(chances, s.surely(cell, value))
			case e.board.Cells[cell].Update == program.Counter:
				e.set(cell, e.need(cell)+value)
			default:
				e.set(cell, value)
			}
		}
		if f.terms != nil {
			chances = s.times(chances, f)
		}
	}
	return chances
}

// surely gives the fate that has just one entry.
func (s *sweep[W]) surely(cell board.Cell, value program.Value) *fate[W] {
	s.entry = append(s.entry[:0], program.Value(cell), value)
	term := s.term(s.entry)
	if s.sure[term] == nil {
		s.sure[term] = &fate[W]{row: s.engine.surely(term)}
	}
	return s.sure[term]
}

func (s *sweep[W]) times(p *product[W], f *fate[W]) *product[W] {
	const longestPiece = 24
	if len(p.terms) > longestPiece && s.samples() {
		s.pieces = append(s.pieces, p.row)
		p = &s.noFates
	}
	for _, longer := range p.longer {
		if longer.last == f {
			return longer
		}
	}
	longer := &product[W]{row: s.product(p.row, f.row), last: f}
	p.longer = append(p.longer, longer)
	s.budget.Hold(100 + s.bytesOf(longer.row))
	return longer
}

// finish gives the variables the chances that the turns came to.
func (s *sweep[W]) finish(chances row[W], draws bool) {
	e := s.engine
	cells := slices.Clone(s.pending)
	switch {
	case !draws:
		e.state[s.part.Census] = e.Number(s.counted)
	case len(s.pieces) > 0:
		cells = append(cells, s.part.Census)
		s.pieces = append(s.pieces, s.surely(s.part.Census, e.Number(s.counted)).row)
	default:
		cells = append(cells, s.part.Census)
		chances.terms = slices.Clone(chances.terms)
		for _, tally := range s.counted {
			unit := s.unitTerm(tally.State)
			for range tally.Units {
				e.joinEach(chances.terms, unit)
			}
		}
	}
	slices.Sort(cells)
	if len(cells) > 0 {
		e.become(cells, chances, s.pieces...)
	}
}

// unitTerm gives the term that adds a unit to the part's census.
func (s *sweep[W]) unitTerm(state *census.State) int32 {
	alone := s.Number([]census.Tally{{State: state, Units: 1}})
	s.entry = append(s.entry[:0], program.Value(s.part.Census), alone)
	return s.term(s.entry)
}
