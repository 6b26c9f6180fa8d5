package picture

import (
	"fmt"
	"math"
	"slices"

	"github.com/hulldown/hulldown/interpreter"
)

const (
	axisWidth     = 26
	axisHeight    = 18
	headingHeight = 26
	faint         = `fill="#666666" font-size="10"`
)

// A view is a window on the part of the table where the fight is.
type view struct {
	corner point   // the top left, in inches
	scale  float64 // pixels to the inch
	size   point
}

// areaOf bounds the bases of some scenes, in inches.
func areaOf(scenes []scene) box {
	var extremes []point
	for _, s := range scenes {
		for _, b := range s.bases {
			around := boxAround(point{b.At.X, b.At.Y}).grown(math.Hypot(b.Width, b.Depth) / 2)
			extremes = append(extremes, around.low, around.high)
		}
	}
	if len(extremes) == 0 {
		return box{}
	}
	return boxAround(extremes...)
}

// viewOf fits an area into a panel of some width, with a border for labels.
func viewOf(area box, width float64) view {
	const border, tallest, largestScale = 60, 640, 44
	inches := area.size()
	scale := min(largestScale, (width-2*border)/inches.x, (tallest-2*border)/inches.y)
	size := point{width, math.Ceil(inches.y*scale) + 2*border}
	return view{corner: area.centre().plus(point{-size.x, size.y}.times(0.5 / scale)), scale: scale, size: size}
}

func (v view) at(p interpreter.Point) point {
	return point{p.X - v.corner.x, v.corner.y - p.Y}.times(v.scale)
}

// draw draws a scene as a panel, and gives its height.
func (v view) draw(c *canvas, table *interpreter.Table, s scene) float64 {
	c.text(point{0, -8}, s.title, `font-size="14" font-weight="bold"`)
	c.add(`<svg width="%v" height="%v">`, v.size.x, v.size.y) // a nested picture clips what it holds
	v.drawGround(c, table)
	c.add(`</svg>`)
	v.drawAxes(c)

	sheet := newSheet(v.size)
	// Those that moved go on top, since each may have taken the place of a team that is gone.
	// They are in the thick of it, so their labels have first choice of the room.
	stayed := slices.DeleteFunc(slices.Clone(s.bases), func(b base) bool { return b.Carrier != "" })
	moved := slices.DeleteFunc(slices.Clone(s.bases), func(b base) bool { return b.Carrier == "" })
	for _, b := range slices.Concat(stayed, moved) {
		v.drawBase(c, b)
		sheet.take(boxAround(v.corners(b.Piece)...))
	}
	var counts []label
	for _, a := range s.arrows {
		from, to := v.drawArrow(c, a)
		sheet.shun(from, to)
		if a.hits > 1 {
			middle := to.plus(from.minus(to).times(0.4))
			counts = append(counts, label{about: boxAround(middle), notes: []note{{text: fmt.Sprintf("%d hits", a.hits)}}})
		}
	}
	var labels []label
	for _, b := range slices.Concat(moved, stayed) {
		labels = append(labels, label{
			about: boxAround(v.corners(b.Piece)...), notes: b.notes, below: heading(b.Facing).y < -0.1,
		})
	}
	sheet.write(c, slices.Concat(labels, counts, v.terrainLabels(table)))
	return sheet.bottom
}

func (v view) drawGround(c *canvas, table *interpreter.Table) {
	frame := box{high: v.size}
	c.rectangle(frame, `fill="#f8f6ef"`)
	v.eachGridLine(func(_ float64, from, to point) { c.line(from, to, `stroke="#e4e0d3"`) })
	for _, terrain := range table.Terrain {
		style := passable
		if terrain.Impassable {
			style = impassable
		}
		c.polygon(v.outline(terrain), style)
	}
	if edges, shown := v.edgesOf(table); shown {
		beyond := frame.grown(2)
		c.add(`<path d="M%v %vH%vV%vH%[1]vz M%[5]v %vH%vV%vH%[5]vz" fill-rule="evenodd" %[9]s/>`,
			beyond.low.x, beyond.low.y, beyond.high.x, beyond.high.y,
			edges.low.x, edges.low.y, edges.high.x, edges.high.y, offTable)
	}
	c.rectangle(frame, `fill="none" stroke="#999999"`)
}

// edgesOf gives the table's edges, and whether any is in view.
func (v view) edgesOf(table *interpreter.Table) (edges box, shown bool) {
	edges = boxAround(v.at(interpreter.Point{}), v.at(interpreter.Point{X: table.Width, Y: table.Depth}))
	return edges, table.Width > 0 && boxAround(edges.low, edges.high, point{}, v.size) != edges
}

func (v view) outline(terrain interpreter.Terrain) []point {
	corners := make([]point, len(terrain.Outline))
	for i, corner := range terrain.Outline {
		corners[i] = v.at(corner)
	}
	return corners
}

// terrainLabels names each piece of terrain at the middle of what shows of it.
func (v view) terrainLabels(table *interpreter.Table) []label {
	var labels []label
	for _, terrain := range table.Terrain {
		whole := boxAround(v.outline(terrain)...)
		frame := box{high: v.size}
		if shown := (box{frame.nearest(whole.low), frame.nearest(whole.high)}); min(shown.size().x, shown.size().y) > 0 {
			labels = append(labels, label{about: boxAround(shown.centre()), notes: []note{{team: terrain.Name}}})
		}
	}
	return labels
}

// gridStep is a round number of inches that keeps grid lines well apart.
func (v view) gridStep() float64 {
	const closest = 40
	for power := 1.0; ; power *= 10 {
		for _, step := range []float64{power, 2 * power, 5 * power} {
			if step*v.scale >= closest {
				return step
			}
		}
	}
}

// eachGridLine gives each line from the edge where its number goes.
func (v view) eachGridLine(visit func(inches float64, from, to point)) {
	step := v.gridStep()
	for i := int(math.Ceil(v.corner.x / step)); (float64(i)*step-v.corner.x)*v.scale < v.size.x; i++ {
		x := v.at(interpreter.Point{X: float64(i) * step}).x
		visit(float64(i)*step, point{x, v.size.y}, point{x, 0})
	}
	for i := int(math.Floor(v.corner.y / step)); (v.corner.y-float64(i)*step)*v.scale < v.size.y; i-- {
		y := v.at(interpreter.Point{Y: float64(i) * step}).y
		visit(float64(i)*step, point{0, y}, point{v.size.x, y})
	}
}

func (v view) drawAxes(c *canvas) {
	v.eachGridLine(func(inches float64, from, to point) {
		if from.x == to.x {
			c.text(from.plus(point{0, 12}), fmt.Sprint(inches), faint+` text-anchor="middle"`)
		} else {
			c.text(from.plus(point{-4, 3}), fmt.Sprint(inches), faint+` text-anchor="end"`)
		}
	})
}

func (v view) scaleKey() key {
	length := v.gridStep() * v.scale
	return key{text: fmt.Sprintf("%vin", v.gridStep()), sample: func(c *canvas, in box) float64 {
		c.add(`<path d="M%v %vv6h%vv-6" fill="none" stroke="%s" stroke-width="1.5"/>`, in.low.x, in.low.y+4, length, ink)
		return in.low.x + length
	}}
}
