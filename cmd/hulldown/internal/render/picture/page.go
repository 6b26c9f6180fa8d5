package picture

import (
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/interpreter"
)

const (
	pageWidth     = 900
	margin        = 16
	titleHeight   = 40
	lineOfVerdict = 20

	ink         = "#1a1a1a"
	attackFill  = "url(#hulldown-stripes)"
	defendFill  = "#ffffff"
	impassable  = `fill="url(#hulldown-hatch)" stroke="#55524a"`
	passable    = `fill="#dde8cf" stroke="#6b7d55" stroke-dasharray="2 3"`
	offTable    = `fill="#b5b5b5" stroke="#1a1a1a" stroke-width="2"`
	hitStroke   = `stroke="#b3261e" stroke-width="1.6" marker-end="url(#hulldown-hit)"`
	moveStroke  = `stroke="#005a9e" stroke-width="2" stroke-dasharray="5 3" marker-end="url(#hulldown-move)"`
	definitions = `<defs>
<pattern id="hulldown-stripes" width="5" height="5" patternUnits="userSpaceOnUse">` +
		`<rect width="5" height="5" fill="#e3eefa"/>` +
		`<rect width="5" height="2" fill="#6a9fd4"/></pattern>
<pattern id="hulldown-hatch" width="9" height="9" patternUnits="userSpaceOnUse">` +
		`<rect width="9" height="9" fill="#dcd8cc"/>` +
		`<path d="M0 0L9 9M9 0L0 9" stroke="#a09b8c"/></pattern>
<marker id="hulldown-hit" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="6" markerHeight="6" orient="auto">` +
		`<path d="M0 0L10 5L0 10z" fill="#b3261e"/></marker>
<marker id="hulldown-move" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="5" markerHeight="5" orient="auto">` +
		`<path d="M1 1L9 5L1 9" fill="none" stroke="#005a9e" stroke-width="2"/></marker>
</defs>`
)

// page lays scenes out between some lines of verdict and a legend: side by side if the fight is deeper than it is
// wide, and otherwise stacked.
func page(table *interpreter.Table, verdict []string, keys []key, scenes ...scene) []byte {
	area := areaOf(scenes)
	columns := 1
	if area.size().y > area.size().x {
		columns = len(scenes)
	}
	width := float64(pageWidth-margin) / float64(columns)
	v := viewOf(area, width-margin-axisWidth)

	var body canvas
	bottom := float64(titleHeight)
	for _, line := range verdict {
		body.text(point{margin, bottom + fontSize}, line, fmt.Sprintf(`font-size="%d"`, sizeToFit(line, 14)))
		bottom += lineOfVerdict
	}
	for row := range slices.Chunk(scenes, columns) {
		top := bottom
		for column, s := range row {
			body.add(`<g transform="translate(%v %v)">`, margin+axisWidth+float64(column)*width, top+headingHeight)
			bottom = max(bottom, top+headingHeight+v.draw(&body, table, s)+margin/2)
			body.add(`</g>`)
		}
	}
	if _, shown := v.edgesOf(table); shown {
		keys = append(keys, key{boxSample(offTable), "off the table"})
	}
	bottom = body.legend(append(keys, v.scaleKey()), bottom) + margin

	var whole canvas
	whole.add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %v %v" width="%[1]v" height="%[2]v" `+
		`role="img" font-family="sans-serif" font-size="%v" fill="%s">`,
		pageWidth, bottom, fontSize, ink)
	whole.add("<title>%s</title>\n%s", escaped(table.Name), definitions)
	whole.rectangle(box{high: point{pageWidth, bottom}}, `fill="#ffffff"`)
	whole.text(point{margin, 28}, table.Name, fmt.Sprintf(`font-size="%d" font-weight="bold"`, sizeToFit(table.Name, 18)))
	whole.add("%s</svg>", body.String())
	return whole.Bytes()
}

// sizeToFit gives the font size, up to a largest, at which a line fits across the page.
func sizeToFit(line string, largest int) int {
	return max(6, min(largest, int(fontSize*(pageWidth-2*margin)/(1.1*widthOf(line)+1))))
}

// A key is one entry of the legend.
type key struct {
	sample sample
	text   string
}

// A sample draws a symbol in a box that it may widen, and gives its right edge.
type sample func(c *canvas, in box) float64

// keysFor lists the symbols that some scenes use.
func keysFor(table *interpreter.Table, scenes ...scene) []key {
	keys := []key{{baseSample(attackFill), "attacker"}, {baseSample(defendFill), "defender"}, {frontSample, "front"}}
	add := func(s sample, text string) {
		if !slices.ContainsFunc(keys, func(k key) bool { return k.text == text }) {
			keys = append(keys, key{s, text})
		}
	}
	for _, team := range table.Teams {
		for _, part := range team.Parts {
			add(partSample, words(part.Name))
		}
		if team.Carrier != "" {
			add(aboardSample, "aboard")
		}
	}
	for _, terrain := range table.Terrain {
		if terrain.Impassable {
			add(boxSample(impassable), "impassable")
		} else {
			add(boxSample(passable), "other terrain")
		}
	}
	for _, s := range scenes {
		for _, a := range s.arrows {
			if a.hits > 0 {
				add(arrowSample(hitStroke), "hit")
			} else {
				add(arrowSample(moveStroke), "move")
			}
		}
	}
	return keys
}

// legend draws keys in rows, and gives the bottom of the last.
func (c *canvas) legend(keys []key, top float64) float64 {
	const gap, widestSample = 14, 100
	at := point{margin + axisWidth, top}
	size := point{22, 14}
	for _, k := range keys {
		if at.x+widestSample+widthOf(k.text) > pageWidth {
			at = point{margin + axisWidth, at.y + size.y + gap/2}
		}
		right := k.sample(c, box{at, at.plus(size)})
		c.text(point{right + 5, at.y + 11}, k.text, "")
		at.x = right + 5 + widthOf(k.text) + gap
	}
	return at.y + size.y
}

func baseStyle(fill string) string {
	return fmt.Sprintf(`fill="%s" stroke="%s" stroke-width="1.2"`, fill, ink)
}

func baseSample(fill string) sample { return boxSample(baseStyle(fill)) }

func boxSample(style string) sample {
	return func(c *canvas, in box) float64 {
		c.rectangle(in, style)
		return in.high.x
	}
}

func arrowSample(style string) sample {
	return func(c *canvas, in box) float64 {
		c.line(point{in.low.x, in.centre().y}, point{in.high.x + 8, in.centre().y}, style)
		return in.high.x + 8
	}
}

func frontSample(c *canvas, in box) float64 {
	c.front(point{in.low.x + 8, in.low.y + 3}, 0, 8)
	return in.low.x + 16
}

func partSample(c *canvas, in box) float64 {
	c.part(point{in.low.x + 5, in.centre().y}, 90, 5, 17)
	return in.high.x
}

func aboardSample(c *canvas, in box) float64 {
	c.text(point{in.low.x, in.low.y + 11}, aboardMark, "")
	return in.low.x + 10
}

func crossSample(c *canvas, in box) float64 {
	c.rectangle(in, baseStyle(defendFill))
	c.cross([]point{in.low, {in.high.x, in.low.y}, in.high, {in.low.x, in.high.y}})
	return in.high.x
}
