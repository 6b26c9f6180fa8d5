package narrate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A briefRoll is a roll in as few words as will do.
type briefRoll struct {
	line         *program.Line
	dice         []int
	faces, needs string // such as "2+6" and " against anti tank 10"
	verdict      string // the name of the row that read it, or how a test went
	hits         int    // that it scored
}

var kindOfDice = regexp.MustCompile(` on \d*d\d+`)

// briefly shortens the words of a roll: its faces, and what it needs.
func briefly(roll Event, throw dice.Throw, faces, needs string) *briefRoll {
	brief := &briefRoll{line: roll.Line, dice: roll.Dice, faces: faces, needs: strings.TrimPrefix(needs, ",")}
	if throw.Test {
		brief.needs = fmt.Sprintf(" (%d+)", throw.Needed)
	}
	switch {
	case len(roll.Dice) == 0 && throw.Test:
		brief.faces = "needs"
		brief.needs = fmt.Sprintf(" %d+", throw.Needed)
	case len(roll.Dice) == 0:
		brief.faces = "with no die"
	case len(roll.Dice) == 1 && throw.Bonus != 0:
		brief.faces = fmt.Sprintf("%d%+d", roll.Dice[0], throw.Bonus)
	default:
		brief.faces = kindOfDice.ReplaceAllString(faces, "")
	}
	return brief
}

func (r *briefRoll) isLike(other *briefRoll) bool {
	return r.line == other.line && r.needs == other.needs
}

// A passage is some rolls in a row, which a brief story tells on one line.
type passage []*briefRoll

func (p passage) dice() (faces []int) {
	for _, roll := range p {
		faces = append(faces, roll.dice...)
	}
	return faces
}

// clauses groups the rolls that follow one another and need the same. A roll with no dice is told only once.
func (p passage) clauses() (clauses []passage) {
	for i, roll := range p {
		if len(roll.dice) == 0 && slices.ContainsFunc(p[:i], roll.isLike) {
			continue
		}
		if last := len(clauses) - 1; last >= 0 && roll.isLike(clauses[last][0]) {
			clauses[last] = append(clauses[last], roll)
		} else {
			clauses = append(clauses, passage{roll})
		}
	}
	return clauses
}

// rolls gives text such as "to hit 2, 6 (3+)".
func (p passage) rolls() string {
	var texts []string
	for _, clause := range p.clauses() {
		var faces []string
		separator := ", "
		for _, roll := range clause {
			faces = append(faces, roll.faces)
			if strings.Contains(roll.faces, ",") {
				separator = " | "
			}
		}
		texts = append(texts, Words(clause[0].line.Name)+" "+strings.Join(faces, separator)+clause[0].needs)
	}
	return strings.Join(texts, "; ")
}

// verdict gives the hits that the rolls scored, or else what came of the last of them.
func (p passage) verdict() string {
	hits := 0
	times := map[string]int{}
	for _, roll := range p {
		hits += roll.hits
	}
	if hits > 0 {
		return Counted(hits, "hit", "hits")
	}
	var verdicts []string
	clauses := p.clauses()
	for _, roll := range clauses[len(clauses)-1] {
		times[roll.verdict]++
		if times[roll.verdict] == 1 {
			verdicts = append(verdicts, roll.verdict)
		}
	}
	if len(verdicts) > 1 {
		for i, verdict := range verdicts {
			verdicts[i] = fmt.Sprintf("%s ×%d", verdict, times[verdict])
		}
	}
	return strings.Join(verdicts, ", ")
}
