package lint

import (
	"math/rand/v2"
)

// A verdict is the answer to "can this happen?".
type verdict uint8

const (
	impossible verdict = iota
	possible
	undecided
)

// A search goes depth first through every way of making some choices. It runs the code that makes them afresh
// for each, so that can be plain code, which calls choose as if it knew the answer.
type search struct {
	trail     []choice
	next      int // the choice that the running code makes next
	stepsLeft int
	// shuffle, if set, says which option to try first. It is seeded, so it says the same on every machine.
	shuffle *rand.Rand
}

type choice struct{ taken, options, first int }

// A stop ends one run, by a panic that never leaves the search.
type stop uint8

const (
	deadEnd stop = iota + 1
	outOfSteps
)

// explore runs some code until it gets to its end, or every way has been tried.
func (s *search) explore(run func()) verdict {
	for {
		s.next = 0
		cause := attempt(run)
		switch {
		case cause == outOfSteps:
			return undecided
		case cause != deadEnd:
			return possible
		case !s.backtrack():
			return impossible
		}
	}
}

func attempt(run func()) (cause stop) {
	defer func() {
		switch recovered := recover().(type) {
		case nil:
		case stop:
			cause = recovered
		default:
			panic(recovered)
		}
	}()
	run()
	return 0
}

// backtrack moves on to the next way that has not been tried.
func (s *search) backtrack() bool {
	for len(s.trail) > 0 {
		last := &s.trail[len(s.trail)-1]
		last.taken++
		if last.taken < last.options {
			return true
		}
		s.trail = s.trail[:len(s.trail)-1]
	}
	return false
}

// choose gives a number below options, of which 0 is the most usual. With no options it is a dead end.
func (s *search) choose(options int) int { return s.branch(options, 8) }

// chooseAny is choose for options of which none is more usual than another.
func (s *search) chooseAny(options int) int { return s.branch(options, 1) }

// branch tries 0 first, except that one time in so many a shuffled search starts anywhere.
func (s *search) branch(options, oneIn int) int {
	s.spend(1)
	assume(options > 0)
	if s.next == len(s.trail) {
		s.trail = append(s.trail, choice{options: options})
		if s.shuffle != nil && s.shuffle.IntN(oneIn) == 0 {
			s.trail[s.next].first = s.shuffle.IntN(options)
		}
	}
	made := s.trail[s.next]
	s.next++
	return (made.first + made.taken) % options
}

func (s *search) spend(steps int) {
	s.stepsLeft -= steps
	if s.stepsLeft < 0 {
		panic(outOfSteps)
	}
}

// assume ends the run unless something is so.
func assume(so bool) {
	if !so {
		panic(deadEnd)
	}
}
