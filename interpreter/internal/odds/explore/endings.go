package explore

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
)

// endings gathers the overlays that runs end with, and adds up the weights of those that repeat.
type endings[W any] struct {
	changes []Change // overlay after overlay
	starts  []int    // of each overlay, and then the end of the last
	weights []W
	index   chance.Index
}

func (e *endings[W]) at(i int) []Change { return e.changes[e.starts[i]:e.starts[i+1]] }

func (x *Explorer[W]) newEndings() *endings[W] {
	last := len(x.spare) - 1
	if last < 0 {
		return &endings[W]{starts: []int{0}}
	}
	e := x.spare[last]
	x.spare = x.spare[:last]
	e.changes = e.changes[:0]
	e.starts = e.starts[:1]
	e.weights = e.weights[:0]
	e.index.Clear()
	return e
}

// enumerate runs a body along every path, from an overlay that has a weight.
func (x *Explorer[W]) enumerate(s *scope[W], from []Change, weight *W, body func(), ends *endings[W]) {
	outer := s.path
	s.path = path[W]{choices: outer.choices[len(outer.choices):]} // in the outer path's spare room
	for more := true; more; more = s.path.advance() {
		s.overlay = append(s.overlay[:0], from...)
		x.Machine.Forget()
		body()
		made := s.path.choices
		if s.undecided {
			made = made[:len(made)-1]
		}
		product := *weight
		for i := range made {
			if len(made[i].weights) > 1 {
				product = x.numbers.Product(product, made[i].weights[made[i].taken])
			}
		}
		x.Spend(50 + len(made)*x.numbers.Cost(weight, &x.one))
		x.endRun(s, product, ends)
	}
	if len(outer.choices) == 0 {
		outer.choices = s.path.choices // which may have grown
	}
	s.path = outer
}

// endRun adds the ending of a run or, if its last choice is undecided, the ending of each branch of that.
func (x *Explorer[W]) endRun(s *scope[W], weight W, ends *endings[W]) {
	x.weight = weight
	if !s.undecided {
		x.end(s.overlay, &x.one, ends)
		return
	}
	last := &s.path.choices[len(s.path.choices)-1]
	s.undecided = false
	last.taken = len(last.weights)
	x.saved = append(x.saved[:0], s.overlay...)
	for branch := range last.weights {
		s.overlay = append(s.overlay[:0], x.saved...)
		s.apply(last, branch)
		x.end(s.overlay, &last.weights[branch], ends)
	}
}

// end adds an ending, whose weight is that of the run times another.
func (x *Explorer[W]) end(overlay []Change, weight *W, ends *endings[W]) {
	x.Spend(60 + 10*len(overlay) + x.numbers.Cost(&x.weight, weight))
	var hash chance.Hash
	for _, change := range overlay {
		hash = hash.With(int64(change.Cell)).With(int64(change.By))
	}
	i, isNew := ends.index.Number(hash, func(i int) bool { return slices.Equal(ends.at(i), overlay) })
	if isNew {
		var zero W
		ends.changes = append(ends.changes, overlay...)
		ends.weights = append(ends.weights, zero)
		ends.starts = append(ends.starts, len(ends.changes))
		x.meter.Fit(4 * (16*len(ends.changes) + i*(32+x.numbers.Bytes(&x.weight))))
	}
	x.numbers.AddProduct(&ends.weights[i], &x.weight, weight)
}

// fold runs a loop a turn at a time, merging the paths after each. That is sound
// because nothing but the overlay passes from one turn to the next.
func (x *Explorer[W]) fold(s *scope[W], n int, body func(int)) *endings[W] {
	sofar := x.newEndings()
	sofar.changes = append(sofar.changes, s.overlay...)
	sofar.starts = append(sofar.starts, len(s.overlay))
	sofar.weights = append(sofar.weights, x.one)
	turn := 0
	once := func() { body(turn) }
	for ; turn < n; turn++ {
		ends := x.newEndings()
		for i := range sofar.weights {
			x.enumerate(s, sofar.at(i), &sofar.weights[i], once, ends)
		}
		x.numbers.Align(ends.weights)
		x.spare = append(x.spare, sofar)
		sofar = ends
	}
	return sofar
}
