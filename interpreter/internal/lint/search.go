package lint

import (
	"math/rand/v2"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A verdict is the answer to "can this happen?".
type verdict uint8

const (
	never verdict = iota
	found
	undecided
)

// A search tries every way of answering the choices that a trial makes. It runs the trial afresh for each,
// so a trial is plain code that calls choose as if it knew the answer.
type search struct {
	trail     []choice
	next      int // the choice that the running trial makes next
	stepsLeft int

	// From the choice numbered frugalFrom, only so many detours may be other than the first option.
	frugalFrom, detours int
	// shuffle, if set, says which way to try first. It is seeded, so it says the same on every machine.
	shuffle *rand.Rand
}

type choice struct{ taken, options, first int }

// A stop ends a trial, by a panic that never leaves the search.
type stop uint8

const (
	deadEnd stop = iota + 1
	outOfSteps
)

// explore runs a trial until it gets to its end, or every way has been tried.
func (s *search) explore(trial func()) verdict {
	for {
		s.next, s.frugalFrom = 0, -1
		switch attempt(trial) {
		case outOfSteps:
			return undecided
		case deadEnd:
			if !s.advance() {
				return never
			}
		default:
			return found
		}
	}
}

func attempt(trial func()) (cause stop) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case stop:
			cause = recovered
		default:
			panic(recovered)
		}
	}()
	trial()
	return 0
}

// advance moves on to the next way that has not been tried.
func (s *search) advance() bool {
	for len(s.trail) > 0 {
		last := &s.trail[len(s.trail)-1]
		if last.taken++; last.taken < last.options && s.withinDetours() {
			return true
		}
		s.trail = s.trail[:len(s.trail)-1]
	}
	return false
}

func (s *search) withinDetours() bool {
	if s.frugalFrom < 0 || s.frugalFrom >= len(s.trail) {
		return true
	}
	taken := slices.DeleteFunc(slices.Clone(s.trail[s.frugalFrom:]), func(c choice) bool { return c.taken == 0 })
	return len(taken) <= s.detours
}

// choose gives a number below options. With no options it is a dead end.
func (s *search) choose(options int) int {
	s.spend(1)
	insist(options > 0)
	if s.next == len(s.trail) {
		s.trail = append(s.trail, choice{options: options})
	}
	s.next++
	return s.trail[s.next-1].taken
}

// chooseWay is choose for options of which none is more usual than another.
func (s *search) chooseWay(options int) int {
	isNew := s.next == len(s.trail)
	taken := s.choose(options)
	made := &s.trail[s.next-1]
	if isNew && s.shuffle != nil {
		made.first = s.shuffle.IntN(options)
	}
	return (made.first + taken) % options
}

func (s *search) spend(steps int) {
	if s.stepsLeft -= steps; s.stepsLeft < 0 {
		panic(outOfSteps)
	}
}

// insist ends the trial unless something is so.
func insist(so bool) {
	if !so {
		panic(deadEnd)
	}
}

// A situation is what one trial has settled so far. An atom gets a value only when a rule first asks for it.
type situation struct {
	*search
	numbers
	atoms map[string]value
}

// settle gives the value of an atom, and makes it the first time.
func (s *situation) settle(name string, first func() value) value {
	v, known := s.atoms[name]
	if !known {
		v = first()
		s.atoms[name] = v
	}
	return v
}

// oneOf settles an atom with a few values, and tries the usual one first.
func (s *situation) oneOf(name string, count int, usual program.Value) value {
	return s.settle(name, func() value { return fixed((usual + program.Value(s.choose(count))) % program.Value(count)) })
}

func (s *situation) flag(name string) bool { return s.oneOf(name, 2, 0).constant != 0 }

// assume ends the trial unless a flag is, or can be, set.
func (s *situation) assume(name string) {
	insist(s.settle(name, func() value { return fixed(1) }).constant != 0)
}

// free settles an atom that may be any value of its type within some bounds.
func (s *situation) free(name string, t program.Type, within bounds) value {
	switch t.Kind {
	case program.Flag:
		return s.oneOf(name, 2, within.usual)
	case program.Word:
		return s.oneOf(name, len(t.Enum.Values), within.usual)
	case program.Side:
		return fixed(s.oneOf(name, 3, 1).constant + program.None)
	case program.Team, program.Weapon, program.Platoon, program.Hit, program.Facts:
		return value{thing: name}
	case program.Dice:
		return value{count: unknownDice}
	default:
		return s.settle(name, func() value { return value{term: s.newUnknown(within, unitOf(t))} })
	}
}

func unitOf(t program.Type) program.Value {
	switch t.Kind {
	case program.Length:
		return program.Inch
	case program.Angle:
		return program.Degree
	default:
		return 1
	}
}
