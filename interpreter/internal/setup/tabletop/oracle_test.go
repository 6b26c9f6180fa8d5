package tabletop

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
)

// sidesMeet and polygonGap measure side by side, as the package itself does not.
func sidesMeet(a, b, c, d Point) bool {
	turn := func(p, q, r Point) float64 { return q.minus(p).cross(r.minus(p)) }
	return turn(a, b, c)*turn(a, b, d) < 0 && turn(c, d, a)*turn(c, d, b) < 0
}

func polygonGap(p, q Outline) float64 {
	if p.contains(q[0]) || q.contains(p[0]) {
		return 0
	}
	gap := math.Inf(1)
	for i, a := range p {
		for j, c := range q {
			b := p[(i+1)%len(p)]
			d := q[(j+1)%len(q)]
			if sidesMeet(a, b, c, d) {
				return 0
			}
			gap = min(gap, planar.DistanceFrom(orb.LineString{a.orb(), b.orb()}, c.orb()), segment{c, d}.distanceTo(a))
		}
	}
	return gap
}

func randomBase(r *rand.Rand, spread float64) Base {
	centre := Point{10 + spread*(2*r.Float64()-1), 10 + spread*(2*r.Float64()-1)}
	return Base{centre, 0.3 + 1.5*r.Float64(), 0.3 + 1.5*r.Float64(), 360 * r.Float64()}
}

// randomStar is a simple polygon that is usually concave.
func randomStar(r *rand.Rand) Outline {
	var o Outline
	centre := randomBase(r, 2.5).Centre
	corners := 3 + r.IntN(5)
	for i := range corners {
		o = append(o, centre.plus(direction(360*float64(i)/float64(corners)).times(0.1+1.5*r.Float64())))
	}
	return o
}

func TestMeasuresMatchSideBySide(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	for range 5000 {
		a := randomBase(r, 2)
		b := randomBase(r, 2)
		star := randomStar(r)
		as := a.Corners()
		bs := b.Corners()
		if gap := polygonGap(as[:], bs[:]); math.Abs(Distance(a, b)-gap) > tolerance || Overlap(a, b) != (gap == 0) {
			t.Fatalf("%v and %v: distance %v and overlap %v, but the gap is %v", a, b, Distance(a, b), Overlap(a, b), gap)
		}
		if gap := polygonGap(as[:], star); star.Covers(a) != (gap == 0) || star.Validate() != nil {
			t.Fatalf("%v and %v: the gap is %v, and the outline's fault %v", a, star, gap, star.Validate())
		}
	}
}

// team is the truth behind an Occupant.
type team struct {
	base, decoy       Base
	blocks, removable bool
}

func (tm team) occupant() Occupant {
	return Occupant{
		Places:    []Base{tm.decoy, tm.base},
		Blocks:    func() (Base, bool) { return tm.base, tm.blocks },
		Removable: func() bool { return tm.removable },
	}
}

func with(s Search, teams []team) Search {
	s.Occupants = nil
	for _, tm := range teams {
		s.Occupants = append(s.Occupants, tm.occupant())
	}
	return s
}

func randomLayout(r *rand.Rand) (Search, []team) {
	s := Search{
		From: randomBase(r, 0.3), Width: 0.3 + r.Float64(), Depth: 0.3 + r.Float64(), Within: 0.2 + 1.2*r.Float64(),
	}
	if r.IntN(2) == 0 {
		s.Table.Width = 10.5 + 2*r.Float64()
		s.Table.Depth = 10.5 + 2*r.Float64()
	}
	for range r.IntN(4) {
		s.Table.Impassable = append(s.Table.Impassable, randomStar(r))
	}
	for range r.IntN(3) {
		s.KeepFrom = append(s.KeepFrom, randomBase(r, 6))
	}
	teams := []team{{s.From, s.From, r.IntN(4) > 0, r.IntN(2) > 0}}
	for range r.IntN(9) {
		teams = append(teams, team{randomBase(r, 1.5), randomBase(r, 2), r.IntN(5) > 0, r.IntN(4) > 0})
	}
	return s, teams
}

// judge says whether a spot is legal, and whom it takes off.
func judge(s Search, teams []team, spot Spot) (takenOff []int, legal bool) {
	b := spot.Base(s.From, s.Width, s.Depth)
	if b.Centre.minus(s.From.Centre).length() > s.Within+tolerance || !s.Table.Holds(b) {
		return nil, false
	}
	for i, tm := range teams {
		if tm.blocks && Overlap(b, tm.base) {
			if !tm.removable {
				return nil, false
			}
			takenOff = append(takenOff, i)
		}
	}
	closer := func(k Base) bool { return Distance(b, k) < Distance(s.From, k) }
	inTheWay := func(o Outline) bool {
		return o.Covers(b) || polygonGap(o, Outline{s.From.Centre, b.Centre}) <= tolerance
	}
	return takenOff, !slices.ContainsFunc(s.KeepFrom, closer) && !slices.ContainsFunc(s.Table.Impassable, inTheWay)
}

// bruteForce judges every spot, from the rear left, and keeps the first of the best.
func bruteForce(s Search, teams []team) Result {
	var best Result
	reach := int32(s.Within/Step) + 1
	for ahead := -reach; ahead <= reach; ahead++ {
		for right := -reach; right <= reach; right++ {
			spot := Spot{right, ahead}
			takenOff, legal := judge(s, teams, spot)
			moved := roundLength(math.Hypot(float64(right), float64(ahead)) * Step)
			if legal && (!best.Found ||
				cmp.Or(cmp.Compare(len(takenOff), len(best.TakenOff)), cmp.Compare(moved, best.Moved)) < 0) {
				best = Result{Found: true, Spot: spot, Moved: moved, TakenOff: takenOff}
			}
		}
	}
	return best
}

func sameChoice(a, b Result) bool {
	return a.Found == b.Found && a.Spot == b.Spot && a.Moved == b.Moved && slices.Equal(a.TakenOff, b.TakenOff)
}

func TestRunMatchesBruteForce(t *testing.T) {
	seen := map[int]int{} // layouts by the number taken off, or -1 for no room
	for seed := range uint64(500) {
		s, teams := randomLayout(rand.New(rand.NewPCG(seed, 4)))
		got := with(s, teams).Run()
		want := bruteForce(s, teams)
		if !sameChoice(got, want) {
			t.Fatalf("seed %d: got %+v, want %+v", seed, got, want)
		}
		if got.Found {
			seen[len(got.TakenOff)]++
		} else {
			seen[-1]++
		}
	}
	if min(seen[-1], seen[0], seen[1], seen[2]) < 5 {
		t.Errorf("the layouts are too much alike: %v", seen)
	}
}
