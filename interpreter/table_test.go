package interpreter

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/internal/thorough"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

func TestMovingOrTurningALayoutChangesNoOdds(t *testing.T) {
	oddsOf := func(text string) string {
		odds, err := setUpInThirdEdition(t, text).Odds(t.Context(), Options{Fractions: true})
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		var listed []string
		for _, outcome := range odds.Outcomes {
			for _, chance := range outcome.Values {
				listed = append(listed, fmt.Sprint(outcome.Name, " ", chance.Value, " ", chance.Exact))
			}
		}
		return strings.Join(listed, "\n")
	}
	layouts := thorough.Cases(t, 80)
	random := rand.New(rand.NewPCG(1, 1))
	seen := map[string]bool{}
	for seed := range uint64(layouts) {
		l := openLayout(seed)
		want := oddsOf(l.text(0, tabletop.Point{}))
		seen[want] = true
		for _, turn := range []float64{0, 90, 360 * random.Float64()} {
			moved := l.text(turn, tabletop.Point{X: 200*random.Float64() - 100, Y: 200*random.Float64() - 100})
			if got := oddsOf(moved); got != want {
				t.Fatalf("layout %d, turned by %v:\n%s\ngot\n%s\nwant\n%s", seed, turn, moved, got, want)
			}
		}
	}
	if len(seen) < layouts/2 {
		t.Errorf("%d layouts gave only %d different odds, which tests little", layouts, len(seen))
	}
}

// The limits of a dismount, as docs/reference/positions.md gives them.
const (
	longestDismount = 4
	dismountGrid    = 0.05
)

// An umpire follows the dismounts of a play, and judges each by P5 to P7.
type umpire struct {
	layout
	status map[string]string // as the play stands
	afoot  []standing        // the passengers that have dismounted
}

// newUmpire takes a play back to the moment before its first dismount.
func newUmpire(l layout, played *Play) *umpire {
	u := &umpire{layout: l, status: map[string]string{}}
	for _, result := range played.Outcomes {
		if result.Attribute == "status" {
			u.status[result.Owner] = result.Start
		}
	}
	for _, event := range played.Trace {
		if event.Kind == PlacingEvent {
			break
		}
		u.follow(event)
	}
	return u
}

func (u *umpire) follow(event Event) {
	if team, change, _ := strings.Cut(event.Text, ": status "); event.Kind == ChangeEvent && change != "" {
		u.status[team] = change[strings.LastIndex(change, " ")+1:]
	}
}

func (u *umpire) inPlay(team standing) bool {
	return u.status[team.name] != "destroyed" && u.status[team.name] != "removed"
}

// obstacles splits what takes up room into what must stay and what may be taken off.
func (u *umpire) obstacles() (fixed, removable []standing) {
	fixed = slices.Concat(u.attackers, u.afoot)
	for _, team := range u.defenders {
		isLaden := slices.ContainsFunc(team.passengers, func(p standing) bool {
			return u.inPlay(p) && !slices.ContainsFunc(u.afoot, func(down standing) bool { return down.name == p.name })
		})
		switch {
		case u.inPlay(team) && team.profile != "panzer_iv" && !isLaden:
			removable = append(removable, team)
		case u.inPlay(team), u.status[team.name] == "destroyed" && team.profile != "truck":
			fixed = append(fixed, team)
		}
	}
	return fixed, removable
}

func (u *umpire) isLegal(from, to tabletop.Base, obstacles []standing) bool {
	return apart(from.Centre, to.Centre) <= longestDismount+1e-4 && isClear(to, u.table, obstacles) &&
		!slices.ContainsFunc(u.attackers, func(shooter standing) bool {
			return tabletop.Distance(to, shooter.base) < tabletop.Distance(from, shooter.base)
		}) &&
		!slices.ContainsFunc(u.table.Impassable, func(o tabletop.Outline) bool {
			return pathCrosses(from.Centre, to.Centre, o)
		})
}

func apart(a, b tabletop.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func pathCrosses(from, to tabletop.Point, outline tabletop.Outline) bool {
	side := func(a, b, p tabletop.Point) float64 { return (b.X-a.X)*(p.Y-a.Y) - (b.Y-a.Y)*(p.X-a.X) }
	for i, a := range outline {
		if b := outline[(i+1)%len(outline)]; side(a, b, from)*side(a, b, to) < 0 && side(from, to, a)*side(from, to, b) < 0 {
			return true
		}
	}
	return false
}

// legalSpots tries every spot of the grid within a distance.
func (u *umpire) legalSpots(
	from, passenger tabletop.Base, obstacles []standing, within float64,
) (spots []tabletop.Point) {
	sin, cos := math.Sincos(from.Facing * math.Pi / 180)
	steps := int(within/dismountGrid + 0.5)
	for i := -steps; i <= steps; i++ {
		for j := -steps; j <= steps; j++ {
			right := float64(i) * dismountGrid
			ahead := float64(j) * dismountGrid
			passenger.Centre = tabletop.Point{X: from.Centre.X + right*cos + ahead*sin, Y: from.Centre.Y + ahead*cos - right*sin}
			if math.Hypot(right, ahead) <= within+1e-9 && u.isLegal(from, passenger, obstacles) {
				spots = append(spots, passenger.Centre)
			}
		}
	}
	return spots
}

// judge checks one passenger's dismount, given the teams that were taken off for it, and says how it went.
func (u *umpire) judge(carrier, passenger standing, played *Play, takenOff []string) (string, error) {
	fixed, removable := u.obstacles()
	passenger.base.Facing = carrier.base.Facing
	at, placed := played.Positions[passenger.name]
	if !placed {
		if spots := u.legalSpots(carrier.base, passenger.base, fixed, longestDismount); len(spots) > 0 {
			return "", fmt.Errorf("it found no room, but there is some at %v", spots[0])
		}
		return "no room", nil
	}
	left := slices.DeleteFunc(slices.Clone(removable), func(team standing) bool {
		return slices.Contains(takenOff, team.name)
	})
	if len(left)+len(takenOff) != len(removable) {
		return "", fmt.Errorf("%v may not all be taken off", takenOff)
	}
	// The position is rounded, so the spot of the grid that it stands for is judged.
	moved := apart(tabletop.Point(at), carrier.base.Centre)
	spots := u.legalSpots(carrier.base, passenger.base, slices.Concat(fixed, left), moved+1e-4)
	taken := slices.IndexFunc(spots, func(spot tabletop.Point) bool { return apart(spot, tabletop.Point(at)) < 1e-4 })
	if taken < 0 {
		return "", fmt.Errorf("it may not go to %v", at)
	}
	isNearer := func(spot tabletop.Point) bool { return apart(spot, carrier.base.Centre) < moved-2e-4 }
	if slices.ContainsFunc(spots, isNearer) {
		return "", fmt.Errorf("%v is not the nearest of %v", at, spots)
	}
	if len(takenOff) > 0 &&
		len(u.legalSpots(carrier.base, passenger.base, slices.Concat(fixed, removable), longestDismount)) > 0 {
		return "", fmt.Errorf("%v went, although a spot was free", takenOff)
	}
	passenger.base.Centre = spots[taken]
	u.afoot = append(u.afoot, passenger)
	if len(takenOff) > 0 {
		return "room made", nil
	}
	return "room found", nil
}

// dismountOf gives the events under a passenger's heading in the step that dismounts.
func dismountOf(played *Play, passenger string) []Event {
	start := slices.IndexFunc(played.Trace, func(e Event) bool {
		return e.Rule == "passengers_under_fire.dismount" && e.Kind == SubjectEvent && e.Text == passenger
	})
	if start < 0 {
		return nil
	}
	events := played.Trace[start+1:]
	if end := slices.IndexFunc(events, func(e Event) bool { return e.Depth <= played.Trace[start].Depth }); end >= 0 {
		return events[:end]
	}
	return events
}

func TestEveryDismountIsLegalAndNoRoomIsMissed(t *testing.T) {
	met := map[string]int{}
	for seed := range uint64(300) {
		l := crowdedLayout(seed)
		text := l.text(0, tabletop.Point{})
		played := mustPlay(t, setUpInThirdEdition(t, text), PlayOptions{Seed: seed})
		u := newUmpire(l, played)
		for _, carrier := range l.defenders {
			for _, passenger := range carrier.passengers {
				events := dismountOf(played, passenger.name)
				if events == nil {
					continue
				}
				var takenOff []string
				for _, event := range events {
					if team, _, removed := strings.Cut(event.Text, ": status "); removed && team != passenger.name {
						takenOff = append(takenOff, team)
					}
				}
				how, err := u.judge(carrier, passenger, played, takenOff)
				if err != nil {
					t.Fatalf("seed %d, %s: %v\n%s", seed, passenger.name, err, text)
				}
				for _, event := range events {
					u.follow(event)
				}
				met[how]++
				if u.inPlay(passenger) == (how == "no room") {
					t.Errorf("seed %d: after %s, %s is %s", seed, how, passenger.name, u.status[passenger.name])
				}
			}
		}
	}
	if min(met["no room"], met["room made"], met["room found"]) < 5 {
		t.Errorf("the layouts test too little: %v", met)
	}
	t.Log(met)
}
