package allocate

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/internal/thorough"
)

// randomJudge binds a random problem in any way that an order could.
func randomJudge(r *rand.Rand) *Judge {
	j := &Judge{Problem: randomProblem(r, 5, 4)}
	for c, form := range j.Criteria {
		binding := []Binding{Law, Law, Law, Free, Counted, Once}[r.IntN(6)]
		if binding > Free && form != Sum || binding == Counted && slices.Contains(j.Bindings, Counted) {
			binding = Law
		}
		j.Bindings = append(j.Bindings, binding)
		if binding > Free {
			makePreference(r, j, c)
		}
	}
	return j
}

// makePreference gives a criterion the costs of a `prefer`. One that is counted can ask only about the target.
func makePreference(r *rand.Rand, j *Judge, criterion int) {
	for target := range j.Targets {
		cost := -r.Int64N(2)
		for _, batch := range j.Batches {
			if j.Bindings[criterion] == Once {
				cost = -r.Int64N(2)
			}
			batch.Offer.costsAt(target, len(j.Criteria))[criterion] = cost
		}
	}
}

// A bench judges by the definitions, with every allocation before it.
type bench struct {
	*Judge
	all    [][]int
	scores [][]int64
	usual  map[Quota][]int
}

func newBench(j *Judge) *bench {
	b := &bench{Judge: j, all: slices.Collect(everyAllocation(j.Problem)), usual: map[Quota][]int{}}
	for _, targets := range b.all {
		b.scores = append(b.scores, score(j.Problem, offersByHit(j.Problem), targets))
	}
	return b
}

func (b *bench) firstBroken(allocation int) int {
	own := b.scores[allocation]
	for c, binding := range b.Bindings {
		isBetter := func(rival []int64) bool { return slices.Equal(rival[:c], own[:c]) && rival[c] < own[c] }
		if binding == Law && slices.ContainsFunc(b.scores, isBetter) || binding == Once && b.lacks(allocation, c) > 0 {
			return c
		}
	}
	return Legal
}

// lacks counts the targets by which an allocation falls short of the best one with the same total.
func (b *bench) lacks(allocation, criterion int) int {
	p := b.Problem
	var key Quota
	if counted := slices.Index(b.Bindings, Counted); counted >= 0 {
		key = Quota{counted, int(-b.scores[allocation][counted])}
		p.Quota = &key
	}
	if b.usual[key] == nil {
		b.usual[key] = bruteForce(p)
	}
	return b.covered(criterion, b.usual[key]) - b.covered(criterion, b.all[allocation])
}

func (b *bench) legal() (legal [][]int) {
	for i, targets := range b.all {
		if b.firstBroken(i) == Legal {
			legal = append(legal, targets)
		}
	}
	return legal
}

// promisesNearest is the condition in the comment of [Judge.Nearest].
func (b *bench) promisesNearest() bool {
	wanting := 0
	for c, binding := range b.Bindings {
		if b.isFree(c) && slices.Contains(b.Bindings[c:], Law) {
			return false
		}
		for target := range b.Targets {
			meets := func(offer *Offer) bool { return b.meets(offer, target, c) }
			if binding == Once && slices.ContainsFunc(offersByHit(b.Problem), meets) {
				wanting++
			}
		}
	}
	return wanting <= 1
}

func eachBench(t *testing.T, stream uint64, test func(r *rand.Rand, seed uint64, b *bench)) {
	for seed := range uint64(thorough.Cases(t, 8000)) {
		r := rand.New(rand.NewPCG(seed, stream))
		test(r, seed, newBench(randomJudge(r)))
	}
}

func TestTheJudgeMatchesBruteForce(t *testing.T) {
	eachBench(t, 5, func(_ *rand.Rand, seed uint64, b *bench) {
		for i, targets := range b.all {
			got, err := b.FirstBroken(targets)
			if want := b.firstBroken(i); got != want || err != nil {
				t.Fatalf("seed %d, bindings %v: %v breaks %d, not %d (%v)", seed, b.Bindings, targets, want, got, err)
			}
		}
	})
}

func TestWhateverIsSolvedIsLegal(t *testing.T) {
	var solver Solver
	eachBench(t, 6, func(r *rand.Rand, seed uint64, b *bench) {
		p := b.Problem
		if counted := slices.Index(b.Bindings, Counted); counted >= 0 && r.IntN(4) > 0 {
			p.Quota = &Quota{counted, r.IntN(6)}
		}
		targets := solver.Solve(p, nil)
		if broken, err := b.FirstBroken(targets); broken != Legal || err != nil {
			t.Fatalf("seed %d, bindings %v: %v breaks %d (%v)", seed, b.Bindings, targets, broken, err)
		}
	})
}

func TestNearestIsLegalAndNear(t *testing.T) {
	eachBench(t, 7, func(r *rand.Rand, seed uint64, b *bench) {
		given := slices.Clone(b.all[r.IntN(len(b.all))])
		if len(given) > 0 && b.Targets > 0 && r.IntN(4) == 0 {
			given[r.IntN(len(given))] = r.IntN(b.Targets) // perhaps out of reach
		}
		got := b.Nearest(given)
		legal := b.legal()
		if !slices.ContainsFunc(legal, func(targets []int) bool { return slices.Equal(targets, got) }) {
			t.Fatalf("seed %d, bindings %v: %v, for %v, is illegal", seed, b.Bindings, got, given)
		}
		nearer := slices.IndexFunc(legal, func(targets []int) bool { return moved(given, targets) < moved(given, got) })
		if nearer >= 0 && b.promisesNearest() {
			t.Fatalf("seed %d, bindings %v: %v is nearer to %v than %v is", seed, b.Bindings, legal[nearer], given, got)
		}
	})
}
