package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// A point is a place in the picture, in pixels from the top left.
type point struct{ x, y float64 }

func (p point) plus(q point) point    { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) times(k float64) point { return point{p.x * k, p.y * k} }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }

// heading is one pixel along a facing. The table's +y is up.
func heading(facing float64) point {
	sin, cos := math.Sincos(facing * math.Pi / 180)
	return point{sin, -cos}
}

// A box is an upright rectangle.
type box struct{ low, high point }

func boxAround(points ...point) box {
	b := box{points[0], points[0]}
	for _, p := range points {
		b = box{point{min(b.low.x, p.x), min(b.low.y, p.y)}, point{max(b.high.x, p.x), max(b.high.y, p.y)}}
	}
	return b
}

func (b box) size() point   { return b.high.minus(b.low) }
func (b box) centre() point { return b.low.plus(b.high).times(0.5) }

func (b box) grown(by float64) box {
	return box{b.low.minus(point{by, by}), b.high.plus(point{by, by})}
}

// nearest gives the point of the box that is nearest to another.
func (b box) nearest(p point) point {
	return point{min(max(p.x, b.low.x), b.high.x), min(max(p.y, b.low.y), b.high.y)}
}

// A canvas collects SVG elements. Styles are attributes, since a page that shows the picture may forbid style sheets.
type canvas struct{ bytes.Buffer }

// add writes an element. Its numbers are rounded, so that it comes out the same on every processor.
func (c *canvas) add(format string, args ...any) {
	for i, arg := range args {
		if number, ok := arg.(float64); ok {
			args[i] = pixels(number)
		}
	}
	fmt.Fprintf(c, format+"\n", args...)
}

func pixels(number float64) float64 { return math.Floor(number*10+0.501) / 10 }

func (c *canvas) line(from, to point, style string) {
	c.add(`<line x1="%v" y1="%v" x2="%v" y2="%v" %s/>`, from.x, from.y, to.x, to.y, style)
}

func (c *canvas) rectangle(b box, style string) {
	c.add(`<rect x="%v" y="%v" width="%v" height="%v" %s/>`, b.low.x, b.low.y, b.size().x, b.size().y, style)
}

func (c *canvas) polygon(corners []point, style string) {
	listed := make([]string, len(corners))
	for i, corner := range corners {
		listed[i] = fmt.Sprintf("%v,%v", pixels(corner.x), pixels(corner.y))
	}
	c.add(`<polygon points="%s" %s/>`, strings.Join(listed, " "), style)
}

func (c *canvas) text(baseline point, text, style string) {
	c.add(`<text x="%v" y="%v" %s>%s</text>`, baseline.x, baseline.y, style, escaped(text))
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder never fails
	return out.String()
}

const (
	fontSize   = 12
	lineHeight = 15
)

// widthOf errs on the wide side, since the reader's font is not known.
func widthOf(text string) float64 {
	width := 7 * uniseg.StringWidth(text)
	for _, letter := range text {
		if unicode.IsUpper(letter) || strings.ContainsRune("mw%", letter) {
			width += 3
		}
	}
	return float64(width)
}
