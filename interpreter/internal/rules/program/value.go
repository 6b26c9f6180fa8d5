package program

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Value is any value of the language. Its Type says how to read it:
// a flag is 0 or 1, lengths and angles are fixed-point, and an enum, team, weapon or platoon is an index.
type Value int64

// None is a team, weapon, platoon or side that is not there, such as the carrier of a team that has none.
const None Value = -1

// The values of a Side.
const (
	Attacking Value = iota
	Defending
)

// The units of lengths and angles. They are whole numbers so that comparing them is exact.
const (
	Inch   Value = 10_000
	Degree Value = 1_000_000
)

// Limits on values. They keep every sum that the engine makes inside 64 bits.
const (
	LargestNumber = 1_000_000_000_000
	LongestLength = 100_000 // inches
	MostDice      = 1000    // in one roll
	MostSides     = 1000
	LargestBonus  = 1_000_000_000 // added to dice
)

// FlagOf makes a flag.
func FlagOf(set bool) Value {
	if set {
		return 1
	}
	return 0
}

// LengthOf makes a length from inches.
func LengthOf(inches float64) Value { return Value(math.Round(inches * float64(Inch))) }

// Inches reads a length.
func (v Value) Inches() float64 { return float64(v) / float64(Inch) }

// AngleOf makes an angle from degrees.
func AngleOf(degrees float64) Value { return Value(math.Round(degrees * float64(Degree))) }

// Degrees reads an angle.
func (v Value) Degrees() float64 { return float64(v) / float64(Degree) }

// SizeOf makes a size from two lengths, each from 0 to LongestLength.
func SizeOf(width, depth Value) Value { return width<<32 | depth }

// Size reads a size.
func (v Value) Size() (width, depth Value) { return v >> 32, v & math.MaxUint32 }

// DiceOf makes dice such as 2d6+1. A plain number is no dice and a bonus.
func DiceOf(count, sides int, bonus Value) Value {
	return Value(count)<<48 | Value(sides)<<32 | bonus&math.MaxUint32
}

// Dice reads dice.
func (v Value) Dice() (count, sides int, bonus Value) {
	return int(v >> 48), int(v >> 32 & math.MaxUint16), Value(int32(v))
}

// A Kind is a sort of value.
type Kind uint8

// The kinds. Invalid is the kind of an expression that has already been reported as wrong.
const (
	Invalid Kind = iota
	Flag
	Number
	Score // a number that is shown with a plus
	Length
	Angle
	Dice
	Size
	Text
	Word // a value of an enum
	Team
	Weapon
	Platoon
	Entry // one item of a scenario's side
	Force // the teams of an entry or a platoon, as a scenario names them
	Hit
	Facts
	Side
	List
)

var kindWords = [...]struct{ keyword, description string }{
	Invalid: {"", "something unknown"},
	Flag:    {"bool", "true or false"},
	Number:  {"int", "a whole number"},
	Score:   {"score", "a score"},
	Length:  {"distance", "a distance"},
	Angle:   {"angle", "an angle"},
	Dice:    {"dice", "dice"},
	Size:    {"size", "a size"},
	Text:    {"text", "text"},
	Word:    {},
	Team:    {"team", "a team"},
	Weapon:  {"weapon", "a weapon"},
	Platoon: {"platoon", "a platoon"},
	Entry:   {"entry", "an entry"},
	Force:   {"teams", "the name of an entry or a platoon"},
	Hit:     {"hit", "a hit"},
	Facts:   {"facts", "the facts"},
	Side:    {"side", "a side"},
	List:    {"list", "a list"},
}

// String gives the kind's keyword in a rule file.
func (k Kind) String() string { return kindWords[k].keyword }

// Optional reports whether a value of the kind may be None.
func (k Kind) Optional() bool {
	return k == Team || k == Weapon || k == Platoon || k == Entry || k == Side
}

// A Type is a kind, with the kind of a List's items, and the enum of a Word or of a list of them.
type Type struct {
	Kind Kind
	Enum *Enum
	Item Kind
}

// Elem gives the type of a list's items.
func (t Type) Elem() Type { return Type{Kind: t.Item, Enum: t.Enum} }

// List gives the type of a list of such values.
func (t Type) List() Type { return Type{Kind: List, Item: t.Kind, Enum: t.Enum} }

// String gives the type's name in a rule file.
func (t Type) String() string {
	if t.Kind == Word {
		return t.Enum.Name
	}
	return t.Kind.String()
}

// Describe names the type in a message, such as "a whole number".
func (t Type) Describe() string {
	switch t.Kind {
	case Word:
		return "a value of " + t.Enum.Name
	case List:
		if t.Item == Word {
			return "a list of values of " + t.Enum.Name
		}
		return "a list of " + cmp.Or(plurals[t.Item], t.Item.String()+"s")
	default:
		return kindWords[t.Kind].description
	}
}

var plurals = map[Kind]string{Flag: "true or false values", Number: "whole numbers", Entry: "entries"}

// Format writes a value as a player would. Teams, weapons and the like need a scenario to name them.
func (t Type) Format(v Value) string {
	switch t.Kind {
	case Flag:
		return strconv.FormatBool(v != 0)
	case Score:
		return fmt.Sprintf("%d+", v)
	case Length:
		return strconv.FormatFloat(v.Inches(), 'f', -1, 64) + "in"
	case Angle:
		return strconv.FormatFloat(v.Degrees(), 'f', -1, 64) + "deg"
	case Dice:
		return formatDice(v)
	case Size:
		width, depth := v.Size()
		return fmt.Sprintf("[%s, %s]", Type{Kind: Length}.Format(width), Type{Kind: Length}.Format(depth))
	case Word:
		return t.Enum.Values[v]
	case Side:
		return sideNames[v-None]
	default:
		return strconv.FormatInt(int64(v), 10)
	}
}

var sideNames = [...]string{"none", "attackers", "defenders"}

func formatDice(v Value) string {
	count, sides, bonus := v.Dice()
	if count == 0 {
		return strconv.FormatInt(int64(bonus), 10)
	}
	text := "d" + strconv.Itoa(sides)
	if count > 1 {
		text = strconv.Itoa(count) + text
	}
	if bonus != 0 {
		text += fmt.Sprintf("%+d", bonus)
	}
	return text
}

// Fold makes one name of its spellings: lower case, with an underscore for each space or hyphen.
func Fold(typed string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' {
			return r
		}
		if r == '-' || unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Dash, r) {
			return '_'
		}
		return unicode.ToLower(r)
	}, typed)
}

// NameHas reports whether a name has one of some words or phrases, whatever their case and the signs between them.
func NameHas(name string, phrases []string) bool {
	spaced := func(text string) string {
		isSign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
		return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), isSign), " ") + " "
	}
	name = spaced(name)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(name, spaced(phrase)) })
}
