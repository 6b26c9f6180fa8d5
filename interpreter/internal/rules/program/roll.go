package program

// RollRules are what a roll's line says about its dice. Its Operands are the dice and then, for a test, the score.
type RollRules struct {
	Result  Variable // a flag for a test, a number for a total, and a symbol or a list of them for symbols
	Symbols *Enum    // nil if the faces are numbers
	Rerolls []Reroll

	Explodes      bool
	ExplodingFace int   // 0 for the highest
	Keep          *Expr // how many dice count; nil if all do
	KeepsLowest   bool

	// Hand says that rules learn of the roll a little at a time, since they read its separate dice or an exploding total.
	// Its slot then holds a hand of the machine's dice, and not its result.
	Hand bool
}

// FaceType is the type of one die of a roll.
func (r *RollRules) FaceType() Type {
	if r.Symbols != nil {
		return Type{Kind: Word, Enum: r.Symbols}
	}
	return Type{Kind: Number}
}

// Shown gives the number or the symbol on a face.
func (r *RollRules) Shown(face Value) Value {
	if r.Symbols != nil {
		return r.Symbols.Faces[face-1]
	}
	return face
}

// A Reroll says which results of a roll are rolled again. No die is rolled more than twice.
type Reroll struct {
	Passes, Failures bool
	Faces            []int
	Each             *Variable // if not nil, If is asked of each face under this name
	If               *Expr     // nil if always
}

// IsWhole reports whether it re-rolls a whole test, and not single dice.
func (r Reroll) IsWhole() bool { return r.Passes || r.Failures }

// A Ceiling says how much of an exploding total matters in one place. It is derived from the rules, and is no part
// of them.
type Ceiling struct {
	// Every total from At up has the same effect, unless it is Averaged. Then they are only added to a state
	// that is [Attribute.Unbounded], where their mean is all that matters.
	At       *Expr
	Averaged bool
}

// Roll gives the line that a Rolled, Chosen or AsUsual expression reads.
func (e *Expr) Roll() *Line { return e.Block.Rolls[e.Slot-len(e.Block.Params)] }

// RollBehind finds the roll whose dice a list holds, perhaps filtered or mapped. It gives nil for any other list.
func (e *Expr) RollBehind() *Expr {
	switch e.Op {
	case FacesOf:
		return e.Args[0]
	case Filter, Map:
		return e.Args[0].RollBehind()
	default:
		return nil
	}
}

// AsksOfDice reports whether the expression is a function of a list of dice, or of two, that gives one value.
func (e *Expr) AsksOfDice() bool {
	switch e.Op {
	case Contains:
		return e.Args[1].RollBehind() != nil
	case Len, Index, Least, Greatest, Count, AnyOf, AllOf, Sum:
		return e.Args[0].RollBehind() != nil || e.PairsOff()
	default:
		return false
	}
}

// PairsOff reports whether the expression has the form `count(A..B, ours[#] > theirs[#])`, with any comparison and
// numbered dice.
func (e *Expr) PairsOff() bool {
	if e.Op != Count || e.Args[0].Op != Range || !e.Args[1].Op.Compares() {
		return false
	}
	var slots [2]int
	for i, die := range e.Args[1].Args {
		if die.Op != Index || die.Args[0].Op != FacesOf || die.Args[1].Op != Item || die.Type.Kind != Number {
			return false
		}
		slots[i] = die.Args[0].RollBehind().Slot
	}
	return slots[0] != slots[1]
}
