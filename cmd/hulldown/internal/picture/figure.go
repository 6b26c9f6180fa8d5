package picture

import (
	"cmp"
	"math"

	"github.com/hulldown/hulldown/interpreter"
)

// corners lists a base's corners clockwise, from the front left.
func (v view) corners(p interpreter.Piece) []point {
	centre := v.at(p.At)
	ahead, right := heading(p.Facing).times(p.Depth*v.scale/2), heading(p.Facing+90).times(p.Width*v.scale/2)
	front, back := centre.plus(ahead), centre.minus(ahead)
	return []point{front.minus(right), front.plus(right), back.plus(right), back.minus(right)}
}

func (v view) drawFigure(c *canvas, f figure) {
	fill, corners := defendFill, v.corners(f.Piece)
	if f.Attacker {
		fill = attackFill
	}
	if shade := f.notes[0].shade; f.Attacker && shade != "" { // it keeps a rim of stripes
		inner := f.Piece
		rim := min(f.Width, f.Depth) / 3
		inner.Width, inner.Depth = f.Width-rim, f.Depth-rim
		c.polygon(corners, baseStyle(fill))
		c.polygon(v.corners(inner), `fill="`+shade+`"`)
	} else {
		c.polygon(corners, baseStyle(cmp.Or(shade, fill)))
	}
	if f.notes[0].crossed {
		c.cross(corners)
	}
	narrowest := min(f.Width, f.Depth) * v.scale
	c.front(corners[0].plus(corners[1]).times(0.5), f.Facing, min(narrowest/3, 10))
	for _, part := range f.Parts {
		c.part(v.at(f.At), part.Facing, narrowest/4, narrowest*0.65)
	}
}

// front draws a triangle that points along a facing.
func (c *canvas) front(tip point, facing, size float64) {
	back, right := tip.minus(heading(facing).times(size)), heading(facing+90).times(size)
	c.polygon([]point{tip, back.plus(right), back.minus(right)}, `stroke="#ffffff" stroke-width="0.6"`)
}

// part draws a disc with a pointer.
func (c *canvas) part(centre point, facing, radius, reach float64) {
	c.line(centre, centre.plus(heading(facing).times(reach)), `stroke="`+ink+`" stroke-width="2.5"`)
	c.add(`<circle cx="%v" cy="%v" r="%v" %s/>`, centre.x, centre.y, radius, baseStyle(defendFill))
}

func (c *canvas) cross(corners []point) {
	const style = `stroke="#b3261e" stroke-width="2.5"`
	c.line(corners[0], corners[2], style)
	c.line(corners[1], corners[3], style)
}

// drawArrow draws a move from centre to centre, or a hit from edge to edge if there is room, and gives its ends.
func (v view) drawArrow(c *canvas, a arrow) (from, to point) {
	const shortest = 12
	from, to = v.at(a.from.At), v.at(a.to.At)
	if a.hits == 0 {
		c.line(from, to, moveStroke)
		return from, to
	}
	if apart := to.minus(from).length(); apart > 0 {
		along := to.minus(from).times(1 / apart)
		if leave, enter := v.toEdge(a.from, along), v.toEdge(a.to, along); apart-leave-enter >= shortest {
			from, to = from.plus(along.times(leave)), to.minus(along.times(enter))
		}
	}
	c.line(from, to, hitStroke)
	return from, to
}

// toEdge is how far it is from a base's centre to its edge, in a direction.
func (v view) toEdge(p interpreter.Piece, along point) float64 {
	ahead := heading(p.Facing)
	forwards, sideways := math.Abs(along.x*ahead.x+along.y*ahead.y), math.Abs(along.x*ahead.y-along.y*ahead.x)
	return min(p.Depth/forwards, p.Width/sideways) * v.scale / 2
}
