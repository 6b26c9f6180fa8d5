package picture

import "math"

const (
	aboardMark  = "+"
	swatchWidth = 14
)

// A label is some notes about something, which belong close to it.
type label struct {
	about box
	notes []note
	below bool // it would rather be below than above
}

// A row is one line of a label.
type row struct {
	name, text, swatch string
}

// rows puts a team's own note under its name, to keep the label narrow, and each passenger's on one line.
func (l label) rows() []row {
	var rows []row
	if own := l.notes[0]; own.team != "" {
		rows = append(rows, row{name: own.team})
	}
	if own := l.notes[0]; own.text != "" {
		rows = append(rows, row{text: own.text})
	}
	for _, passenger := range l.notes[1:] {
		rows = append(rows, row{aboardMark + " " + passenger.team + " ", passenger.text, passenger.shade})
	}
	return rows
}

func (r row) width() float64 {
	width := widthOf(r.name) + 1.12*widthOf(r.text) // the text is bold
	if r.swatch != "" {
		width += swatchWidth
	}
	return width
}

// A sheet knows which parts of a panel are in use, so that a label covers no base and no other label.
type sheet struct {
	width, bottom float64
	cells         map[cell]use
}

type cell struct{ x, y int }

const cellSize = 3

// A use is how much something minds being covered.
type use uint8

const (
	free use = iota
	shunned
	taken
)

func newSheet(size point) *sheet {
	s := &sheet{width: size.x, bottom: size.y, cells: map[cell]use{}}
	s.take(box{point{0, size.y}, point{size.x, size.y + axisHeight}})
	return s
}

func cellAt(p point) cell { return cell{int(pixels(p.x) / cellSize), int(pixels(p.y) / cellSize)} }

func (s *sheet) take(b box) {
	s.bottom = max(s.bottom, b.high.y)
	low := cellAt(b.low)
	high := cellAt(b.high)
	for y := low.y; y <= high.y; y++ {
		for x := low.x; x <= high.x; x++ {
			s.cells[cell{x, y}] = taken
		}
	}
}

// shun marks a line that labels keep off if they can.
func (s *sheet) shun(from, to point) {
	steps := int(to.minus(from).length()) + 1
	for i := range steps {
		at := cellAt(from.plus(to.minus(from).times(float64(i) / float64(steps))))
		s.cells[at] = max(s.cells[at], shunned)
	}
}

func (s *sheet) fits(b box, tolerated use) bool {
	if b.low.x < 0 || b.low.y < 0 || b.high.x > s.width {
		return false
	}
	low := cellAt(b.low)
	high := cellAt(b.high)
	for y := low.y; y <= high.y; y++ {
		for x := low.x; x <= high.x; x++ {
			if s.cells[cell{x, y}] > tolerated {
				return false
			}
		}
	}
	return true
}

// findRoom looks further and further from something for a free box. If there is none, the label goes below the panel.
func (s *sheet) findRoom(l label, size point) box {
	const nearest, stride, near, furthest = 5, 6, 40, 300
	// In quarter turns from the side that it would rather have: the four sides, and then the slants.
	turns := []float64{0, 2, 1, 3, 0.5, 3.5, 1.5, 2.5, 0.25, 3.75, 1.75, 2.25, 0.75, 3.25, 1.25, 2.75}
	about := l.about
	start := 0.0
	if l.below {
		start = 180
	}
	for tolerated, limit := range []float64{free: near, shunned: furthest} {
		for gap := float64(nearest); gap <= limit; gap += stride {
			reach := about.size().plus(size).times(0.5).plus(point{gap, gap})
			for _, turn := range turns {
				way := heading(start + 90*turn)
				way = way.times(1 / max(math.Abs(way.x), math.Abs(way.y)))
				low := about.centre().plus(point{way.x * reach.x, way.y * reach.y}).minus(size.times(0.5))
				if room := (box{low, low.plus(size)}); s.fits(room, use(tolerated)) {
					return room
				}
			}
		}
	}
	low := point{max(0, min(about.centre().x, s.width-size.x)), s.bottom + cellSize}
	return box{low, low.plus(size)}
}

// write places labels in turn. A line ties each to what it is about.
func (s *sheet) write(c *canvas, labels []label) {
	var above canvas // so that no line runs over a label
	for _, l := range labels {
		rows := l.rows()
		size := point{0, float64(len(rows)) * lineHeight}
		for _, r := range rows {
			size.x = max(size.x, r.width()+4)
		}
		room := s.findRoom(l, size)
		s.take(room)
		start := room.nearest(l.about.centre())
		c.line(start, l.about.nearest(start), `stroke="#555555" stroke-width="0.8"`)
		above.rectangle(room, `class="label" rx="2" fill="#ffffff" fill-opacity="0.9" stroke="#cccccc" stroke-width="0.5"`)
		for i, r := range rows {
			above.row(r, point{room.low.x + 3, room.low.y + float64(i)*lineHeight + 11.5}, room.high.x)
		}
	}
	c.Write(above.Bytes())
}

func (c *canvas) row(r row, baseline point, right float64) {
	c.add(`<text x="%v" y="%v">%s<tspan font-weight="bold">%s</tspan></text>`, baseline.x, baseline.y, escaped(r.name),
		escaped(r.text))
	if r.swatch != "" {
		low := point{right - swatchWidth + 1, baseline.y - 9}
		c.rectangle(box{low, low.plus(point{10, 10})}, baseStyle(r.swatch))
	}
}
