package picture

import (
	"cmp"
	"math"

	"github.com/hulldown/hulldown/interpreter"
)

// corners lists a base's corners clockwise, from the front left.
func (v view) corners(p interpreter.Piece) []point {
	centre := v.at(p.At)
	ahead := heading(p.Facing).times(p.Depth * v.scale / 2)
	right := heading(p.Facing + 90).times(p.Width * v.scale / 2)
	front := centre.plus(ahead)
	back := centre.minus(ahead)
	return []point{front.minus(right), front.plus(right), back.plus(right), back.minus(right)}
}

func (v view) drawBase(c *canvas, b base) {
	fill := defendFill
	corners := v.corners(b.Piece)
	if b.Attacker {
		fill = attackFill
	}
	if shade := b.notes[0].shade; b.Attacker && shade != "" { // it keeps a rim of stripes
		inner := b.Piece
		rim := min(b.Width, b.Depth) / 3
		inner.Width = b.Width - rim
		inner.Depth = b.Depth - rim
		c.polygon(corners, baseStyle(fill))
		c.polygon(v.corners(inner), `fill="`+shade+`"`)
	} else {
		c.polygon(corners, baseStyle(cmp.Or(shade, fill)))
	}
	if b.notes[0].crossed {
		c.cross(corners)
	}
	narrowest := min(b.Width, b.Depth) * v.scale
	c.front(corners[0].plus(corners[1]).times(0.5), b.Facing, min(narrowest/3, 10))
	for _, part := range b.Parts {
		c.part(v.at(b.At), part.Facing, narrowest/4, narrowest*0.65)
	}
}

// front draws a triangle that points along a facing.
func (c *canvas) front(tip point, facing, size float64) {
	back := tip.minus(heading(facing).times(size))
	right := heading(facing + 90).times(size)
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
	from = v.at(a.from.At)
	to = v.at(a.to.At)
	if a.hits == 0 {
		c.line(from, to, moveStroke)
		return from, to
	}
	if apart := to.minus(from).length(); apart > 0 {
		along := to.minus(from).times(1 / apart)
		leave := v.toEdge(a.from, along)
		enter := v.toEdge(a.to, along)
		if apart-leave-enter >= shortest {
			from = from.plus(along.times(leave))
			to = to.minus(along.times(enter))
		}
	}
	c.line(from, to, hitStroke)
	return from, to
}

// toEdge is how far it is from a base's centre to its edge, in a direction.
func (v view) toEdge(p interpreter.Piece, along point) float64 {
	ahead := heading(p.Facing)
	forwards := math.Abs(along.x*ahead.x + along.y*ahead.y)
	sideways := math.Abs(along.x*ahead.y - along.y*ahead.x)
	return min(p.Depth/forwards, p.Width/sideways) * v.scale / 2
}
