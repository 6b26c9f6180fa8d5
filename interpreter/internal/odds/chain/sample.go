package chain

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/budget"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Sampler plays trials along the legs of a chain. Where exact odds would mix over a factor, it draws one term.
//
// Where legs end depends on what it has met before, so each variable has random numbers of its own.
// A trial then follows from its seed alone, however soon each factor is drawn.
type Sampler struct {
	// AtHead is told of each visit to the head of a loop, before its condition is tested.
	// It may call [Sampler.State] and [Sampler.LoopIsOver].
	AtHead func(*machine.Loop)
	// Strategy makes the choices that are weighed.
	Strategy machine.Strategy

	*engine[float64]
	ctx     context.Context
	marks   *machine.Machine
	start   position
	falls   [3]window[*fall] // by coordinate, and then by uncertain number
	picks   map[position]int // those for which the strategy looked at the state
	isFresh bool             // its engine has played no trial to the end
	legs    Legs

	// The trial in hand.
	at     position
	seeds  []uint64  // by variable
	gains  []float64 // by reward
	look   func() []program.Value
	looked bool
}

// Legs counts those that a sampler has followed.
type Legs struct {
	All       int
	BothSides int // these are never remembered, and so are run afresh each time
}

// A fall is the first factor of an uncertain number, with the number that each of its terms leads to.
type fall struct {
	*factor[float64]
	numbers []int32 // with unknown where that is not known, or nil if there is more to it than one number
}

const unknown = math.MaxInt32

var (
	// ErrNoRows says that the play has to be followed team by team, as where a rule ties the teams together.
	ErrNoRows  = errors.New("this play cannot be sampled by rows")
	errUndrawn = errors.New("an op needs a factor that has not been drawn")
)

// NewSampler makes a sampler that marks in a machine what acts, and may take some work to explore each step.
// It forgets what it knows whenever that outgrows its room, in bytes.
func NewSampler(ctx context.Context, marks *machine.Machine, mostStepWork, room int) *Sampler {
	allowed := budget.New(ctx, marks.Board, budget.Options{})
	allowed.MostWork = math.MaxInt / 2
	allowed.MostMemory = room
	s := &Sampler{ctx: ctx, marks: marks}
	s.engine = &engine[float64]{lessons: newLessons(marks.Board), budget: allowed}
	s.mostStepWork = mostStepWork
	s.look = func() []program.Value {
		s.looked = true
		return s.cellsAt(s.at)
	}
	return s
}

// Work is its work so far, in estimated nanoseconds.
func (s *Sampler) Work() int { return s.budget.Work }

// Legs counts its legs so far.
func (s *Sampler) Legs() Legs { return s.legs }

// Play plays a trial, and stops as a machine does. It may begin the trial again, and calls begin each time.
func (s *Sampler) Play(seed uint64, begin func()) {
	for {
		err := machine.Catch(func() {
			if s.sourcesApart {
				machine.Halt(ErrNoRows)
			}
			if s.board == nil {
				s.startAfresh()
			}
			begin()
			s.play(seed)
		})
		if err == nil {
			s.isFresh = false
			return
		}
		s.recoverFrom(err)
	}
}

func (s *Sampler) startAfresh() {
	s.budget.Held = 0
	limit := s.mostStepWork
	s.engine = newEngine(s.ctx, s.marks, chance.Floats{}, s.budget, s.lessons)
	s.mostStepWork = limit
	s.falls = [3]window[*fall]{}
	s.picks = map[position]int{}
	s.isFresh = true
	s.seeds = make([]uint64, len(s.state))
	s.gains = make([]float64, len(s.rewards.outcomes))
	s.station = s.stationsOf(s.buildScript())
	s.start = s.position()
}

// recoverFrom gets ready to begin a trial again, or else stops.
func (s *Sampler) recoverFrom(err error) {
	_, isFull := errors.AsType[*budget.Overrun](err)
	_, isUnbounded := errors.AsType[*machine.UnboundedError](err)
	isTooLarge := isFull && s.isFresh || isUnbounded || errors.Is(err, explore.ErrPastLimit)
	switch {
	case errors.Is(err, errUndrawn):
		s.station.stopsFor |= s.coordinateOf[s.uncertain]
		s.op = nil
	case s.sourcesApart || len(s.ties) > 0 || isTooLarge:
		machine.Halt(ErrNoRows)
	case isFull || errors.Is(err, errStartAgain):
		s.board = nil
	default:
		machine.Halt(err)
	}
}

func (s *Sampler) play(seed uint64) {
	const legCost = 25
	for variable := range s.seeds {
		s.seeds[variable] = seed + uint64(variable)<<40
	}
	clear(s.gains)
	s.at = s.start
	for here := s.places.at(s.at[control]); here.station != nil; here = s.places.at(s.at[control]) {
		if decision := here.station.decision; decision != nil {
			s.at = s.afterOption(s.at, s.choose(decision.Choice))
			continue
		}
		if loop := here.station.loop; loop != nil {
			s.AtHead(loop)
		}
		var earned int32
		s.used = 0
		s.at, earned = s.follow(s.at, here)
		s.legs.All++
		if s.used == bothSides {
			s.legs.BothSides++
		}
		for reward, amount := range s.earnings[earned] {
			s.gains[reward] += amount
		}
		for s.at[0]|s.at[1]|s.at[control] < 0 {
			s.draw()
		}
		s.budget.Spend(legCost)
	}
}

func (s *Sampler) choose(choice *machine.Choice) int {
	const pickCost = 60
	s.budget.Work += pickCost
	pick, known := s.picks[s.at]
	if known {
		return pick
	}
	s.looked = false
	pick = s.Strategy.Pick(machine.Situation{Choice: choice, State: s.look, Machine: s.dealer.Machine})
	if s.looked {
		s.picks[s.at] = pick
		s.budget.Hold(40)
	}
	return pick
}

// draw has one of the factors of the position fall.
func (s *Sampler) draw() {
	const drawCost = 25
	s.budget.Work += drawCost
	coordinate := slices.IndexFunc(s.at[:], func(number int32) bool { return number < 0 })
	f := s.falls[coordinate].at(s.at[coordinate])
	if f == nil {
		f = s.newFall(coordinate)
	}
	i := s.pick(f.cells[0], f.weights)
	if f.numbers != nil && f.numbers[i] != unknown {
		s.at[coordinate] = f.numbers[i]
		return
	}
	term := []int32{f.terms[i]}
	for _, earlier := range slices.Backward(f.earlier) {
		later := term[0]
		term[0] = earlier.terms[s.pick(f.cells[0], earlier.weights)]
		s.joinEach(term, later)
	}
	s.at = s.fallen(s.at, f.factor, term[0])
	if f.numbers != nil {
		f.numbers[i] = s.at[coordinate]
	}
}

func (s *Sampler) newFall(coordinate int) *fall {
	a := &s.axes[coordinate]
	values := a.values(s.at[coordinate])
	f := &fall{factor: s.factorOf(values[slices.IndexFunc(values, isMark)])}
	if f.coordinates == 1<<coordinate && f.earlier == nil {
		f.numbers = slices.Repeat([]int32{unknown}, len(f.terms))
	}
	s.budget.Hold(40 + 4*len(f.numbers) + s.falls[coordinate].put(s.at[coordinate], f))
	return f
}

// pick picks one of some weights by a variable's next random number, which comes from the generator SplitMix64.
func (s *Sampler) pick(variable board.Cell, weights []float64) int {
	s.seeds[variable] += 0x9E3779B97F4A7C15
	bits := s.seeds[variable]
	bits = (bits ^ bits>>30) * 0xBF58476D1CE4E5B9
	bits = (bits ^ bits>>27) * 0x94D049BB133111EB
	left := float64((bits^bits>>31)>>11) * 0x1p-53
	for i, weight := range weights {
		left -= weight
		if left < 0 {
			return i
		}
	}
	return len(weights) - 1
}

// LoopIsOver tests the condition of the loop at whose head the trial is.
func (s *Sampler) LoopIsOver() bool {
	s.load(s.at)
	return s.station.isOver()
}

// State gives every cell of the board as the trial has it. They last until the next call.
func (s *Sampler) State() []program.Value {
	s.cellsAt(s.at)
	// Any of some like teams may have scored the hits that wait in their pool.
	for _, source := range s.board.Sources {
		s.Cells[source.Scored] = s.Cells[s.board.Sources[source.Like].Scored]
	}
	for reward, outcome := range s.rewards.outcomes {
		if outcome.Cell < s.board.Shared {
			s.Cells[outcome.Cell] += program.Value(s.gains[reward])
		}
	}
	return s.Cells
}
