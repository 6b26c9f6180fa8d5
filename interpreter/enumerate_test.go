package interpreter

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/odds/goal"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// chances gives a chance for each thing that can happen, such as "hits=2".
type chances map[string]*big.Rat

const endless = "endless"

func (c chances) add(event string, chance *big.Rat) {
	if c[event] == nil {
		c[event] = new(big.Rat)
	}
	c[event].Add(c[event], chance)
}

// An enumeration is the oracle for the engines: every play of a fight, die by die, with nothing clever. It keeps every
// team apart. Where the play has a loop, it cuts the plays at the start of each turn, and solves that whole chain
// in fractions. Where players choose, it cuts them there too, and its chances are those of the engine's own strategy:
// minimax_test.go checks that this is the best.
type enumeration struct {
	chances chances
	means   chances  // of the outcomes that are totals, unless the play may never end
	totals  []string // those outcomes
	acted   []string
	faults  []string // of the plays that failed
	tooMany bool
	stops   []*stop
	chooses bool  // some choice is weighed
	refusal error // why the engine gave no strategy
}

// isUnlisted reports whether an event is about a total, for which the oracle has only a mean.
func (e enumeration) isUnlisted(event string) bool {
	return slices.ContainsFunc(e.totals, func(total string) bool {
		return strings.HasPrefix(event, total+"=") ||
			!strings.Contains(total, ".") && total != board.HitsOutcome && strings.HasPrefix(event, "joint ")
	})
}

func faultKey(fault grammar.Diagnostic) string {
	return fmt.Sprint(fault.Code, " at ", fault.Span.Start)
}

// isTotal picks the cells that a loop may raise for ever. The rules of a test must not read them.
func isTotal(b *board.Board, cell board.Cell) bool {
	attribute := b.Cells[cell].Attribute
	return b.Looped && (cell == b.HitCount ||
		attribute != nil && (attribute.ID == program.HitsTaken || strings.HasPrefix(attribute.Name, "total")))
}

// A stop is the start of a play, the start of a turn of a loop, a choice, one of its options, or the end.
type stop struct {
	dice     []die // that lead to it
	picks    []int // likewise
	turns    int   // that are begun on the way
	state    []program.Value
	isEnd    bool
	isOption bool
	score    *big.Rat  // of an end, if there is a goal
	decision *decision // of a choice
	moves    map[int]*big.Rat
	earned   map[board.Cell]*big.Rat // the mean that its moves add to each total
}

type die struct{ face, sides int }

// A stopper halts a play at the start of a turn, and says where in the rules that is.
type stopper struct {
	machine.Bystander
	turnsLeft int
	places    []string
}

var errAtStop = errors.New("a turn begins")

func (s *stopper) Enter(call *program.Action, _, _ machine.Frame) {
	s.places = append(s.places, fmt.Sprint(call.Span.Start))
	if call.Until != nil {
		s.turnsLeft--
		if s.turnsLeft < 0 {
			machine.Halt(errAtStop)
		}
	}
}

func (s *stopper) Leave() { s.places = s.places[:len(s.places)-1] }

type enumerator struct {
	enumeration
	fight     *Fight
	game      *play.Game
	dice      []die
	rolled    int
	picks     []int // those still to be made on the way to a stop
	waiting   *machine.Choice
	numbers   map[string]int
	playsLeft int
	turnsOpen int
}

func enumerate(ctx context.Context, f *Fight, mostPlays int) enumeration {
	const mostStops = 60
	e := &enumerator{fight: f, numbers: map[string]int{}, playsLeft: mostPlays}
	e.stops = []*stop{{state: f.board.StartState()}}
	e.game = play.NewGame(ctx, f.board, func(_ *program.Line, sides int) int {
		e.rolled++
		if e.rolled > len(e.dice) {
			e.dice = append(e.dice, die{1, sides})
		}
		return e.dice[e.rolled-1].face
	})
	e.game.Machine.TracksOrders = true
	e.game.Machine.Pick = e.pick
	e.game.IsLed = func() bool { return true } // so that nothing rests on a proof of stalemate
	for i := 0; i < len(e.stops) && !e.tooMany; i++ {
		if s := e.stops[i]; !s.isEnd && s.decision == nil {
			e.turnsOpen += int(program.FlagOf(!s.isOption))
			e.tooMany = !e.playOn(s) || e.turnsOpen > mostStops
		}
	}
	e.acted = f.rulesOf(e.game.Machine.Acted)
	if !e.tooMany && len(e.faults) == 0 {
		e.consult(ctx)
		e.solve()
	}
	return e.enumeration
}

// playOn plays from a stop to the next in every way, and reports whether there were few enough.
func (e *enumerator) playOn(from *stop) bool {
	from.moves = map[int]*big.Rat{}
	from.earned = map[board.Cell]*big.Rat{}
	e.dice = slices.Clone(from.dice)
	for first := true; first || len(e.dice) > len(from.dice); first = false {
		places, err := e.replay(from)
		outOf := int64(1)
		for _, d := range e.dice[len(from.dice):] {
			outOf *= int64(d.sides)
			if outOf > 1e15 {
				return false
			}
		}
		e.playsLeft--
		if e.playsLeft < 0 {
			return false
		}
		if faults, failed := errors.AsType[grammar.Diagnostics](err); failed {
			e.faults = append(e.faults, faultKey(faults[0]))
		} else {
			e.arrive(from, places, err == nil, big.NewRat(1, outOf))
		}
		for len(e.dice) > len(from.dice) && e.dice[len(e.dice)-1].face == e.dice[len(e.dice)-1].sides {
			e.dice = e.dice[:len(e.dice)-1]
		}
		if len(e.dice) > len(from.dice) {
			e.dice[len(e.dice)-1].face++
		}
	}
	return true
}

// replay plays to a stop, and then on to the next, with the dice in hand.
func (e *enumerator) replay(from *stop) (places []string, err error) {
	halter := &stopper{turnsLeft: from.turns}
	e.game.State = e.fight.board.StartState()
	e.rolled = 0
	e.picks = from.picks
	e.waiting = nil
	e.game.Refuel()
	e.game.Machine.Reset()
	e.game.Machine.Observer = halter
	err = e.game.Play()
	return halter.places, err
}

func addTo[K comparable](sums map[K]*big.Rat, key K, amount *big.Rat) {
	if sums[key] == nil {
		sums[key] = new(big.Rat)
	}
	sums[key].Add(sums[key], amount)
}

func addTimes[K comparable](sums, amounts map[K]*big.Rat, times *big.Rat) {
	for key, amount := range amounts {
		addTo(sums, key, new(big.Rat).Mul(amount, times))
	}
}

func (e *enumerator) arrive(from *stop, places []string, isEnd bool, chance *big.Rat) {
	state := e.game.State
	lasting := slices.Clone(e.game.State)
	for cell := range board.Cell(len(state)) {
		if isTotal(e.fight.board, cell) {
			lasting[cell] = 0
			if state[cell] != from.state[cell] {
				addTo(from.earned, cell, new(big.Rat).Mul(chance, big.NewRat(int64(state[cell]-from.state[cell]), 1)))
			}
		}
	}
	key := fmt.Sprint(places, lasting, e.spellTrail())
	if _, known := e.numbers[key]; !known {
		e.numbers[key] = len(e.stops)
		s := &stop{dice: slices.Clone(e.dice), picks: from.picks, turns: from.turns, state: state, isEnd: isEnd}
		e.stops = append(e.stops, s)
		switch {
		case e.waiting != nil:
			e.addOptions(s)
		case !isEnd:
			s.turns++
		case e.fight.board.Goal != nil:
			s.score = goal.NewScorer(e.game.Machine).Score(state)
		}
	}
	addTo(from.moves, e.numbers[key], chance)
}

// openStops lists the stops from which some play ends, but for the ends themselves.
func openStops(stops []*stop) (open []int) {
	canEnd := make([]bool, len(stops))
	for grew := true; grew; {
		grew = false
		for i, s := range stops {
			ends := s.isEnd
			for to := range s.moves {
				ends = ends || canEnd[to]
			}
			grew = grew || ends != canEnd[i]
			canEnd[i] = ends
		}
	}
	for i, s := range stops {
		if canEnd[i] && !s.isEnd {
			open = append(open, i)
		}
	}
	return open
}

// visitsOf gives how often each stop is come to on average.
// That may be nil for 0, and is nil for a stop from which no play ends.
func visitsOf(stops []*stop) []*big.Rat {
	open := openStops(stops)
	// Each row says that a stop's visits, less those that come from the others, are 1 at the start and otherwise 0.
	rows := make([][]big.Rat, len(open))
	for r, to := range open {
		rows[r] = make([]big.Rat, len(open)+1)
		rows[r][r].SetInt64(1)
		rows[r][len(open)].SetInt64(int64(program.FlagOf(to == 0)))
		for c, from := range open {
			if chance := stops[from].moves[to]; chance != nil {
				rows[r][c].Sub(&rows[r][c], chance)
			}
		}
	}
	reduce(rows)
	visits := make([]*big.Rat, len(stops))
	for r, from := range open {
		visits[from] = new(big.Rat).Quo(&rows[r][len(open)], &rows[r][r])
		for to, chance := range stops[from].moves {
			if stops[to].isEnd {
				visits[to] = new(big.Rat).Add(orZero(visits[to]), new(big.Rat).Mul(visits[from], chance))
			}
		}
	}
	return visits
}

func orZero(r *big.Rat) *big.Rat {
	if r == nil {
		return new(big.Rat)
	}
	return r
}

// reduce is Gauss-Jordan elimination. The rows of a chain that can be left never need swapping.
func reduce(rows [][]big.Rat) {
	var factor, term big.Rat
	for pivot := range rows {
		for r := range rows {
			if r == pivot || rows[r][pivot].Sign() == 0 {
				continue
			}
			factor.Quo(&rows[r][pivot], &rows[pivot][pivot])
			for c := pivot; c < len(rows[r]); c++ {
				if rows[pivot][c].Sign() != 0 {
					rows[r][c].Sub(&rows[r][c], term.Mul(&factor, &rows[pivot][c]))
				}
			}
		}
	}
}

func (e *enumerator) solve() {
	b := e.fight.board
	e.chances = chances{}
	e.means = chances{}
	left := big.NewRat(1, 1)
	earned := map[board.Cell]*big.Rat{}
	stops := skipChoices(e.stops, e.foundPicks())
	for i, visits := range visitsOf(stops) {
		switch s := stops[i]; {
		case orZero(visits).Sign() == 0:
		case s.isEnd:
			left.Sub(left, visits)
			e.addEnding(s.state, visits)
		default:
			addTimes(earned, s.earned, visits)
		}
	}
	if left.Sign() != 0 {
		e.chances[endless] = left
	}
	for _, outcome := range b.Outcomes {
		if !isTotal(b, outcome.Cell) {
			continue
		}
		e.totals = append(e.totals, outcome.Name)
		if left.Sign() == 0 {
			for _, cell := range outcome.Cells() {
				total := new(big.Rat).Add(orZero(earned[cell]), big.NewRat(int64(b.Cells[cell].Start), 1))
				e.means.add(outcome.Name, total.Mul(total, big.NewRat(1, int64(len(outcome.Cells())))))
			}
		}
	}
}

func (e *enumerator) addEnding(state []program.Value, chance *big.Rat) {
	b := e.fight.board
	for i, outcome := range slices.Concat(b.Outcomes, b.Reported()[len(b.Outcomes)+len(b.Prices):]) {
		share := new(big.Rat).Mul(chance, big.NewRat(1, int64(len(outcome.Cells()))))
		for _, cell := range outcome.Cells() {
			if team := i - len(b.Outcomes); team >= 0 && state[cell] != 0 {
				e.chances.add(b.Teams[team].Name+" is counted", share)
			} else if team < 0 && !isTotal(b, cell) {
				e.chances.add(outcome.Name+"="+b.Format(outcome.Type, state[cell]), share)
			}
		}
	}
	var measures []int64
	for _, cell := range b.Measures {
		if !isTotal(b, cell) {
			measures = append(measures, int64(state[cell]))
		}
	}
	e.chances.add(fmt.Sprint("joint ", measures), chance)
}
