package grammar

// spacing reports, for each token of one entry, whether a space comes before it on a row.
// It never lets two tokens run together into another, and spaces mean nothing else.
func spacing(tokens run) []bool {
	spaced := make([]bool, len(tokens))
	choices := 0
	for i, t := range tokens {
		switch before := tokens.at(i - 1); {
		case t.is(":"):
			spaced[i], choices = choices > 0, max(choices-1, 0)
		case i == 0, t.is(",", ")", "]", ".."), before.is("(", "[", ".", "..", "!"):
		case before.is("-", "+"):
			spaced[i] = endsValue(tokens, i-2)
		case t.is("."):
			spaced[i] = !tokens.endsOperand(i - 1)
		case t.is("(", "["):
			spaced[i] = !endsValue(tokens, i-1)
		default:
			spaced[i] = true
		}
		if t.is("?") {
			choices++
		}
	}
	return spaced
}

// endsValue tells `range - 1` and `range(team)` from `plus -1` and `plus (a + b)`.
func endsValue(tokens run, i int) bool {
	t, before := tokens.at(i), tokens.at(i-1)
	switch {
	case t.in(prefixWords):
		return i > 0 && !before.is(":", "keep") || tokens.callsSum(i)
	case t.in(infixWords):
		return !tokens.endsOperand(i-1) || before.in(namedKinds) || before.in(prefixWords) || before.is("replace")
	}
	return tokens.endsOperand(i)
}
