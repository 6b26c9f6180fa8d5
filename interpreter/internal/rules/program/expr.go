package program

import (
	"errors"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/expr-lang/expr/vm"

	"github.com/hulldown/hulldown/grammar"
)

// An Expr is a typed expression. It changes nothing, and it rolls a die only by reading a table's roll.
type Expr struct {
	Op        Op
	Args      []*Expr
	Value     Value      // for Const
	Slot      int        // for Local, Rolled, Chosen and AsUsual
	Words     []string   // for HasWord
	Attribute *Attribute // for Read and Given
	Block     *Block     // for Call; for Rolled, Chosen and AsUsual, the table
	Ceiling   *Ceiling   // for a Rolled total that explodes; nil if exact odds cannot follow it here
	Type      Type
	Span      grammar.Span
	// Code is the expression as expr's VM runs it. The first machine that needs it compiles it for all.
	Code atomic.Pointer[vm.Program]
}

// IsRoster reports whether the expression lists all the teams of the fight, a side, a platoon or an entry.
func (e *Expr) IsRoster() bool {
	return e.Op == Teams || e.Op == Attackers || e.Op == Defenders || e.Op == TeamsOn || e.Op == TeamsOf
}

// An Op is what an expression does with its arguments.
type Op uint8

// The ops.
const (
	Const   Op = iota
	Local      // a parameter or a loop's variable
	Item       // `#`: the item that the nearest op from Count to Map has come to
	Rolled     // a table's roll, made when it is first read
	Chosen     // the answer to a table's choice
	AsUsual    // whether that is the usual one
	Read       // an attribute of Args[0]
	Given      // has(attribute of Args[0])
	Exists     // has(team, weapon, platoon or side)
	Call       // a value block

	Not
	And
	Or
	Choose   // Args[0] ? Args[1] : Args[2]
	OneOf    // Args[0] in [Args[1:]...]
	Contains // Args[0] in the list Args[1]
	Same     // == on teams, weapons, platoons and hits
	Len
	Index // item Args[1] of the list Args[0], from 0; -1 is the last
	Least // of a list
	Greatest

	// From Count to Map, an op works out Args[1] for each Item of the list Args[0].
	Count
	AnyOf
	AllOf
	Sum
	Filter
	Map

	// From Equal to MakeSize, an op is a function of its two arguments alone: see Apply.
	Equal
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	Add
	Subtract
	Multiply
	Remainder
	DivideDown
	DivideUp
	Min
	Max
	Abs          // the second argument is 0
	AddDice      // both are dice
	MultiplyDice // so many of the dice, each with its bonus
	ToDice       // a number as dice; the second argument is 0
	MakeSize

	Listing // how far exact odds list an unbounded state; only in a Ceiling
	Positioned
	Distance
	AheadOf
	AheadOfCentre
	Bearing

	NameOf
	HasWord // the name of Args[0] has one of the Words
	PlatoonOf
	EntryOf
	CarrierOf
	FacingOf
	Mounted
	HitsTakenBy
	LatestHitsOn
	SideOf   // a team's, a platoon's or an entry's
	Opposite // the other side
	TeamOf   // a weapon's
	HitBy
	HitWeapon
	HitTarget

	Teams
	Attackers
	Defenders
	Platoons
	Hits
	WeaponsOf
	PassengersOf
	TeamsOf // a platoon's, an entry's or a force's
	TeamsOn // a side that is not constant: a constant one is Attackers or Defenders
	PlatoonsOn
	EntriesOn
	FacesOf // the dice of the Rolled Args[0], highest first
	Range   // Args[0]..Args[1]
	ListOf  // [Args...]
)

// Arithmetic reports whether the op is a function of its two arguments alone.
func (op Op) Arithmetic() bool { return op >= Equal && op <= MakeSize }

// Compares reports whether the op is one of the six comparisons.
func (op Op) Compares() bool { return op >= Equal && op <= GreaterOrEqual }

// Iterates reports whether the op's second argument is worked out for each item of its first, and so has no value
// of its own.
func (op Op) Iterates() bool { return op >= Count && op <= Map }

var (
	errTooLarge  = errors.New("the result is larger than the limit of 1,000,000,000,000")
	errByZero    = errors.New("this divides by zero")
	errMixedDice = errors.New("dice with different sides cannot be added in one roll: give each a roll of its own")
	errManyDice  = errors.New("one roll may have at most 1,000 dice, and add at most 1,000,000,000")
	errBadSize   = errors.New("a width and a depth must be more than 0 and at most 100,000in")
)

// Apply works out an arithmetic op. Loading, playing and validation all share this one meaning.
func (op Op) Apply(a, b Value) (Value, error) {
	switch op {
	case Equal:
		return FlagOf(a == b), nil
	case NotEqual:
		return FlagOf(a != b), nil
	case Less:
		return FlagOf(a < b), nil
	case LessOrEqual:
		return FlagOf(a <= b), nil
	case Greater:
		return FlagOf(a > b), nil
	case GreaterOrEqual:
		return FlagOf(a >= b), nil
	case Add:
		return bounded(a + b)
	case Subtract:
		return bounded(a - b)
	case Multiply:
		if math.Abs(float64(a)*float64(b)) > LargestNumber {
			return 0, errTooLarge
		}
		return a * b, nil
	case Remainder, DivideDown, DivideUp:
		return divide(op, a, b)
	case Min:
		return min(a, b), nil
	case Max:
		return max(a, b), nil
	case Abs:
		return max(a, -a), nil
	case AddDice:
		return addDice(a, b)
	case MultiplyDice:
		return multiplyDice(a, b)
	case ToDice:
		return boundedDice(0, 0, a)
	case MakeSize:
		if min(a, b) <= 0 || max(a, b) > LongestLength*Inch {
			return 0, errBadSize
		}
		return SizeOf(a, b), nil
	default:
		panic("not an arithmetic op")
	}
}

func bounded(v Value) (Value, error) {
	if v > LargestNumber || v < -LargestNumber {
		return 0, errTooLarge
	}
	return v, nil
}

func divide(op Op, a, b Value) (Value, error) {
	if b == 0 {
		return 0, errByZero
	}
	quotient := a / b
	remainder := a % b
	switch {
	case op == Remainder:
		return remainder, nil
	case remainder == 0:
		return quotient, nil
	case op == DivideDown && (a < 0) != (b < 0):
		return quotient - 1, nil
	case op == DivideUp && (a < 0) == (b < 0):
		return quotient + 1, nil
	}
	return quotient, nil
}

func addDice(a, b Value) (Value, error) {
	count, sides, bonus := a.Dice()
	more, otherSides, otherBonus := b.Dice()
	if count > 0 && more > 0 && sides != otherSides {
		return 0, errMixedDice
	}
	if count == 0 {
		sides = otherSides
	}
	return boundedDice(count+more, sides, bonus+otherBonus)
}

func multiplyDice(times, dice Value) (Value, error) {
	count, sides, bonus := dice.Dice()
	if times < 0 {
		return 0, fmt.Errorf("%d dice cannot be rolled", times)
	}
	times = min(times, LargestBonus+1) // which is still too many, and cannot overflow
	return boundedDice(int(times)*count, sides, times*bonus)
}

func boundedDice(count, sides int, bonus Value) (Value, error) {
	if count > MostDice || bonus > LargestBonus || bonus < -LargestBonus {
		return 0, errManyDice
	}
	return DiceOf(count, sides, bonus), nil
}
