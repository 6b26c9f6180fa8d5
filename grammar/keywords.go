package grammar

import (
	"slices"
	"strings"
)

// A Keyword is a word or a phrase of the language.
// Few are reserved: most are keywords only where they could be nothing else.
type Keyword struct {
	Text  string
	Role  Role
	Takes Follower
	// In lists the kinds of block whose lines have it. It is empty if the keyword is not particular to any.
	In  []Kind
	Doc string
}

// A Role is the place where a keyword stands.
type Role uint8

// The roles.
const (
	StatementRole Role = iota // opens a statement
	KindRole                  // is a kind of block, and is followed by the block's name
	HeadRole                  // follows the name of a block
	EditRole                  // opens a line of `amend`
	AnchorRole                // puts an edit beside another line
	FormRole                  // opens the body of a line
	ActionRole                // opens an action
	ClauseRole                // goes on from an earlier part of a line
	OperatorRole              // is an operator of expressions
	LiteralRole               // is a value
)

// A Follower is what must come after a keyword.
type Follower uint8

// The followers.
const (
	NoFollower Follower = iota
	WordFollows
	ValueFollows
)

// Keywords lists every keyword. The parser's own lists of words come from it, as do an editor's.
func Keywords() []Keyword { return slices.Clone(keywords) }

var (
	acting    = []Kind{Sequence, Table, Placement}
	gathering = []Kind{Value, Report}
	ranking   = []Kind{Value, Order}
)

var keywords = []Keyword{
	{"let", KindRole, WordFollows, nil, "Names a fixed value."},
	{"enum", KindRole, WordFollows, nil, "A type whose values are the words that it lists."},
	{"attributes", KindRole, WordFollows, nil,
		"What each team, weapon or platoon has, or the facts of the whole fight."},
	{"profile", KindRole, WordFollows, nil, "A ready-made team."},
	{"weapon", KindRole, WordFollows, nil, "A weapon that profiles can share."},
	{"platoon", KindRole, WordFollows, nil, "A ready-made platoon, which one line of a scenario can name."},
	{"army", KindRole, WordFollows, nil, "A list of platoons, whose name can stand for a side in a scenario."},
	{"notation", KindRole, WordFollows, nil,
		"Lets ratings be typed as a unit's card prints them: several under one key, or as words."},
	{"value", KindRole, WordFollows, nil,
		"Works something out. The first answer that matches gives it, and every adjustment that matches changes it."},
	{"table", KindRole, WordFollows, nil, "Rolls dice. The first row that matches acts."},
	{"order", KindRole, WordFollows, nil, "Says which team takes each hit. An earlier line outranks every later one."},
	{"placement", KindRole, WordFollows, nil, "Says where a passenger may be put on the table."},
	{"sequence", KindRole, WordFollows, nil, "Steps that all run, from top to bottom."},
	{"report", KindRole, NoFollower, nil,
		"What is measured when a play ends. With the name of a play, it belongs to that play alone."},
	{"require", KindRole, NoFollower, nil,
		"Refuses a scenario, with a message, when a condition holds. " +
			"With the name of a play, it holds for that play alone."},
	{"goals", KindRole, NoFollower, nil,
		"What the players play for, in terms of the measures. With the name of a play, they belong to that play alone."},
	{"cautions", KindRole, NoFollower, nil,
		"What to say beside the odds when the mean of a measure passes a limit. " +
			"With the name of a play, they belong to that play alone."},
	{"like", HeadRole, NoFollower, nil,
		"Starts from another of its kind. Its own lines take the place of those with the same names."},
	{"use", StatementRole, NoFollower, nil, "Builds on a built-in ruleset or another file."},
	{"inch", StatementRole, NoFollower, nil, "Says how many centimetres make an inch."},
	{"loss", StatementRole, NoFollower, nil, "Says which teams cost their side points when a play ends: `loss(team)`."},
	{"replace", StatementRole, WordFollows, nil, "Puts a whole new block or constant in place of the old."},
	{"remove", StatementRole, WordFollows, nil, "Removes a block."},
	{"amend", StatementRole, WordFollows, nil, "Edits the lines of a block."},

	{"add", EditRole, WordFollows, nil, "Adds a line, at the end unless `before` or `after` says where."},
	{"replace", EditRole, WordFollows, nil, "Gives a line a new body. It keeps its name and its place."},
	{"remove", EditRole, WordFollows, nil, "Removes a line."},
	{"move", EditRole, WordFollows, nil, "Moves a line beside another."},
	{"before", AnchorRole, WordFollows, nil, "Directly above another line."},
	{"after", AnchorRole, WordFollows, nil, "Directly below another line."},

	{"state", FormRole, WordFollows, []Kind{Attributes}, "It can change during play, and its odds are reported."},
	{"temporary", FormRole, WordFollows, []Kind{Attributes},
		"A scenario gives it, and it can change during play, but is not reported."},
	{"local", FormRole, WordFollows, []Kind{Attributes},
		"It can change during play, but is not reported, and no scenario can give it."},
	{"required", FormRole, WordFollows, []Kind{Attributes}, "A scenario must give it."},
	{"printed", FormRole, WordFollows, []Kind{Attributes},
		"It is a unit's own, as if on its card, so a swap drops it."},
	{"during", ClauseRole, WordFollows, []Kind{Attributes},
		"A local goes back to its start each time this sequence ends. With `play`, a saved fight drops the attribute."},
	{"weapon", FormRole, NoFollower, []Kind{Profile}, "A weapon, with its ratings in braces."},

	{"plus", FormRole, ValueFollows, []Kind{Value}, "Adds to the value."},
	{"minus", FormRole, ValueFollows, []Kind{Value}, "Takes away from the value."},
	{"at least", FormRole, ValueFollows, []Kind{Value}, "Raises the value to this, if it is less."},
	{"at most", FormRole, ValueFollows, []Kind{Value}, "Lowers the value to this, if it is more."},
	{"count", FormRole, WordFollows, gathering, "How many items of a list meet the condition."},
	{"any", FormRole, WordFollows, []Kind{Value}, "Whether some item of a list meets the condition."},
	{"all", FormRole, WordFollows, []Kind{Value}, "Whether every item of a list meets the condition."},
	{"first", FormRole, WordFollows, []Kind{Value},
		"The first item of a list that meets the condition. If none does, the next line is tried."},
	{"sum", FormRole, ValueFollows, gathering, "The total over a list."},
	{"lowest", FormRole, ValueFollows, ranking,
		"The least over a list. In an order, the allocation with the least total is best."},
	{"highest", FormRole, ValueFollows, ranking,
		"The greatest over a list. In an order, the allocation with the greatest total is best."},

	{"roll", FormRole, ValueFollows, []Kind{Table},
		"A test such as 4+, or dice such as 2d6 or `attacks d6`. " +
			"It is made when it is first read, and list functions read its separate dice."},
	{"on", ClauseRole, ValueFollows, acting,
		"The dice of a test, if they are not one d6; or the enemy team that a hit is scored on."},
	{"reroll", ClauseRole, WordFollows, []Kind{Table}, "Rolls again, once. The second result stands."},
	{"passes", ClauseRole, NoFollower, []Kind{Table}, "A test that passes is rolled again."},
	{"failures", ClauseRole, NoFollower, []Kind{Table}, "A test that fails is rolled again."},
	{"each", ClauseRole, NoFollower, []Kind{Table},
		"Names the face of each die, for the condition of a re-roll: `reroll each face if face < 3`."},
	{"explode", ClauseRole, NoFollower, []Kind{Table},
		"A die that shows its highest face, or the face given, is rolled again and added to, for as long as it does."},
	{"keep", ClauseRole, NoFollower, []Kind{Table}, "Only the highest or the lowest dice count: `keep highest 3`."},
	{"if", ClauseRole, ValueFollows, []Kind{Table}, "The re-roll is made only when this holds."},

	{"choose from", FormRole, ValueFollows, []Kind{Table},
		"A player's choice: `choose from LIST by SIDE usually ANSWER`. The rolls above it are made first."},
	{"usually", ClauseRole, ValueFollows, []Kind{Table}, "What the player chooses under the usual tactics."},
	{"weighing", ClauseRole, ValueFollows, []Kind{Table},
		"Best play weighs only the options for which this holds, and the usual one. A person may take any."},

	{"only", FormRole, ValueFollows, []Kind{Order}, "No hit goes to a team for which this is false."},
	{"prefer", FormRole, ValueFollows, []Kind{Order}, "The allocation with the most hits that meet this is best."},
	{"spread evenly", FormRole, NoFollower, []Kind{Order},
		"The most even allocation is best. With `by`, each kind of hit is spread apart."},
	{"usually", FormRole, WordFollows, []Kind{Order},
		"The line is no law, but what a player usually does. The odds follow it."},
	{"at least once", ClauseRole, NoFollower, []Kind{Order},
		"After `usually prefer`: each team on which a hit could meet the condition must take one that does."},
	{"choose by", FormRole, ValueFollows, []Kind{Order},
		"A player picks how many hits meet the condition: `choose by SIDE usually prefer CONDITION`."},

	{"within", FormRole, ValueFollows, []Kind{Placement}, "How far the passenger may go from its carrier."},
	{"no closer to", FormRole, ValueFollows, []Kind{Placement},
		"It may not end closer to such a team than its carrier is."},
	{"clear of", FormRole, ValueFollows, []Kind{Placement}, "Its base may not overlap such a team's."},
	{"take off", FormRole, ValueFollows, []Kind{Placement},
		"If no spot is free, as few such teams as will do are taken off."},

	{"set", ActionRole, WordFollows, acting, "Changes a state or a local, with =, += or -=."},
	{"score hit by", ActionRole, ValueFollows, acting, "Adds a hit to the pool or, with `on`, scores it on one team."},
	{"allocate by", ActionRole, WordFollows, []Kind{Sequence}, "Shares the pool of hits out, by an order."},
	{"place", ActionRole, WordFollows, acting, "Puts a mounted passenger on the table."},
	{"nothing", ActionRole, NoFollower, acting, "Does nothing."},
	{"by", ClauseRole, ValueFollows, []Kind{Sequence, Table, Placement, Order}, ""},
	{"with", ClauseRole, ValueFollows, acting, "The weapon that scores the hit."},
	{"then", ClauseRole, WordFollows, acting, "What happens if the passenger finds room."},
	{"else", ClauseRole, WordFollows, acting, "What happens if the passenger finds no room."},
	{"repeat", ClauseRole, ValueFollows, acting,
		"Does the action again: `repeat N times`, or `repeat until CONDITION`."},
	{"times", ClauseRole, NoFollower, acting, "The number is worked out once, before the first time."},
	{"until", ClauseRole, ValueFollows, []Kind{Sequence},
		"The condition is tested before each time, and ends the loop when it holds."},

	{"when", ClauseRole, ValueFollows, nil, "The line applies only when this holds."},
	{"otherwise", ClauseRole, NoFollower, []Kind{Value, Table}, "The line applies if no earlier one did."},
	{"for", ClauseRole, WordFollows, nil, "Goes through a list: `for team in defenders`."},
	{"in", OperatorRole, ValueFollows, nil, ""},
	{"and", OperatorRole, ValueFollows, nil, ""},
	{"or", OperatorRole, ValueFollows, nil, ""},
	{"not", OperatorRole, ValueFollows, nil, ""},
	{"true", LiteralRole, NoFollower, nil, ""},
	{"false", LiteralRole, NoFollower, nil, ""},
}

// A vocabulary is a short list of words or signs.
type vocabulary []string

func words(list string) vocabulary { return strings.Fields(list) }

// A selection is some of the keywords.
type selection []Keyword

func having(roles ...Role) selection {
	return selection(keywords).where(func(k Keyword) bool { return slices.Contains(roles, k.Role) })
}

func (s selection) where(wanted func(Keyword) bool) selection {
	return slices.DeleteFunc(slices.Clone(s), func(k Keyword) bool { return !wanted(k) })
}

func (s selection) firstWords() (first vocabulary) {
	for _, k := range s {
		first = append(first, words(k.Text)[0])
	}
	return first
}

func (s selection) lastWords() (last vocabulary) {
	for _, k := range s {
		last = append(last, k.Text[strings.LastIndex(k.Text, " ")+1:])
	}
	return last
}

func (k Keyword) isPhrase() bool     { return strings.Contains(k.Text, " ") }
func (k Keyword) isUnfinished() bool { return k.Takes != NoFollower }
func (k Keyword) isQualifier() bool  { return slices.Contains(k.In, Attributes) }
func (k Keyword) isPrefix() bool     { return k.Takes == ValueFollows && !k.isPhrase() }

// These alone can never be names. No word may join them, since files that use it would stop loading.
var (
	reservedWords = words("and or in when for otherwise")
	literalWords  = words("not true false nil if")
)

var (
	namedKinds     = having(KindRole).firstWords()
	statementWords = append(having(KindRole, StatementRole).firstWords(), string(Add))
	editWords      = having(EditRole).firstWords()
	commandWords   = having(ActionRole).firstWords()
	qualifierWords = having(FormRole).where(Keyword.isQualifier).firstWords()

	openers = having(FormRole, ActionRole)
	// prefixWords open a body that goes on with an expression, and phraseWords one that goes on with a word.
	prefixWords = openers.where(Keyword.isPrefix).firstWords()
	phraseWords = openers.where(func(k Keyword) bool { return k.Takes == WordFollows || k.isPhrase() }).firstWords()
	// infixWords come before an expression in the middle of a body.
	infixWords = having(FormRole, ClauseRole).where(func(k Keyword) bool {
		return k.Takes == ValueFollows && (k.Role == ClauseRole || k.isPhrase()) && !slices.Contains(reservedWords, k.Text)
	}).lastWords()
	bodyWords   = append(openers.firstWords(), "when", "otherwise", "not")
	clauseWords = slices.Concat(reservedWords, having(ClauseRole, AnchorRole).firstWords())

	operators = words("== != < <= > >= + - * % ? : && || . .. -> = += -=")

	// A line goes on after a row that ends with a trailer, and into a row that starts with a leader.
	leaders  = slices.Concat(operators, reservedWords, having(ClauseRole).firstWords(), words("re-roll {"))
	trailers = slices.Concat(operators, words(", ! re-roll"),
		having(AnchorRole, FormRole, ActionRole, ClauseRole, OperatorRole).where(Keyword.isUnfinished).lastWords())
)
