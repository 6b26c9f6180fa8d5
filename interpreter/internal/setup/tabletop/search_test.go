package tabletop

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// layout moves everything but the table's edges, which it drops.
func (m motion) layout(s Search, teams []team) Search {
	moved := Search{From: m.base(s.From), Width: s.Width, Depth: s.Depth, Within: s.Within}
	for _, o := range s.Table.Impassable {
		moved.Table.Impassable = append(moved.Table.Impassable, m.outline(o))
	}
	for _, b := range s.KeepFrom {
		moved.KeepFrom = append(moved.KeepFrom, m.base(b))
	}
	for _, tm := range teams {
		tm.base = m.base(tm.base)
		tm.decoy = m.base(tm.decoy)
		moved.Occupants = append(moved.Occupants, tm.occupant())
	}
	return moved
}

func TestMovingALayoutChangesNothing(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 5))
		s, teams := randomLayout(r)
		still := motion{}.layout(s, teams).Run()
		moved := randomMotion(r).layout(s, teams).Run()
		if !sameChoice(still, moved) || still.Refused != moved.Refused {
			t.Fatalf("seed %d: %+v became %+v", seed, still, moved)
		}
	}
}

var (
	carrier = Base{Width: 1.2, Depth: 2.4}
	wreck   = team{base: carrier, decoy: carrier, blocks: true}
	truck   = team{base: carrier, decoy: carrier, blocks: true, removable: true}
	shooter = Base{Point{0, 10}, 1, 2, 180}
	deadEnd = []Outline{rectangle(-8, -9, -0.7, 6), rectangle(0.7, -9, 8, 6), rectangle(-0.7, -9, 0.7, -1.3)}
)

func TestFamiliarLayouts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 6))
	splitWall := []Outline{
		rectangle(-9, -1.4, 0, -1.3), rectangle(0, -1.4, 9, -1.3), rectangle(-0.8, -1.3, -0.7, 6),
		rectangle(0.7, -1.3, 0.8, 6),
	}
	for name, c := range map[string]struct {
		terrain  []Outline
		keepFrom []Base
		carrier  team
		within   float64
		want     Result
	}{
		"left before right":  {nil, []Base{shooter}, wreck, 4, Result{Found: true, Spot: Spot{-22, 0}, Moved: 1.1}},
		"exactly in reach":   {nil, nil, wreck, 1.1, Result{Found: true, Spot: Spot{-22, 0}, Moved: 1.1}},
		"just out of reach":  {nil, nil, wreck, 1.09, Result{}},
		"rear before front":  {deadEnd[:2], nil, truck, MaxWithin, Result{Found: true, Spot: Spot{0, -34}, Moved: 1.7}},
		"only way is closer": {deadEnd, []Base{shooter}, wreck, 4, Result{}},
		"carrier taken off":  {deadEnd, []Base{shooter}, truck, 4, Result{Found: true, TakenOff: []int{0}}},
		"no way by a seam":   {splitWall, []Base{shooter}, wreck, 4, Result{}},
	} {
		s := Search{
			Table: Table{Impassable: c.terrain}, From: carrier, Width: 1, Depth: 1, Within: c.within, KeepFrom: c.keepFrom,
		}
		for range 10 {
			m := randomMotion(r)
			if got := m.layout(s, []team{c.carrier}).Run(); !sameChoice(got, c.want) {
				t.Fatalf("%s under %v: got %+v, want %+v", name, m, got, c.want)
			}
		}
	}
}

func TestFindsATightSpot(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 7))
	for range 100 {
		hole := Point{5*r.Float64() - 2.5, 5*r.Float64() - 2.5}
		var walls []team
		for _, way := range []Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			wall := Base{Centre: hole.plus(way.times(10.55)), Width: 20, Depth: 20}
			walls = append(walls, team{base: wall, decoy: wall, blocks: true})
		}
		got := randomMotion(r).layout(Search{From: carrier, Width: 1, Depth: 1, Within: 4}, walls).Run()
		if !got.Found || got.Spot.Base(carrier, 1, 1).Centre.minus(hole).length() > 0.1 {
			t.Fatalf("the hole at %v gave %+v", hole, got)
		}
	}
}

func TestRefusalsCountEverySpotOnce(t *testing.T) {
	m := motion{shift: Point{2, 20}}
	s := m.layout(Search{Table: Table{Impassable: deadEnd}, From: carrier, Width: 1, Depth: 1, Within: 4,
		KeepFrom: []Base{shooter}}, []team{wreck})
	s.Table.Width = 48
	s.Table.Depth = 48
	const spotsIn4Inches = 20081
	r := s.Run().Refused
	if min(r.OffTable, r.Terrain, r.Closer, r.Crowded) == 0 || r.OffTable+r.Terrain+r.Closer+r.Crowded != spotsIn4Inches {
		t.Errorf("got %+v", r)
	}
}

func TestOccupantsAreAskedSparingly(t *testing.T) {
	for seed := range uint64(300) {
		s, teams := randomLayout(rand.New(rand.NewPCG(seed, 8)))
		s = with(s, teams)
		located := make([]int, len(teams))
		offered := make([]int, len(teams))
		for i, o := range s.Occupants {
			s.Occupants[i].Blocks = func() (Base, bool) { located[i]++; return o.Blocks() }
			s.Occupants[i].Removable = func() bool { offered[i]++; return o.Removable() }
		}
		got := s.Run()
		free := got.Found && got.TakenOff == nil
		if slices.Max(located) > 1 || slices.Max(offered) > 1 || free && slices.Max(offered) > 0 {
			t.Fatalf("seed %d: asked where %v and whether removable %v, for %+v", seed, located, offered, got)
		}
		if free {
			s.Within = got.Moved
		}
		for i, o := range s.Occupants {
			if located[i] > 0 && !couldMatter(s, o) {
				t.Fatalf("seed %d: occupant %d was asked about needlessly", seed, i)
			}
		}
	}
}

func couldMatter(s Search, o Occupant) bool {
	for spot := range spotsWithin(s.Within) {
		b := spot.Base(s.From, s.Width, s.Depth)
		if slices.ContainsFunc(o.Places, func(place Base) bool { return Overlap(b, place) }) {
			if _, legal := judge(s, nil, spot); legal {
				return true
			}
		}
	}
	return false
}

func BenchmarkDistance(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		Distance(carrier, shooter)
	}
}

func BenchmarkRun(b *testing.B) {
	open := Search{From: carrier, Width: 2, Depth: 1.25, Within: 4}
	teams := []team{wreck}
	for i := range 9 {
		neighbour := Base{Point{float64(4*i - 18), 5}, 1.2, 2.4, 10}
		teams = append(teams, team{base: neighbour, decoy: neighbour, blocks: true})
	}
	for i := range 5 {
		open.KeepFrom = append(open.KeepFrom, Base{Point{float64(4*i - 8), 16}, 1.2, 2.4, 170})
	}
	walled := open
	surrounded := open
	walled.Width = 1
	walled.Table.Impassable = deadEnd
	surrounded.KeepFrom = append(slices.Clone(open.KeepFrom), Base{Point{-9, -9}, 1, 2, 45}, Base{Point{9, -9}, 1, 2, 0})
	for _, c := range []struct {
		name   string
		search Search
	}{{"open ground", open}, {"dead end", walled}, {"surrounded", surrounded}} {
		s := motion{turn: 30}.layout(c.search, teams)
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				s.Run()
			}
		})
	}
}
