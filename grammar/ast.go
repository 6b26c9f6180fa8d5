package grammar

import (
	"cmp"
	"strings"
)

// A File is a parsed rule file.
type File struct {
	Source     *Source
	Doc        string // the comment that opens the file, unless it sits directly on a block
	Uses       []Name // the text of each `use`, without its quotes
	Statements []*Statement
}

// A Name is a word and the place where it was written.
type Name struct {
	Text string
	Span Span
}

// A Verb says what a statement does to a block, or an edit to a line.
type Verb string

// The verbs. A block that is simply declared has the verb Add.
const (
	Add     Verb = "add"
	Replace Verb = "replace"
	Remove  Verb = "remove"
	Move    Verb = "move"  // lines only
	Amend   Verb = "amend" // blocks only
)

// A Statement declares, replaces, removes or amends one block.
type Statement struct {
	Verb  Verb
	Block *Block  // for Remove and Amend, only its kind, name and comment
	Edits []*Edit // for Amend
	Span  Span
}

// An Edit changes one line of a block.
type Edit struct {
	Verb   Verb
	Line   *Line // for Remove and Move, only its name and comment
	Anchor *Name // the line after `before` or `after`, if any
	After  bool
	Span   Span
}

// A Kind is the keyword that opens a block.
type Kind string

// The kinds of block.
const (
	Unstated     Kind = ""     // `amend NAME`, `remove NAME`
	Inch         Kind = "inch" // `inch = 2.5cm`; its name is "inch"
	Let          Kind = "let"
	Enum         Kind = "enum"
	Attributes   Kind = "attributes" // its name is what has them, such as "team"
	Notation     Kind = "notation"   // likewise, or else the key whose words it lists
	Profile      Kind = "profile"
	SharedWeapon Kind = "weapon"
	Platoon      Kind = "platoon"
	Army         Kind = "army"
	Value        Kind = "value"
	Table        Kind = "table"
	Order        Kind = "order"
	Placement    Kind = "placement"
	Sequence     Kind = "sequence"
	Report       Kind = "report"   // its name is its play's, or "report" if it serves every play
	Require      Kind = "require"  // likewise
	Goals        Kind = "goals"    // likewise
	Cautions     Kind = "cautions" // likewise
	Loss         Kind = "loss"     // `loss(team)`, a value that says which teams cost points; its name is "loss"
)

// Like gives the kind whose lines a block has, and as which it is called: Value for Loss, and otherwise its own.
func (k Kind) Like() Kind {
	if k == Loss {
		return Value
	}
	return k
}

// BelongsToPlays reports whether a block of the kind serves every play, or else is named after the one that it serves.
func (k Kind) BelongsToPlays() bool {
	return k == Report || k == Require || k == Goals || k == Cautions
}

// IsCard reports whether a block of the kind is something ready-made.
func (k Kind) IsCard() bool { return k.hasRatings() || k == Army }

// MayInherit reports whether a block of the kind may be `like` another.
func (k Kind) MayInherit() bool { return k.IsCard() || k == Notation }

func (k Kind) hasRatings() bool { return k == Profile || k == SharedWeapon || k == Platoon }

// A Block is a named list of named lines, or a constant.
type Block struct {
	Kind     Kind
	Name     Name
	Doc      string // the comment directly above, without its slashes, its lines joined by "\n"
	Params   []Param
	Base     *Name // what follows `like`, if anything does
	Lines    []*Line
	Constant *Expr // for Let and Inch
	Span     Span
}

// Key is the name that is unique to the block in a ruleset, such as "attributes team" or "report".
func (b *Block) Key() string {
	isOfOnePlay := b.Kind.BelongsToPlays() && b.Name.Text != string(b.Kind)
	if b.Kind == Attributes || b.Kind == Notation || isOfOnePlay {
		return string(b.Kind) + " " + b.Name.Text
	}
	return b.Name.Text
}

// BaseKey is the key of the block that it is `like`, or empty.
func (b *Block) BaseKey() string {
	if b.Base == nil {
		return ""
	}
	return (&Block{Kind: b.Kind, Name: *b.Base}).Key()
}

// Heading writes what opens the block, up to its brace or equals sign.
func (b *Block) Heading() string {
	text := b.Name.Text
	isNameless := text == string(b.Kind) && (b.Kind == Inch || b.Kind == Loss || b.Kind.BelongsToPlays())
	if b.Kind != Unstated && !isNameless {
		text = string(b.Kind) + " " + text
	}
	if b.Base != nil {
		text += " like " + b.Base.Text
	}
	if len(b.Params) == 0 {
		return text
	}
	params := make([]string, len(b.Params))
	for i, param := range b.Params {
		params[i] = param.String()
	}
	return text + "(" + strings.Join(params, ", ") + ")"
}

// A Param is a parameter of a block. If no type is written, Type equals Name.
type Param struct {
	Name, Type Name
	Default    *Expr // what it is when a call leaves it out, if a call may
}

// String writes the parameter in normal form.
func (p Param) String() string {
	text := p.Name.Text
	if p.Type.Text != text {
		text += ": " + p.Type.Text
	}
	if p.Default != nil {
		text += " = " + Canonical(p.Default.Span)
	}
	return text
}

// A Form is the keyword that opens the body of a line.
type Form string

// The forms of line. Every kind of block has the same grammar for its lines;
// which forms make sense in which block is a matter of meaning.
const (
	Bare      Form = ""          // no body: an enum's value, or a row that starts with `when` or `otherwise`
	Plain     Form = "plain"     // VALUE, which may be a call, a message or the name of a type
	Steps     Form = "steps"     // ACTION, ...; a single call with no `repeat` is Plain
	Attribute Form = "attribute" // [QUALIFIER] TYPE [= DEFAULT] [during SEQUENCE]; a type on its own is Plain
	Weapon    Form = "weapon"    // weapon { FIELD, ... }, or BASE { FIELD, ... }
	Notated   Form = "notated"   // a rating as a card prints it, such as 7/4/1 or Careful 4+: the text of its Body
	Teams     Form = "teams"     // COUNT BASE [in CARRIER] [{ FIELD, ... }]
	Roll      Form = "roll"      // roll VALUE [on DICE] [reroll ...]... [explode] [keep ...]
	Choose    Form = "choose"    // choose from VALUE by CHOOSER usually USUAL [weighing CONDITION]

	Plus    Form = "plus"
	Minus   Form = "minus"
	AtLeast Form = "at least"
	AtMost  Form = "at most"

	Count   Form = "count" // count, any, all and first have no value: their `x in list` is the first of Line.Loops
	Any     Form = "any"
	All     Form = "all"
	First   Form = "first"
	Sum     Form = "sum"
	Lowest  Form = "lowest"
	Highest Form = "highest"

	Only   Form = "only"
	Prefer Form = "prefer"
	Spread Form = "spread evenly"

	Within   Form = "within"
	NoCloser Form = "no closer to"
	ClearOf  Form = "clear of"
	TakeOff  Form = "take off"
)

// A Line is one named line of a block:
//
//	name: BODY [for x in LIST]... [when CONDITION | otherwise] [-> ACTION, ...]
//
// Its form says which of the fields below it has. The others are zero.
type Line struct {
	Name Name
	Doc  string // the comment directly above, or else the one at its end
	Form Form

	Value   *Expr     // the expression of a Plain line, or the one after a keyword such as `plus` or `roll`
	By      []*Expr   // spread evenly by ...
	Actions []*Action // the steps
	Words   []*Expr   // the names in a Notated line, some of which may be constants

	// An attribute.
	State, Temporary, Local, Required, Printed bool
	Type, Default                              *Expr
	During                                     *Name // the sequence at whose end it goes back to its start

	// A weapon's card, the teams of a platoon, or the platoons of an army.
	Count   *Expr
	Base    *Name // the shared weapon, if it names one, or the teams' profile
	Carrier *Name
	Fields  []*Line // each is Plain or Notated

	// A roll.
	Dice      *Expr // what follows `on`
	Rerolls   []Reroll
	Explosion *Explosion
	Keep      *Keep

	// A choice. A line of an order that is left to a player has Usually, and may have a Chooser.
	Chooser, Usual, Weighing *Expr
	Usually                  bool
	Once                     bool // it ends with `at least once`

	// The clauses that follow any form.
	Loops     []Loop
	When      *Expr
	Otherwise bool
	Effects   []*Action // what follows `->`

	Span Span // from the name to the end of the line's last token
	Body Span // what follows the colon; empty if there is no colon
}

// IsRollOrChoice reports whether the line is one that a table's rows read by its name.
func (l *Line) IsRollOrChoice() bool { return l.Form == Roll || l.Form == Choose }

// CanChange reports whether an attribute's line lets the rules set it.
func (l *Line) CanChange() bool { return l.State || l.Temporary || l.Local }

// OnePlay follows `during` in an attribute that is not local, to say that it describes only one play.
const OnePlay = "play"

// WrittenType gives the type on a line of attributes, where a type on its own is a Plain line.
func (l *Line) WrittenType() *Expr { return cmp.Or(l.Type, l.Value) }

// A Loop is `for NAME in LIST`.
type Loop struct {
	Name Name
	List *Expr
}

// A Reroll is `reroll passes`, `reroll failures` or `reroll 1, 2`, perhaps with `if CONDITION`,
// or else `reroll each NAME if CONDITION`.
type Reroll struct {
	Passes, Failures bool
	Faces            []int
	Each             *Name
	If               *Expr
	Span             Span
}

// An Explosion is `explode`, perhaps with a face.
type Explosion struct {
	Face int // 0 for the highest
	Span Span
}

// A Keep is `keep highest` or `keep lowest`, perhaps with a number of dice.
type Keep struct {
	Lowest bool
	Count  *Expr // nil for one die
	Span   Span
}

// An Act is what an action does.
type Act string

// The acts.
const (
	Nothing  Act = "nothing"
	Run      Act = "run"      // CALL
	Set      Act = "set"      // set TARGET = VALUE
	Increase Act = "increase" // set TARGET += VALUE
	Decrease Act = "decrease" // set TARGET -= VALUE
	ScoreHit Act = "score"    // score hit by TEAM [with WEAPON] [on TEAM]
	Allocate Act = "allocate" // allocate by ORDER
	Place    Act = "place"    // place TEAM by PLACEMENT [then ACTION] [else ACTION]
)

// An Action is something that a step or a row does. Its act says which of the fields it has.
type Action struct {
	Act              Act
	Call             *Expr
	Target, Value    *Expr
	Team, Weapon, On *Expr
	Order, Placement *Name
	Then, Else       *Action
	Times            *Expr // repeat N times
	Until            *Expr // repeat until CONDITION
	Span             Span
}

// A Shape is the kind of an expression.
type Shape uint8

// The shapes of expression.
const (
	NumberExpr Shape = iota // 5: Number
	ScoreExpr               // 3+: Number
	LengthExpr              // 16in, 16", 40cm: Amount, and Text "in" or "cm"
	AngleExpr               // 45deg, 45°: Amount
	DiceExpr                // d6, 2d6: Number dice with Sides sides
	FlagExpr                // true, false: Number 1 or 0
	TextExpr                // "words": Text
	NameExpr                // Text
	MemberExpr              // Owner.Text
	CallExpr                // Text(Args...)
	UnaryExpr               // Text Operand, where Text is "not" or "-"
	BinaryExpr              // Left Text Right, where Text is one of: or and == != < <= > >= in .. + - * %
	ChoiceExpr              // Cond ? True : False
	ListExpr                // [Items...]
	IndexExpr               // List[Index]
	ItemExpr                // `#`, or the dot that opens `.attribute`: the item that a list function has come to
	PoolExpr                // Count Dice, as in `roll attacks d6`
)

// An Expr is an expr expression, with players' notation read and every part placed in the source.
// Its shape says which of the fields it has.
type Expr struct {
	Shape  Shape
	Text   string
	Number int64
	Sides  int64
	Amount float64
	Metric *float64 // the centimetres of a length that is given twice, as in 32"/80cm

	Owner             *Expr
	Operand           *Expr
	Left, Right       *Expr
	Cond, True, False *Expr
	List, Index       *Expr
	Count, Dice       *Expr
	Args              []*Expr
	Items             []*Expr

	Span Span // the whole expression, with any brackets that balance it
	Word Span // the name or operator in Text, where there is one
}
