package tabletop

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

// motion turns a layout clockwise about the origin, and then shifts it.
type motion struct {
	turn  float64
	shift Point
}

func randomMotion(r *rand.Rand) motion {
	return motion{720*r.Float64() - 360, Point{100 * r.Float64(), 100 * r.Float64()}}
}

func (m motion) point(p Point) Point {
	sin, cos := math.Sincos(m.turn * math.Pi / 180)
	return Point{p.X*cos + p.Y*sin + m.shift.X, p.Y*cos - p.X*sin + m.shift.Y}
}

func (m motion) base(b Base) Base {
	return Base{m.point(b.Centre), b.Width, b.Depth, b.Facing + m.turn}
}

func (m motion) outline(o Outline) Outline {
	var moved Outline
	for _, p := range o {
		moved = append(moved, m.point(p))
	}
	return moved
}

func rectangle(left, bottom, right, top float64) Outline {
	return Outline{{left, bottom}, {right, bottom}, {right, top}, {left, top}}
}

func TestMeasuresHoldAtAnyAngle(t *testing.T) {
	type measures struct {
		distance, bearing           float64
		overlap, ahead, aheadOfHalf bool
	}
	home := Base{Width: 2, Depth: 4}
	r := rand.New(rand.NewPCG(1, 1))
	for name, c := range map[string]struct {
		other Base
		want  measures
	}{
		"exactly 2in ahead":   {Base{Point{0, 4.5}, 1, 1, 0}, measures{2, 0, false, true, true}},
		"corner to corner":    {Base{Point{-4.5, -6.5}, 1, 1, 90}, measures{5, 145.3, false, false, false}},
		"corner to side":      {Base{Point{3 + math.Sqrt2, 0}, 2, 2, 45}, measures{2, 90, false, false, true}},
		"level with front":    {Base{Point{1.5, 1.5}, 1, 1, 0}, measures{0, 45, false, false, true}},
		"just past the front": {Base{Point{1.501, 1.501}, 1, 1, 0}, measures{0.001, 45, false, true, true}},
		"level with centre":   {Base{Point{-2, -2}, 1, 4, 180}, measures{0.5, 135, false, false, false}},
		"just overlapping":    {Base{Point{0, -2.499}, 1, 1, 0}, measures{0, 180, true, false, false}},
		"lying across":        {Base{Point{}, 1, 9, 90}, measures{0, 0, true, false, true}},
		"wholly inside":       {Base{Point{0, 1}, 0.5, 0.5, 30}, measures{0, 0, true, false, true}},
	} {
		for range 300 {
			m := randomMotion(r)
			a := m.base(c.other)
			b := m.base(home)
			got := measures{Distance(a, b), Bearing(b, a), Overlap(a, b), AheadOf(a, b), AheadOfCentre(a, b, b.Facing)}
			if got != c.want || Distance(b, a) != got.distance || Overlap(b, a) != got.overlap {
				t.Fatalf("%s under %v: got %+v, want %+v both ways round", name, m, got, c.want)
			}
		}
	}
}

func TestFacingIsClockwise(t *testing.T) {
	east := Base{Point{10, 10}, 2, 4, 90}
	for i, want := range []Point{{12, 11}, {12, 9}, {8, 9}, {8, 11}} {
		if got := east.Corners()[i]; got.minus(want).length() > 1e-9 {
			t.Errorf("corner %d is %v, want %v", i, got, want)
		}
	}
	if got := (Spot{Right: 20, Ahead: 40}).Base(east, 1, 1).Centre; got.minus(Point{12, 9}).length() > 1e-9 {
		t.Errorf("1in right and 2in ahead is %v", got)
	}
	north := Base{Point{10, 20}, 1, 1, 0}
	if !AheadOfCentre(north, east, 0) || AheadOfCentre(north, east, 180) {
		t.Error("the line through the centre does not follow the facing given")
	}
}

var horseshoe = Outline{{0, 0}, {6, 0}, {6, 6}, {4, 6}, {4, 2}, {2, 2}, {2, 6}, {0, 6}, {0, 0}}

func TestCovers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		base Base
		want bool
	}{
		"snug in the bay":  {Base{Point{3, 4}, 2, 4, 0}, false},
		"too wide for it":  {Base{Point{3, 4}, 2.002, 4, 0}, true},
		"wholly inside":    {Base{Point{1, 1}, 1, 1, 20}, true},
		"filling an arm":   {Base{Point{1, 3}, 2, 6, 0}, true},
		"around it all":    {Base{Point{3, 3}, 20, 20, 0}, true},
		"bridging the bay": {Base{Point{3, 4}, 9, 1, 0}, true},
		"corner to corner": {Base{Point{7, 7}, 2, 2, 0}, false},
	} {
		for range 200 {
			if m := randomMotion(r); m.outline(horseshoe).Covers(m.base(c.base)) != c.want {
				t.Fatalf("%s under %v: want %v", name, m, c.want)
			}
		}
	}
}

func TestValidate(t *testing.T) {
	for _, c := range []struct {
		outline Outline
		want    string
	}{
		{horseshoe, ""},
		{Outline{{0, 0}, {0, 1}, {0, 1}, {0, 2}, {2, 0}}, ""},
		{nil, "at least 3"},
		{Outline{{0, 0}, {1, 1}, {0, 0}}, "at least 3"},
		{Outline{{0, 0}, {1, 1}, {3, 3}, {2, 2}}, "no area"},
		{Outline{{0, 0}, {2, 2}, {2, 0}, {0, 2}}, "crosses itself where the side from [0, 0] to [2, 2] meets"},
		{Outline{{0, 0}, {4, 0}, {2, 0}, {2, 2}}, "crosses itself"},
		{Outline{{0, 0}, {4, 0}, {4, 4}, {2, 0}, {0, 4}}, "crosses itself"},
		{Outline{{0, 0}, {math.NaN(), 0}, {0, 1}}, "corner 2"},
	} {
		err := c.outline.Validate()
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.outline, err, c.want)
		}
	}
}

func TestHolds(t *testing.T) {
	for base, want := range map[Base]bool{
		{Point{2, 1}, 2, 4, 90}:       true,
		{Point{2, 1}, 2, 4, 0}:        false,
		{Point{71, 46}, 2, 4, 180}:    true,
		{Point{71.001, 46}, 2, 4, 0}:  false,
		{Point{1.2, 20}, 2, 2, 45}:    false,
		{Point{20, 60}, 0.1, 0.1, 45}: false,
	} {
		if got := (Table{Width: 72, Depth: 48}).Holds(base); got != want {
			t.Errorf("%v: got %v", base, got)
		}
		if !(Table{}).Holds(base) {
			t.Errorf("%v is off a table with no edges", base)
		}
	}
}
