package picture

import (
	"fmt"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/interpreter"
)

// tally gives the measures of a play: a line for each that is a side, an enum or a flag, and the counts together.
func tally(play *interpreter.Play) (verdict []string, counts string) {
	var numbers []string
	for _, result := range play.Outcomes {
		if result.Kind == interpreter.Measure && result.Numeric {
			numbers = append(numbers, result.Value+" "+words(result.Name))
		} else if result.Kind == interpreter.Measure {
			verdict = append(verdict, words(result.Name+": "+result.Value))
		}
	}
	return verdict, strings.Join(numbers, ", ")
}

// verdictOf says whether the play may never end, who wins and, if anyone does, at what cost.
func verdictOf(odds *interpreter.Odds) (lines []string) {
	if odds.CutShort > 0 {
		lines = append(lines, fmt.Sprintf("%d of the plays were stopped before they ended.", odds.CutShort))
	} else if odds.Endless.Float > 0 {
		lines = append(lines, "This play may never end: the chance is "+percent(odds.Endless.Float)+".")
	}
	var means []string
	for _, d := range odds.Outcomes {
		if d.Kind == interpreter.Measure && d.Numeric {
			means = append(means, words(d.Name)+" "+render.Mean(d.Mean.Float))
		} else if d.Kind == interpreter.Measure && len(d.Values) > 0 {
			var chances []string
			for _, chance := range d.Values {
				chances = append(chances, chance.Value+" "+percent(chance.Float))
			}
			lines = append(lines, words(d.Name+": "+strings.Join(chances, ", ")))
		}
	}
	if len(lines) > 0 && len(means) > 0 && odds.Endless.Float == 0 {
		lines = append(lines, "on average: "+strings.Join(means, ", "))
	}
	return lines
}
