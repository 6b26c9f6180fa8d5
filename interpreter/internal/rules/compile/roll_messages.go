package compile

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func rerollNeedsTest(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "only a test has passes and failures").
		WithHint("Roll a score, such as `roll 4+`, or re-roll given faces, such as `reroll 1`.")
}

func noSuchFace(at grammar.Span, sides int) diagnostic {
	return grammar.Errorf(at, "wrong-line", "this die has only the faces 1 to %d", sides)
}

func mixedRerolls(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "`%s` cannot go with re-rolls both of single dice and of the whole test", brief(at)).
		WithHint("Take one of the re-rolls away, and make it a second roll that a later row reads.")
}

func explodingList(rolled *program.Expr, line *program.Line) diagnostic {
	return grammar.Errorf(rolled.Span, "wrong-type", "`%s` explodes, so it is read only as a whole, and not die by die", line.Name).
		WithHint("For a die that earns another die, roll one at a time with `repeat until`.").WithNote(line.Span, "it is rolled here")
}

func symbolsExplode(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "dice with symbols have no total, so they cannot explode").
		WithHint("For a die that earns another die, roll one at a time with `repeat until`.")
}

func symbolsHaveNoNumbers(at grammar.Span, enum *program.Enum) diagnostic {
	return grammar.Errorf(at, "wrong-line", "the faces of `%s` are symbols, not numbers", enum.Name).
		WithHint("Write `reroll each face if face == %s`.", enum.Values[0])
}

func badSymbolDie(at grammar.Span, enum *program.Enum) diagnostic {
	return grammar.Errorf(at, "bad-dice", "`%s` cannot be rolled: a die has from 1 to %d faces", enum.Name, program.MostSides).
		WithNote(enum.Span, "its faces are counted here")
}

func badFaceCount(at grammar.Span) diagnostic {
	return grammar.Errorf(at, "wrong-line", "an enum lists words, each perhaps with a number of faces from 0 to %d", program.MostSides).
		WithHint("Write `enum weight { light, heavy }`, or for a die `enum red { blank: 3, strike: 2, critical: 1 }`.")
}
