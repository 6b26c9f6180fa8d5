package allocate

import (
	"math/rand/v2"
	"testing"
)

var workloads = []struct {
	name                         string
	offers, each, targets, kinds int
	profiles                     int // targets beyond this many repeat the costs of earlier ones
	span                         int64
	allowed                      float64
}{
	{"100 alike on 40", 1, 100, 40, 1, 40, 1, 1},
	{"1000 alike on 400", 1, 1000, 400, 1, 400, 1, 1},
	{"3x4 on 10", 3, 4, 10, 2, 10, 1, 1},
	{"6x1 on 8 sparse", 6, 1, 8, 2, 8, 1, 0.35},
	{"1000 alike on 400 of 10 profiles", 1, 1000, 400, 1, 10, 1, 1},
	{"3x1667 on 500 of 10 profiles", 3, 1667, 500, 2, 10, 3, 1},
	{"3x1667 on 500", 3, 1667, 500, 2, 500, 3, 1},
	{"3x1667 on 500 tied", 3, 1667, 500, 2, 500, 0, 1},
	{"3x1667 on 500 varied", 3, 1667, 500, 1, 500, 1e9, 1},
	{"200x2 on 200", 200, 2, 200, 3, 200, 3, 1},
	{"200x2 on 200 tied", 200, 2, 200, 200, 200, 0, 1},
	{"200x2 on 200 varied", 200, 2, 200, 200, 200, 1e9, 1},
}

func eachWorkload(b *testing.B, measure func(*testing.B, Problem)) {
	for _, w := range workloads {
		p := Problem{Criteria: []Criterion{Spread, Sum, Sum, Sum, SpreadByKind, Sum, Sum, Sum, Sum}, Targets: w.targets}
		for _, offer := range randomOffers(rand.New(rand.NewPCG(1, 4)), p, w.offers, w.kinds, w.span, w.allowed) {
			for i := range offer.Costs {
				offer.Costs[i] = offer.Costs[i%(w.profiles*len(p.Criteria))]
			}
			p.Batches = append(p.Batches, Batch{offer, w.each})
		}
		b.Run(w.name, func(b *testing.B) {
			b.ReportAllocs()
			measure(b, p)
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	eachWorkload(b, func(b *testing.B, p Problem) {
		var solver Solver
		for b.Loop() {
			solver.Solve(p, nil)
		}
	})
}

func BenchmarkExplain(b *testing.B) {
	eachWorkload(b, func(b *testing.B, p Problem) {
		targets := new(Solver).Solve(p, nil)
		for b.Loop() {
			Explain(p, targets)
		}
	})
}

// BenchmarkJudge refuses a company's volley, of 100 hits of 4 sorts on 40 targets, and finds the nearest legal one.
func BenchmarkJudge(b *testing.B) {
	for name, bindings := range map[string][]Binding{
		"laws":              {Law, Law, Law, Law, Law},
		"a total to pick":   {Law, Law, Law, Counted, Law},
		"one hit at least":  {Law, Law, Once, Free, Free},
		"a law below those": {Law, Law, Once, Law, Free},
	} {
		r := rand.New(rand.NewPCG(1, 8))
		j := &Judge{Problem: Problem{Criteria: []Criterion{Spread, SpreadByKind, Sum, Sum, Sum}, Targets: 40}}
		j.Bindings = bindings
		for _, offer := range randomOffers(r, j.Problem, 4, 2, 1, 1) {
			j.Batches = append(j.Batches, Batch{offer, 25})
		}
		for c, binding := range bindings {
			if binding > Free {
				makePreference(r, j, c)
			}
		}
		piled := make([]int, 100)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if broken, err := j.FirstBroken(piled); broken == Legal || err != nil {
					b.Fatal(broken, err)
				}
				if broken, err := j.FirstBroken(j.Nearest(piled)); broken != Legal || err != nil {
					b.Fatal(broken, err)
				}
			}
		})
	}
}
