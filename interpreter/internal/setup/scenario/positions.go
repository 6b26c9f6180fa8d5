package scenario

import (
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

var terrainKeys = []string{"name", "impassable", "outline"}

// place gives the `at` that applies to a team, and how many teams it is for.
func (m member) place() (at field, teams int, given bool) {
	if m.at != nil {
		return *m.at, 1, true
	}
	at, given = m.entry.fields.get("at")
	return at, m.entry.teams, given
}

// firstPlaced gives the first team that has a position, or -1.
func (b *binder) firstPlaced() int {
	return slices.IndexFunc(b.members, func(m member) bool {
		_, _, given := m.place()
		return given && !m.entry.mounted
	})
}

// readPositions reads either the ranges or the table and what stands on it.
func (b *binder) readPositions() {
	first := b.firstPlaced()
	b.setup.Positioned = first >= 0
	for i, m := range b.members {
		switch {
		case m.entry.mounted:
		case b.setup.Positioned:
			b.stand(m, &b.setup.Teams[i], b.members[first])
		default:
			b.refuseUnplaced(m.entry.fields, "facing")
		}
	}
	for i, m := range b.members {
		team := &b.setup.Teams[i]
		if m.entry.mounted {
			b.mount(m, team)
		} else if b.setup.Positioned && !m.entry.fields.has("facing") {
			b.faceEnemy(team)
		}
	}
	b.settleRanges()
	if !b.setup.Positioned {
		b.refuseUnplaced(b.document.fields, "table", "terrain")
		return
	}
	if f, given := b.document.fields.get("table"); given {
		width, depth := b.size(f.value).Size()
		b.setup.Table.Width = width.Inches()
		b.setup.Table.Depth = depth.Inches()
	}
	if f, given := b.document.fields.get("terrain"); given {
		b.readTerrain(b.itemsOf(f.value, "a list of terrain"))
	}
}

func (b *binder) refuseUnplaced(given fields, keys ...string) {
	for _, key := range keys {
		if f, found := given.get(key); found && (key != "terrain" || !f.value.blank()) {
			b.fail(needsPlaces, f.Span, f.Text)
		}
	}
}

func (b *binder) mount(m member, team *Team) {
	if at, _, given := m.place(); given {
		b.fail(placedPassenger, at.Span, at.Text)
	}
	if facing, given := m.entry.fields.get("facing"); given {
		b.fail(placedPassenger, facing.Span, facing.Text)
	}
	carrier := b.setup.Teams[m.carrier]
	team.At = carrier.At
	team.AtSpan = carrier.AtSpan
	team.Facing = carrier.Facing
}

func (b *binder) stand(m member, team *Team, placed member) {
	if facing, given := m.entry.fields.get("facing"); given {
		team.Facing = b.degrees(facing.value)
	}
	at, teams, given := m.place()
	if !given {
		other, _, _ := placed.place()
		b.add(unplaced.at(m.entry.span, m.entry.name.Text).WithNote(other.Span, "`%s` is placed here", placed.name))
		return
	}
	points := pointsOf(at.value)
	if len(points) != teams {
		b.refusePlaces(m.entry, at, teams)
		return
	}
	point := points[m.index%teams]
	team.At = b.point(point)
	team.AtSpan = point.span
}

// refusePlaces reports an `at` that has not one point for each team.
func (b *binder) refusePlaces(e *entry, at field, teams int) {
	diagnostic := wrongPlaces.at(at.value.span, len(pointsOf(at.value)), teams)
	if profile, given := e.fields.get("profile"); given && e.swappedIn && at.Span.Source != e.span.Source {
		diagnostic = diagnostic.WithNote(e.span, "this unit is swapped in").
			WithHint("Give it points of its own, as in `{%s, at: [[10, 4], [13, 4]]}`.", spellField(profile))
	}
	b.add(diagnostic)
}

// faceEnemy turns a team to the nearest enemy on the table, or to the first listed of several.
// It measures between centres, since the edges of a base depend on its facing.
func (b *binder) faceEnemy(team *Team) {
	nearest := program.Value(math.MaxInt64)
	for i := range b.setup.Teams {
		enemy := &b.setup.Teams[i]
		if enemy.Attacker == team.Attacker || enemy.Carrier >= 0 {
			continue
		}
		x := enemy.At.X - team.At.X
		y := enemy.At.Y - team.At.Y
		if distance := program.LengthOf(math.Hypot(x, y)); distance < nearest {
			nearest = distance
			team.Facing = program.AngleOf(math.Mod(math.Atan2(x, y)*180/math.Pi+360, 360)).Degrees()
		}
	}
	team.Turned = true
}

// pointsOf reads one point, or a list of them.
func pointsOf(n *node) []*node {
	if len(n.items) == 0 || n.items[0].shape != list {
		return []*node{n}
	}
	return n.items
}

func (b *binder) readTerrain(items []*node) {
	corners := 0
	for i, item := range items {
		if !b.is(item, mapping, "terrain with an `outline`") {
			continue
		}
		b.onlyKeys(item.fields, terrainKeys, "terrain")
		terrain := Terrain{Name: numbered("terrain", i+1, len(items)), Span: item.span}
		if f, given := item.fields.get("name"); given {
			name, _ := b.name(f.value)
			terrain.Name = name.Text
		}
		if f, given := item.fields.get("impassable"); given {
			terrain.Impassable = b.flag(f.value)
		}
		f, given := item.fields.get("outline")
		if !given {
			b.fail(missingOutline, item.span)
			continue
		}
		corners += len(f.value.items)
		if corners > MostCorners {
			b.fail(tooManyCorners, f.Span, MostCorners)
			return
		}
		terrain.Outline = b.outline(f.value)
		b.setup.Terrain = append(b.setup.Terrain, terrain)
		if terrain.Impassable {
			b.setup.Table.Impassable = append(b.setup.Table.Impassable, terrain.Outline)
		}
	}
}

func (b *binder) outline(n *node) tabletop.Outline {
	before := b.failures
	b.is(n, list, "a list of corners")
	outline := make(tabletop.Outline, len(n.items))
	for i, corner := range n.items {
		outline[i] = b.point(corner)
	}
	if b.failures == before {
		if err := outline.Validate(); err != nil {
			b.fail(badOutline, n.span, err)
		}
	}
	return outline
}
