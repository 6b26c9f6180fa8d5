package interpreter

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

var thirdEdition = sync.OnceValues(func() (*Ruleset, error) { return Load("fow-v3") })

func setUpInThirdEdition(t *testing.T, text string) *Fight {
	t.Helper()
	rules, err := thirdEdition()
	if err != nil {
		t.Fatal(err)
	}
	scenarios, err := ReadScenarios("layout.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	fight, err := rules.SetUp(t.Context(), scenarios[0])
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return fight
}

// A layout is a random scenario with positions.
type layout struct {
	play                 string
	table                tabletop.Table
	attackers, defenders []standing
}

// A standing is a team of a layout.
type standing struct {
	name, profile, more string
	base                tabletop.Base
	turret              float64
	passengers          []standing
}

// A scatterer puts things down on a square at random, where they are allowed to stand.
type scatterer struct {
	*rand.Rand
	layout
	side float64
}

func (s *scatterer) between(low, high float64) float64 {
	return math.Round((low+s.Float64()*(high-low))*100) / 100
}

func (s *scatterer) point() tabletop.Point {
	return tabletop.Point{X: s.between(0, s.side), Y: s.between(0, s.side)}
}

func (s *scatterer) addTerrain() {
	at := s.point()
	s.table.Impassable = append(s.table.Impassable, tabletop.Outline{
		at, {X: at.X + s.between(1, 4), Y: at.Y + s.between(-1, 0.4)}, {X: at.X + s.between(0, 1), Y: at.Y + s.between(1, 4)},
	})
}

// stand finds a place for a team, or gives up.
func (s *scatterer) stand(side *[]standing, team standing) {
	for range 100 {
		team.base = tabletop.Base{Centre: s.point(), Width: 1.2, Depth: 2.4, Facing: s.between(0, 360)}
		team.turret = s.between(0, 360)
		if isClear(team.base, s.table, slices.Concat(s.attackers, s.defenders)) {
			*side = append(*side, team)
			return
		}
	}
}

func isClear(base tabletop.Base, table tabletop.Table, others []standing) bool {
	return table.Holds(base) &&
		!slices.ContainsFunc(others, func(other standing) bool { return tabletop.Overlap(base, other.base) }) &&
		!slices.ContainsFunc(table.Impassable, func(outline tabletop.Outline) bool { return outline.Covers(base) })
}

// text writes the layout as a scenario, turned clockwise about the origin and then moved.
func (l layout) text(turn float64, move tabletop.Point) string {
	sin, cos := math.Sincos(turn * math.Pi / 180)
	place := func(p tabletop.Point) string {
		return fmt.Sprintf("[%.8f, %.8f]", p.X*cos+p.Y*sin+move.X, p.Y*cos-p.X*sin+move.Y)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "play: %s\n", l.play)
	if l.table.Width > 0 {
		fmt.Fprintf(&out, "table: [%v, %v]\n", l.table.Width, l.table.Depth)
	}
	fmt.Fprintln(&out, "terrain:")
	for _, o := range l.table.Impassable {
		fmt.Fprintf(&out, "- {impassable: true, outline: [%s, %s, %s]}\n", place(o[0]), place(o[1]), place(o[2]))
	}
	for i, side := range [][]standing{l.attackers, l.defenders} {
		fmt.Fprintln(&out, []string{"attackers:", "defenders:"}[i])
		for _, team := range side {
			fmt.Fprintf(&out, "- {name: %s, profile: %s, at: %s, facing: %.6f, turret_facing: %.6f, "+
				"base: [1.2, 2.4], %s passengers: [",
				team.name, team.profile, place(team.base.Centre),
				math.Mod(team.base.Facing+turn, 360), math.Mod(team.turret+turn, 360), team.more)
			for _, passenger := range team.passengers {
				fmt.Fprintf(&out, "{name: %s, type: infantry, base: [%v, %v]}, ",
					passenger.name, passenger.base.Width, passenger.base.Depth)
			}
			fmt.Fprintln(&out, "]}")
		}
	}
	return out.String()
}

// crowdedLayout is a small table on which passengers often find little room, or none.
func crowdedLayout(seed uint64) layout {
	s := scatterer{Rand: rand.New(rand.NewPCG(seed, 1)), side: 9}
	s.play = "shooting"
	s.table = tabletop.Table{Width: s.side, Depth: s.side}
	for range 1 + s.IntN(2) {
		s.addTerrain()
	}
	for i := range 1 + s.IntN(2) {
		weapon := fmt.Sprintf("weapons: [{anti_tank: 10, firepower: 3+, hits: %d}],", 2-2*i)
		s.stand(&s.attackers, standing{name: fmt.Sprint("shooter", i), profile: "sherman", more: weapon})
	}
	for i := range 5 {
		carrier := standing{name: fmt.Sprint("carrier", i), profile: []string{"panzer_iv", "halftrack", "truck"}[s.IntN(3)]}
		for j := range 4 * s.IntN(2) {
			base := tabletop.Base{Width: s.between(1, 2.5), Depth: s.between(1, 2)}
			carrier.passengers = append(carrier.passengers, standing{name: fmt.Sprint("squad", i, "-", j), base: base})
		}
		s.stand(&s.defenders, carrier)
	}
	return s.layout
}

// openLayout has no edges. Its distances straddle the reach of an assault, or long range.
func openLayout(seed uint64) layout {
	s := scatterer{Rand: rand.New(rand.NewPCG(seed, 2)), layout: layout{play: "shooting"}, side: 28}
	if seed%2 == 0 {
		s.play = "assault"
		s.side = 7
	}
	s.addTerrain()
	for i := range 2 {
		s.stand(&s.attackers, standing{
			name: fmt.Sprint("attacker", i), profile: []string{"sherman", "pak40", "six_pounder"}[s.IntN(3)],
		})
	}
	rider := standing{name: "rider", base: tabletop.Base{Width: 2, Depth: 1.25}}
	s.stand(&s.defenders, standing{name: "tank", profile: "panzer_iv", passengers: []standing{rider}})
	s.stand(&s.defenders, standing{name: "other", profile: []string{"stug", "pak40", "panther"}[s.IntN(3)]})
	return s.layout
}
