package grammar

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// unitOf gives the usual spelling of a unit, or "" if the word is none.
func unitOf(word string) string {
	switch strings.ToLower(word) {
	case "in", "inch", "inches", `"`, "”", "“", "″", "''", "’’":
		return "in"
	case "cm", "см":
		return "cm"
	case "mm", "мм":
		return "mm"
	case "deg", "degrees", "°", "º":
		return "deg"
	}
	return ""
}

func unitIn(numeral string) string { return unitOf(strings.TrimSpace(numeral[numberLength(numeral):])) }

// areTwoMeasures reports whether one numeral is a length in inches and the other a metric one.
func areTwoMeasures(a, b string) bool {
	isMetric := func(numeral string) bool { return unitIn(numeral) == "cm" || unitIn(numeral) == "mm" }
	return unitIn(a) == "in" && isMetric(b) || isMetric(a) && unitIn(b) == "in"
}

// isDie reports whether a word is a die, such as d6.
func isDie(word string) bool {
	return len(word) > 1 && (word[0] == 'd' || word[0] == 'D') && prefixLength(word[1:], isDigit) == len(word)-1
}

// expressionWord finds the keyword that a word would be taken for in an expression, in any letter case.
func expressionWord(word string) (string, bool) {
	lower := strings.ToLower(word)
	return lower, slices.Contains(reservedWords, lower) || slices.Contains(literalWords, lower)
}

// readNumeral reads players' notation: a number, a score, a length, an angle or dice.
func readNumeral(text string) (Expr, *complaint) {
	if first, second, twice := strings.Cut(text, "/"); twice {
		return readTwoMeasures(strings.TrimSpace(first), strings.TrimSpace(second))
	}
	number := text[:numberLength(text)]
	suffix := strings.TrimSpace(text[len(number):])
	if hasLeadingZero(number) {
		return Expr{}, &leadingZero
	}
	if unit := unitOf(suffix); unit != "" {
		return readAmount(number, unit)
	}
	switch {
	case suffix != "" && suffix != "+" && !isDie(suffix):
		return Expr{}, &unknownUnit
	case strings.Contains(number, "."):
		return Expr{}, &fraction
	case isDie(suffix):
		return readDice(cmp.Or(number, "1"), suffix[1:])
	}
	value, ok := within(number, 0, MaxNumber)
	if !ok {
		return Expr{}, &numberTooLarge
	}
	if suffix == "+" {
		return Expr{Shape: ScoreExpr, Number: value}, nil
	}
	return Expr{Shape: NumberExpr, Number: value}, nil
}

func readTwoMeasures(first, second string) (Expr, *complaint) {
	if unitIn(second) == "in" && unitIn(first) != "in" {
		return readTwoMeasures(second, first)
	}
	length, problem := readNumeral(first)
	metric, metricProblem := readNumeral(second)
	length.Metric = &metric.Amount
	return length, cmp.Or(problem, metricProblem)
}

func readAmount(number, unit string) (Expr, *complaint) {
	amount, err := strconv.ParseFloat(number, 64)
	if err != nil || amount > MaxAmount {
		return Expr{}, &amountTooLarge
	}
	if unit == "deg" {
		return Expr{Shape: AngleExpr, Amount: amount}, nil
	}
	if unit == "mm" {
		amount /= 10
		unit = "cm"
	}
	return Expr{Shape: LengthExpr, Amount: amount, Text: unit}, nil
}

func readDice(count, sides string) (Expr, *complaint) {
	if hasLeadingZero(sides) {
		return Expr{}, &leadingZero
	}
	number, ok := within(count, 1, MaxDice)
	if !ok {
		return Expr{}, &badDiceCount
	}
	faces, ok := within(sides, 2, MaxSides)
	if !ok {
		return Expr{}, &badSides
	}
	return Expr{Shape: DiceExpr, Number: number, Sides: faces}, nil
}

// readFace reads a face of a die, written as 1 or 1s.
func readFace(text string) (int, bool) {
	digits := strings.TrimSuffix(strings.ToLower(text), "s")
	face, ok := within(digits, 1, MaxSides)
	return int(face), ok && !hasLeadingZero(digits)
}

func within(digits string, least, most int64) (int64, bool) {
	value, err := strconv.ParseInt(digits, 10, 64)
	return value, err == nil && least <= value && value <= most
}

func hasLeadingZero(number string) bool {
	return len(number) > 1 && number[0] == '0' && number[1] != '.'
}

// usualNumeral gives the one spelling that stands for every way to write a numeral.
func usualNumeral(text string) string {
	if face, ok := readFace(text); ok {
		return strconv.Itoa(face)
	}
	numeral, problem := readNumeral(text)
	amount := strconv.FormatFloat(numeral.Amount, 'f', -1, 64)
	switch {
	case problem != nil:
		return text
	case numeral.Metric != nil:
		return amount + "in/" + strconv.FormatFloat(*numeral.Metric, 'f', -1, 64) + "cm"
	case numeral.Shape == LengthExpr:
		return amount + numeral.Text
	case numeral.Shape == AngleExpr:
		return amount + "deg"
	case numeral.Shape == DiceExpr && numeral.Number == 1:
		return "d" + strconv.FormatInt(numeral.Sides, 10)
	}
	return strings.ToLower(text)
}
