package grammar

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// A complaint is the wording of one kind of error. $1 and $2 stand for words from the file.
type complaint struct{ code, message, hint string }

// Files.
var (
	fileTooLarge = complaint{"file-too-large", fmt.Sprintf("this file is larger than %d MB", MaxFileSize>>20),
		"Split it into smaller files."}
	tooManyTokens = complaint{"file-too-large",
		"this file has more than " + grouped(MaxTokens) + " words, numbers and signs",
		"Split it into smaller files."}
	notUTF8 = complaint{"encoding",
		"this is not UTF-8 text: the file seems to be in an older code page, such as Windows-1251 or ANSI",
		saveAsUTF8}
	zeroBytes = complaint{"encoding",
		"this file holds zero bytes: it is not text, or it is UTF-16 with no byte-order mark",
		saveAsUTF8}

	markdownFence = complaint{"pasted-markup", "this is a Markdown fence, as a chat or a forum puts round code", unwrap}
	fenceLabel    = complaint{"pasted-markup", "`$1` is the label of a Markdown fence, copied with the code",
		"Delete it."}
	forumTag    = complaint{"pasted-markup", "`$1` is a tag that a forum or a web page puts round code", unwrap}
	quotedReply = complaint{"pasted-markup", "`>` marks a quotation in a chat or an email",
		"Delete it from each line."}

	tooManyErrors = complaint{"too-many-errors",
		fmt.Sprintf("there are more errors from here on, after the first %d", MaxErrors),
		"Mend those above, and try again."}
)

const (
	saveAsUTF8 = "Save the file as UTF-8."
	unwrap     = "Keep only what stands between the opening mark and the closing one."
)

// Limits.
var (
	tooDeep = complaint{"too-deep", fmt.Sprintf("brackets are nested more than %d deep", MaxNesting),
		giveNames}
	lineTooLong = complaint{"line-too-long",
		"this line has more than " + grouped(MaxLineSize) + " words, numbers and signs",
		giveNames}
	expressionTooLarge = complaint{"expression-too-large",
		"this expression has more than " + grouped(MaxExpressionSize) + " parts",
		giveNames}
	tooManyParts = complaint{"file-too-large",
		"the expressions of this file have more than " + grouped(MaxTokens) + " parts in all",
		giveNames}
	nameTooLong = complaint{"name-too-long",
		fmt.Sprintf("this name is longer than %d letters", MaxNameLength), ""}
	numberTooLarge = complaint{"number-too-large",
		"`$1` is too large: a number can be at most " + grouped(MaxNumber), ""}
	amountTooLarge = complaint{"number-too-large",
		"`$1` is too large: a length or an angle can be at most " + grouped(MaxAmount), ""}
	badDiceCount = complaint{"bad-dice",
		fmt.Sprintf("`$1` cannot be rolled: a roll has from 1 to %d dice", MaxDice), ""}
	badSides = complaint{"bad-dice",
		"`$1` cannot be rolled: a die has from 2 to " + grouped(MaxSides) + " sides", ""}
)

const giveNames = "Give some of the parts names of their own, with `let` or `value`."

// Characters, text and notation.
var (
	foreignComment = complaint{"comment-style", "this is not how a comment is written",
		"Start each row of a comment with `//`."}
	curlyQuote = complaint{"curly-quote", "this is a curly quote, as a word processor makes",
		"Put text in straight quotes: \"like this\"."}
	unclosedText = complaint{"unclosed-text", "this text has no closing quote",
		"Text ends on the row where it starts. An inch mark must touch its number: 16\"."}
	badEscape = complaint{"bad-backslash",
		"a backslash in text can only come before a quote or another backslash",
		"In the path of a file, write `/`."}
	semicolon = complaint{"stray-character", "`;` is not part of the language",
		"Leave it out: a line ends at the end of its row, or at a comma."}
	typesetDash = complaint{"stray-character", "`$1` is a dash, as a word processor makes",
		"Type it again with the minus key: `-`."}
	needlessSpace = complaint{"unexpected", "`$1` cannot have a space in it", "Leave the space out."}
	looseScore    = complaint{"score-or-sum", "`$1 +` is the start of a sum, because of the space",
		"For a score, let the plus touch the number: `$1+`."}
	leadingZero = complaint{"leading-zero", "`$1` has a number that starts with a zero",
		"Leave the zero out, and write thousands with no commas."}
	fraction = complaint{"fraction", "`$1` is not a whole number",
		"Only lengths and angles have fractions, as in 1.5in, 2.5cm or 22.5deg."}
	unknownUnit = complaint{"unknown-unit", "`$1` is neither a number nor a name",
		"Write 5, 3+, 16in, 40cm, 45deg or 2d6. A name starts with a letter."}
	decimalComma = complaint{"decimal-comma", "`$1,$2` has a comma in it, so it could be one number or two",
		"For a fraction write `$1.$2`. For two values put a space after the comma. Write thousands with no commas."}
	scoreOrSum = complaint{"score-or-sum", "`$1+` is a score, because the plus touches the number",
		"To add, put a space before the plus: `$1 + ...`."}
	badExplosion = complaint{"bad-face", "`$1` is not a face of a die",
		"Write `explode` for the highest face, or name one, as in `explode 6`."}
	looseCount = complaint{"bad-dice", "it is not clear how much of `$1` counts the dice",
		"Write `($1) d6` if all of it does. A bonus goes after the dice, as in `attacks d6 + 2`."}
	secondClause = complaint{"repeated-clause", "a roll can say `$1` only once", ""}
	eachNeedsIf  = complaint{"unfinished-line", "this re-roll does not say which faces it is for",
		"Go on with a condition, such as `if $1 < 3`."}
	badFace = complaint{"bad-face", "`$1` is not a face of a die",
		"Write `reroll 1s`, `reroll 1, 2`, `reroll failures` or `reroll passes`."}
)

func wrongSign(usual string) complaint {
	return complaint{"stray-character", "`$1` is not part of the language", "Write `" + usual + "`."}
}

func strayCharacter(text string) complaint {
	if r := []rune(text)[0]; !unicode.IsGraphic(r) {
		return complaint{"stray-character", fmt.Sprintf("there is an invisible character here (%U)", r),
			"Delete it, or type the row again."}
	}
	return complaint{"stray-character", "`$1` is not part of the language", ""}
}

// Statements, edits and lines.
var (
	unclosedBracket = complaint{"unclosed-bracket", "this `$1` is never closed", "Add the bracket that closes it."}
	strayBracket    = complaint{"stray-bracket", "this `$1` has no opening bracket to match it", ""}
	missingBrace    = complaint{"missing-brace", "expected `{` after `$1`",
		"The lines of a block stand between `{` and `}`."}
	misplacedBrace = complaint{"misplaced-brace", "`{` cannot be used here",
		"Braces hold the lines of a block, or a card such as `weapon { range: 16in }`. A list is written `[a, b]`."}
	namelessBlock = complaint{"misplaced-brace", "this block has no kind and no name",
		"Start it with something like `value my_rule {`."}
	misplacedLike = complaint{"unexpected", "only a profile, weapon, platoon, army or notation can be `$1` another",
		"To change a block, amend it."}
	unknownStatement = complaint{"unknown-statement", "a statement cannot start with `$1`",
		"Start with use, let, enum, attributes, notation, profile, weapon, platoon, army, value, table, order, " +
			"placement, sequence, report, require, goals, cautions, amend, replace or remove."}
	noParameters = complaint{"no-parameters", "`$1` takes no parameters", "Leave the brackets out."}
	notAConstant = complaint{"not-a-constant", "`$1` has lines in braces, and cannot be given with `=`",
		"For a constant, write `let $2 = ...`."}
	unquotedUse     = complaint{"unexpected", "expected a name in quotes, but found `$1`", "Write `use \"$1\"`."}
	changedConstant = complaint{"unexpected", "`$1` needs lines in braces, or `replace` and `=`",
		"For a constant, write `replace $1 = ...`."}
	dottedLine = complaint{"edit-outside-amend", "a line of `$1` is changed inside `amend`, and not with a dot",
		"Write `amend $1 { replace $2: ... }` or `amend $1 { remove $2 }`."}

	unknownEdit = complaint{"unknown-edit", "a line of `amend` cannot start with `$1`",
		"Say what to do first: `add`, `replace`, `remove` or `move`."}
	editOutsideAmend = complaint{"edit-outside-amend",
		"`$1` changes a line of another block, so it belongs inside `amend`",
		"Write `amend NAME { $1 ... }`, or leave `$1` out."}
	replaceWithAnchor = complaint{"replace-keeps-place", "`replace` keeps a line in its place, so it takes no `$1`",
		"Use `move` as well."}
	lateAnchor = complaint{"clause-order", "`$2` belongs in front of the colon", "Write `add $1 $2: ...`."}

	namelessLine = complaint{"missing-colon", "this line needs a name and a colon in front of `$1`", nameEachLine}
	splitValue   = complaint{"split-name", "each value of an enum is one word",
		"Put a comma after `$1`, or write `$1_$2`."}
	namelessCount = complaint{"missing-colon", "a line with a count needs a name", "Write `$2: $1 $2`."}
	missingColon  = complaint{"missing-colon", "expected a colon after `$1`", nameEachLine}
	emptyLine     = complaint{"empty-line", "the line `$1` has nothing after its colon", ""}
	splitName     = complaint{"split-name", "a name cannot hold a space or a hyphen", "Write `$1_$2`."}
	reservedName  = complaint{"reserved-name", "`$1` has a meaning of its own, so it cannot be the name of this",
		"Choose another name."}
	dieAsName = complaint{"reserved-name", "`$1` is a die, so it cannot be the name of this",
		"Choose another name."}
	badWeaponField = complaint{"bad-weapon-field", "on a weapon's card, `$1` takes one plain value",
		"Write it like `range: 16in`."}
	clauseOrder = complaint{"clause-order", "`$1` cannot come here",
		"A line has each `for` first, then one `when` or `otherwise`, then `->`. Join conditions with `and`."}
	notAnAction = complaint{"not-an-action", "`$1` is not an action",
		"An action is `nothing`, `set`, `score hit`, `allocate`, `place`, or a table or sequence with brackets " +
			"after its name."}

	keywordCase     = complaint{"keyword-case", "`$1` must be in small letters", "Write `$2`."}
	misspeltKeyword = complaint{"misspelt-keyword", "`$1` is not a keyword", "Did you mean `$2`?"}
	wrongWord       = complaint{"unexpected", "`$1` cannot be used here", "Did you mean `$2`?"}
	strayComma      = complaint{"unexpected", "`,` cannot be used here",
		"A comma stands between lines, actions or the items of a list. Join conditions with `and`."}
	reversedSigns = complaint{"reversed-signs", "`=$1` could mean `$1= $2` or `= $3`",
		"To change the value by $2, write `$1= $2`. To set it, write `= $3`."}
	reversedInReplace = complaint{"reversed-signs",
		"`=$1` looks like a change by $2, but `replace` gives the whole new value",
		"Write the new value after `=` and a space, as in `= $3`."}
	shorthand = complaint{"unsupported", "`$1` is not part of the language",
		"A state is changed with `=`, `+=` or `-=`, as in `set team.wounds += 1`."}
	noWhile = complaint{"unsupported", "a loop says when it stops, and not `$1` it goes on",
		"Write `ACTION repeat until CONDITION`, with the opposite condition."}
	misplacedLoop = complaint{"clause-order", "`$1` cannot come here",
		"Write `ACTION repeat until CONDITION` or `ACTION repeat N times`, before any `for` or `when`."}
	choiceNeedsFrom = complaint{"unexpected", "expected `from` or `by` after `$1`", choicesRead}
	lateWeighing    = complaint{"clause-order", "`$1` cannot come here",
		"It follows the usual answer of a `choose from`, before any `when`."}
	needless   = complaint{"unexpected", "`$1` is not needed here", "Leave it out."}
	unexpected = complaint{"unexpected", "expected $2, but found `$1`", ""}
	leftOver   = complaint{"unexpected", "expected the line to end, but found `$1`",
		"An operator or a comma may be missing before it."}
	endsEarly = complaint{"unfinished-line", "expected $2 after `$1`", ""}
)

const (
	nameEachLine = "Every line has a name of its own, as in `standard: 4+`."
	choicesRead  = "A choice reads `choose from LIST by SIDE usually ANSWER`, " +
		"or in an order `choose by SIDE usually prefer CONDITION`."
)

// Expressions.
var (
	singleEquals = complaint{"single-equals", "`=` cannot be used here",
		"To compare, write `==`. To change an attribute, start with `set`."}
	ambiguousNot = complaint{"ambiguous-not",
		"`$1` applies only to the value right after it, and not to the whole comparison",
		"Put the comparison in brackets, as in `not (a > 3)`."}
	division = complaint{"division", "`$1` does not say which way to round",
		"Write `divide_down(a, b)` or `divide_up(a, b)`."}
	unsupported = complaint{"unsupported", "`$1` cannot be used in a rule",
		"An expression has and, or, not, in, comparisons, + - * %, `a ? b : c`, lists, ranges and calls."}
	strayItem = complaint{"unsupported", "`$1` stands for an item of a list, and there is no list here",
		"Use it after the list in count, any, all, none, sum, filter or map, as in `count(dice, # >= 4)`."}
	methodCall = complaint{"unsupported", "`$1` follows a dot, so it is an attribute and cannot be called",
		"Write `$1(...)` with no dot, and put the value in the brackets."}
	noNil = complaint{"unsupported", "there is no `$1` in rules",
		"To ask whether an attribute was given, write `has(...)`."}
	noIf = complaint{"unsupported", "`$1` can only follow a re-roll",
		"Put `when CONDITION` at the end of the line, or write `CONDITION ? a : b`."}
	innerLoop = complaint{"unsupported", "`$1` cannot be used inside a condition or a sum",
		"Give it a `value` of its own, and call that here. Or use brackets, as in `any(defenders, .concealed)`."}
	noKeptDice = complaint{"unsupported", "`$1` cannot be used in a rule",
		"Give each die a `roll` of its own, and use `max(a, b)` or `min(a, b)`."}
	noLet = complaint{"unsupported", "`let` cannot be used inside a line",
		"Put it on a row of its own, outside the block."}
)

// What may be expected.
const (
	aName         = "a name"
	aValue        = "a value"
	aKind         = "a kind of block, such as `value`"
	anAction      = "an action"
	anOperator    = "an operator"
	somethingElse = "something else"
)

// An expectation is something that the grammar may need next.
type expectation struct {
	description string
	sample      string     // text that starts it, and starts nothing that comes later in the list
	keywords    vocabulary // those that could start it, and may have been misspelt
}

// expectations are tried in this order. A keyword can be a name and a name can be a value, so the widest come first.
var expectations = []expectation{
	{anAction, "score hit by team", nil},
	{aValue, "1 + 1", nil},
	{aName, "name", nil},
	{"a name in quotes", `"name"`, nil},
	{"`passes`, `failures`, `each` or a face of the die", "passes", words("passes failures each")},
	{"a face of the die", "1", nil},
	{"`prefer`, `lowest`, `highest` or `spread evenly`", "spread evenly", words("prefer lowest highest spread")},
	oneOf(")"), oneOf("= += -="), oneOf("before after"), oneOf("highest lowest"), oneOf("least most"),
	oneOf("from by"), oneOf("usually"), oneOf("prefer"),
	oneOf("by"), oneOf("times"), oneOf("hit"), oneOf("evenly"), oneOf("closer"), oneOf("to"), oneOf("of"), oneOf("off"),
	oneOf("in"), // last, since it can also go on with an expression
}

func oneOf(list string) expectation {
	keywords := words(list)
	return expectation{quote(strings.Join(keywords, "` or `")), keywords[0], keywords}
}

func (c complaint) at(span Span, words ...string) Diagnostic {
	const longest = 60
	var pairs []string
	for i, word := range words {
		if letters := []rune(word); len(letters) > longest {
			word = string(letters[:longest]) + "..."
		}
		pairs = append(pairs, "$"+strconv.Itoa(i+1), printable(word))
	}
	fill := strings.NewReplacer(pairs...)
	problem := Errorf(span, c.code, "%s", fill.Replace(c.message))
	problem.Hint = fill.Replace(c.hint)
	if c == misspeltKeyword || c == keywordCase {
		problem.Fix = respelling(span, words[0], words[1])
	}
	return problem
}

// about makes a complaint about one token, which is its $1.
func (c complaint) about(source *Source, t token) Diagnostic {
	return c.at(Span{source, t.start(), t.end()}, t.text)
}

func quote(word string) string { return "`" + word + "`" }

// grouped writes a number with commas between its thousands.
func grouped(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
