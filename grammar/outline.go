package grammar

// A sentence is a statement, an edit or a named line, which may run over several rows of the file.
// Its fields index the file's tokens.
type sentence struct {
	first, end int // its own tokens, up to any opening brace
	last       int // its last token, which is the closing brace if it has a body
	braced     bool
	body       []sentence
}

// An outliner finds where each sentence ends and how sentences nest, without reading what they say.
type outliner struct {
	source   *Source
	tokens   run
	next     int
	unclosed int  // how many more opening braces there are than closing ones, among those not yet reported
	inList   bool // in an enum or an army, whose lines may be bare names
	problems Diagnostics
}

func outline(source *Source, tokens run) ([]sentence, Diagnostics) {
	o := &outliner{source: source, tokens: tokens}
	for _, t := range tokens {
		if t.is("{") {
			o.unclosed++
		} else if t.is("}") {
			o.unclosed--
		}
	}
	var statements []sentence
	for o.next < len(tokens) && len(o.problems) <= MaxErrors {
		if tokens[o.next].is("}") {
			o.report(strayBracket, o.next)
			o.next++
			o.unclosed++
			continue
		}
		statements = append(statements, o.sentence(false))
	}
	return statements, o.problems
}

func (o *outliner) report(c complaint, i int) {
	o.problems = append(o.problems, c.about(o.source, o.tokens[i]))
}

func (o *outliner) sentence(inBlock bool) sentence {
	e := sentence{first: o.next}
	o.skipSentence(inBlock)
	e.end = o.next
	if !inBlock {
		o.inList = opensList(o.tokens[e.first:e.end])
	}
	switch {
	case o.tokens.at(o.next).is("{"):
		o.next++
		e.braced = true
		if !o.readBody(&e) {
			o.report(unclosedBracket, e.end)
			o.unclosed--
		}
	case !inBlock && o.unclosed < 0 && o.startsLine(o.next) && o.tokens[e.first].in(statementWords):
		o.report(missingBrace, e.end-1)
		o.unclosed++
		e.braced = true
		o.readBody(&e)
	case !inBlock && needsBody(o.tokens[e.first:e.end]):
		// Both braces were left out. The head will say so, and its lines are not taken for statements.
		for o.startsLine(o.next) && !o.startsStatement(o.next) {
			e.body = append(e.body, o.sentence(true))
		}
	}
	e.last = o.next - 1
	return e
}

func opensList(head run) bool {
	if head.at(0).in(statementWords) && !head[0].in(namedKinds) {
		head = head[1:]
	}
	return head.at(0).is(string(Enum), string(Army)) && head.at(1).isWord()
}

func needsBody(head run) bool {
	return head.at(0).in(statementWords) && !head[0].is("use", "remove", "let", "inch") &&
		!head.has("=")
}

// readBody reads the sentences of a block, and reports whether it found the closing brace.
// Only a file that is short of closing braces is searched for the place where one was left out.
func (o *outliner) readBody(e *sentence) bool {
	for o.next < len(o.tokens) && (o.unclosed <= 0 || !o.startsStatement(o.next)) {
		if o.tokens[o.next].is("}") {
			o.next++
			return true
		}
		e.body = append(e.body, o.sentence(true))
		if o.tokens.at(o.next).is(",") {
			o.next++
		}
	}
	return false
}

// progress is what a sentence holds so far.
type progress struct {
	size     int
	brackets int
	braces   int // inside brackets
	choices  int // each `?` that still waits for its `:`
	colon    bool
}

func (p *progress) pass(t token) {
	p.size++
	switch t.text {
	case "(", "[":
		p.brackets++
	case ")", "]":
		p.brackets = max(p.brackets-1, 0)
	case "{":
		p.braces++
	case "}":
		p.braces--
	case "?":
		p.choices++
	case ":":
		p.choices = max(p.choices-1, 0)
		p.colon = true
	}
}

func (o *outliner) skipSentence(inBlock bool) {
	for p := (progress{}); o.next < len(o.tokens) && !o.endsHere(p, inBlock); o.next++ {
		p.pass(o.tokens[o.next])
	}
}

// endsHere reports whether the sentence ends before the next token.
func (o *outliner) endsHere(p progress, inBlock bool) bool {
	i := o.next
	t := o.tokens[o.next]
	switch {
	case t.is("{"):
		return p.brackets == 0 || !inBlock && o.tokens.at(i-1).isWord()
	case t.is("}"):
		return p.braces == 0
	case p.size == 0:
		return false
	case t.is(",") && inBlock && p.brackets == 0:
		return !p.colon || o.endsListedLine(p) || o.startsLine(i+1) || o.tokens.at(i+1).is("}")
	case !t.beginsRow():
		return false
	case o.startsStatement(i):
		return true
	case o.startsLine(i):
		// The parameters of a block, and the middle of `a ? b : c`, look like named lines too.
		return (p.choices == 0 || o.tokens.endsOperand(i-1)) && (inBlock || p.brackets == 0)
	case p.brackets > 0:
		return false
	case p.size == 1 && inBlock:
		return !t.is(":")
	}
	return !t.in(leaders) && (!o.tokens[i-1].in(trailers) || o.tokens[i-1].isWord() && o.tokens.isMember(i-1))
}

// endsListedLine reports whether the comma that comes next follows a line of an enum or an army, and not an action.
// A `replace` need not say what kind its block is, but no action is text, a number, or a number and a name.
func (o *outliner) endsListedLine(p progress) bool {
	const head = 2 // the name and its colon
	if o.inList || p.size <= head {
		return o.inList
	}
	body := o.tokens[o.next-p.size+head : o.next]
	isListed := len(body) == 1 && (body[0].kind == numeralToken || body[0].kind == textToken) ||
		len(body) == 2 && body[0].isNumber() && body[1].kind == wordToken
	return isListed && o.tokens.at(o.next+1).kind == wordToken
}

// startsLine reports whether the tokens from i on look like `name:` or like an edit.
func (o *outliner) startsLine(i int) bool {
	first := o.tokens.at(i)
	second := o.tokens.at(i + 1)
	third := o.tokens.at(i + 2)
	if first.isWord() && second.is(":") {
		return true
	}
	return first.in(editWords) && second.isWord() && !second.beginsRow() &&
		(second.kind == wordToken && !second.in(clauseWords) || third.is(":", ",", "}", "before", "after"))
}

// startsStatement reports whether a row starts at i with something that only a statement could be.
func (o *outliner) startsStatement(i int) bool {
	t := o.tokens.at(i)
	if !t.beginsRow() || !t.in(statementWords) {
		return false
	}
	const mostWords = 5 // as in `replace profile name like other`
	count := 1
	for count < mostWords && o.tokens.at(i+count).kind == wordToken && !o.tokens.at(i+count).beginsRow() {
		count++
	}
	after := o.tokens.at(i + count)
	// These are also the usual names of parameters, and may open a weapon's card.
	if t.is("weapon", "platoon", "army", "notation") {
		return count > 1 && after.is("{")
	}
	if t.is("loss") { // this is also an ordinary name, which a continued line may call
		return after.is("(") && o.tokens.at(i+3).is(")") && o.tokens.at(i+4).is("{")
	}
	return after.is("{") || after.is("(", "=") && (count > 1 || t.is("inch")) || t.is("use") && after.kind == textToken
}
