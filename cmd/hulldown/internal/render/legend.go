package render

// This file holds the marks in the cells of a matchup, and what they mean.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// The first two stand in place of a figure, and the rest follow one.
const (
	unplayed      = "?"
	noHarm        = "no harm"
	simulatedMark = "~"
	endlessMark   = "∞"
	drawMark      = "="
)

// A legend knows which marks a matchup has.
type legend struct {
	yardstick result.Yardstick
	bouts     []result.Bout // those that were played, and are not harmless
	cautions  []interpreter.Term

	hasHarmless, hasUnplayed bool
}

func legendOf(m *result.Matchup) legend {
	key := legend{yardstick: m.Yardstick}
	for _, b := range slices.Concat(m.Bouts...) {
		switch {
		case b.Result == nil:
			key.hasUnplayed = true
		case b.Harmless:
			key.hasHarmless = true
		default:
			key.bouts = append(key.bouts, b)
			isNew := func(caution interpreter.Term) bool { return !slices.Contains(key.cautions, caution) }
			key.cautions = append(key.cautions, result.Filter(b.Cautions, isNew)...)
		}
	}
	return key
}

// markOf gives the printers' marks in their order, and then numbers.
func (l legend) markOf(caution interpreter.Term) string {
	marks := [...]string{"*", "†", "‡", "§"}
	at := slices.Index(l.cautions, caution)
	if at < len(marks) {
		return marks[at]
	}
	return fmt.Sprintf("(%d)", at+1)
}

func (l legend) cautionMarks() string { return strings.Join(result.Map(l.cautions, l.markOf), "") }

func (l legend) marksOf(b result.Bout) string {
	marks := strings.Join(result.Map(b.Cautions, l.markOf), "")
	if b.Trials > 0 {
		marks += simulatedMark
	}
	if b.MayNotEnd() {
		marks += endlessMark
	}
	if b.MayDraw {
		marks += drawMark
	}
	return marks
}

// notes explains each mark that occurs.
func (l legend) notes() []string {
	notes := result.Map(l.cautions, func(caution interpreter.Term) string {
		return l.markOf(caution) + " " + cmp.Or(caption(caution.Doc), "The rules caution: "+caution.Name+".")
	})
	if simulated := result.Filter(l.bouts, func(b result.Bout) bool { return b.Trials > 0 }); len(simulated) > 0 {
		notes = append(notes, simulatedMark+" "+simulationNote(simulated))
	}
	if slices.ContainsFunc(l.bouts, func(b result.Bout) bool { return b.MayNotEnd() }) {
		note := " The fight may never end, so it has no means."
		if l.yardstick.IsChance() {
			note = " The fight may never end, which counts for neither side. With no figure, it never does."
		}
		notes = append(notes, endlessMark+note)
	}
	if slices.ContainsFunc(l.bouts, func(b result.Bout) bool { return b.MayDraw }) {
		notes = append(notes, drawMark+" The fight may end with no winner, so the defenders do not win all the rest.")
	}
	if l.hasHarmless {
		notes = append(notes, `"`+noHarm+`": neither side can cause a loss in this play.`)
	}
	if l.hasUnplayed {
		notes = append(notes, unplayed+" The fight could not be played.")
	}
	return notes
}

// simulationNote gives the widest margin of some simulated fights.
func simulationNote(bouts []result.Bout) string {
	fewest := slices.MinFunc(bouts, func(a, b result.Bout) int { return a.Trials - b.Trials })
	note := "Simulated: " + Count(fewest.Trials, "trial")
	if slices.ContainsFunc(bouts, func(b result.Bout) bool { return b.Trials > fewest.Trials }) {
		note += " or more"
	}
	note += fmt.Sprintf(", seed %d.", fewest.Seed)
	figures := result.Map(bouts, func(b result.Bout) *result.Figure { return b.Figures[result.Attackers] })
	figures = result.Filter(figures, func(f *result.Figure) bool { return f != nil })
	if len(figures) > 0 {
		widest := slices.MaxFunc(figures, func(a, b *result.Figure) int { return cmp.Compare(a.Margin(), b.Margin()) })
		note += " The widest 95% margin is " + Write(widest).Margin + "."
	}
	switch ordered := len(result.Filter(bouts, func(b result.Bout) bool { return b.HasOrders() })); {
	case ordered == len(bouts):
		note += " Standing orders stood in for best play."
	case ordered > 0:
		note += fmt.Sprintf(" In %d of them, standing orders stood in for best play.", ordered)
	}
	return note
}
