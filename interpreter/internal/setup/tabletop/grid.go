package tabletop

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sync"
)

// Step is the spacing in inches of the grid that a Search tries. The grid is
// laid from the carrier's centre along its facing, so moving or turning a whole
// layout changes nothing.
const Step = 0.05

// MaxWithin is the longest move, in inches, that a Search can be asked for.
const MaxWithin = 24

const stepsPerInch = 1 / Step

// Spot is a point of the grid, in steps from the carrier's centre.
type Spot struct{ Right, Ahead int32 }

// Base is a base of the given size at this spot, facing as from does.
func (s Spot) Base(from Base, width, depth float64) Base {
	return Base{Centre: s.centre(from.box()), Width: width, Depth: depth, Facing: from.Facing}
}

// SpotAt finds the spot that is nearest to a point. It reports false if that is further off than any table is wide.
func SpotAt(from Base, at Point) (Spot, bool) {
	b := from.box()
	apart := at.minus(b.centre)
	right := math.Round(apart.dot(b.ahead.turnedRight()) / Step)
	ahead := math.Round(apart.dot(b.ahead) / Step)
	if max(math.Abs(right), math.Abs(ahead)) > math.MaxInt16 {
		return Spot{}, false
	}
	return Spot{int32(right), int32(ahead)}, true
}

func (s Spot) centre(from *box) Point {
	return from.offset(float64(s.Right)*Step, float64(s.Ahead)*Step)
}

func (s Spot) squaredSteps() int32 { return s.Right*s.Right + s.Ahead*s.Ahead }

func (s Spot) inches() float64 { return roundLength(math.Sqrt(float64(s.squaredSteps())) * Step) }

// rings holds the grid in bands an inch wide. Each is sorted when a search
// first gets that far, and is then shared.
var rings [MaxWithin + 1]struct {
	once  sync.Once
	spots []Spot
}

// ring lists the spots that are over inches-1 and at most inches away: nearest
// first, then rearmost, then leftmost.
func ring(inches int32) []Spot {
	r := &rings[inches]
	r.once.Do(func() {
		outer := inches * stepsPerInch
		inner := (inches - 1) * stepsPerInch
		for ahead := -outer; ahead <= outer; ahead++ {
			for right := -outer; right <= outer; right++ {
				s := Spot{right, ahead}
				if d := s.squaredSteps(); d <= outer*outer && (inches == 0 || d > inner*inner) {
					r.spots = append(r.spots, s)
				}
			}
		}
		slices.SortFunc(r.spots, func(a, b Spot) int {
			return cmp.Or(cmp.Compare(a.squaredSteps(), b.squaredSteps()), cmp.Compare(a.Ahead, b.Ahead),
				cmp.Compare(a.Right, b.Right))
		})
	})
	return r.spots
}

// spotsWithin yields the spots no further off than reach, in order of preference.
func spotsWithin(reach float64) iter.Seq[Spot] {
	if reach > MaxWithin {
		panic("tabletop: a search may not reach beyond MaxWithin")
	}
	steps := (reach + tolerance) * stepsPerInch
	return func(yield func(Spot) bool) {
		for inches := int32(0); float64(inches-1) < reach; inches++ {
			for _, s := range ring(inches) {
				if float64(s.squaredSteps()) > steps*steps || !yield(s) {
					return
				}
			}
		}
	}
}
