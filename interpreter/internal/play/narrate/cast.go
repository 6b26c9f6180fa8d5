package narrate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/interpreter/internal/play/dice"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// replay makes a throw again from the faces that it was dealt.
func replay(throw dice.Throw, faces []int) *dice.Cast {
	cast := &dice.Cast{}
	throw.Roll(func(int) int {
		face := faces[0]
		faces = faces[1:]
		return face
	}, cast)
	return cast
}

// castText tells the dice of a throw: "4", "1, re-rolled to 5", "3 + 4, +2 makes 9", "6, 1, 4, keeping 6 + 4 = 10".
func castText(roll *program.Line, throw dice.Throw, cast *dice.Cast) string {
	totalled := throw.Test || isTotalled(roll)
	drops := throw.Kept() < throw.Count
	joined := func(faces []int, added bool) string {
		texts := make([]string, len(faces))
		for i, face := range faces {
			texts[i] = dieText(roll, throw, face)
		}
		if added {
			return strings.Join(texts, " + ")
		}
		return strings.Join(texts, ", ")
	}
	text := joined(cast.First, totalled && !drops)
	if cast.Rerolled {
		text += ", re-rolled to " + joined(cast.Final, totalled && !drops)
	}
	if throw.Sides != 6 && roll.Symbols == nil {
		text += " on " + program.Type{Kind: program.Dice}.Format(program.DiceOf(throw.Count, throw.Sides, 0))
	}
	if throw.Kept() == 0 {
		text += ", keeping none"
	} else if drops {
		throw.Explodes = 0 // that has been told
		text += ", keeping " + joined(cast.Kept, totalled)
	}
	switch {
	case totalled && throw.Bonus != 0:
		return fmt.Sprintf("%s, %+d makes %d", text, throw.Bonus, cast.Total()+throw.Bonus)
	case totalled && len(cast.Kept) > 1:
		return fmt.Sprintf("%s = %d", text, cast.Total())
	}
	return text
}

// dieText tells one die: "4", "critical", or "14 (6, 6, 2)" if it exploded.
func dieText(roll *program.Line, throw dice.Throw, value int) string {
	text := Words(roll.FaceType().Format(roll.Shown(program.Value(value))))
	if value > throw.Sides && throw.Explodes == throw.Sides {
		explosions := strings.Repeat(strconv.Itoa(throw.Sides)+", ", value/throw.Sides)
		text += " (" + explosions + strconv.Itoa(value%throw.Sides) + ")"
	}
	return text
}

// isTotalled reports whether a roll's dice are added up, and not only read one by one.
func isTotalled(roll *program.Line) bool {
	totalled := !roll.Hand
	program.Walk(roll.Block, func(node program.Node) bool {
		e, isExpr := node.(*program.Expr)
		totalled = totalled || isExpr && e.Op == program.Rolled && e.Roll() == roll
		return !totalled && (!isExpr || e.Op != program.FacesOf)
	})
	return totalled && roll.Symbols == nil
}

// symbolKey says which numbers stand for which symbols, for a player who gives the dice: "1-3 blank, 4 hit".
func symbolKey(enum *program.Enum) string {
	var parts []string
	for first := 0; first < len(enum.Faces); {
		value := enum.Faces[first]
		end, _ := slices.BinarySearch(enum.Faces, value+1)
		numbers := strconv.Itoa(first + 1)
		if end > first+1 {
			numbers += "-" + strconv.Itoa(end)
		}
		parts = append(parts, numbers+" "+Words(enum.Values[value]))
		first = end
	}
	return listed(parts)
}
