package scenario

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// The forms are matched against text that has been through plain.
var (
	commaInNumber = regexp.MustCompile(`\d,\d`)
	zeroFirst     = regexp.MustCompile(`(^[+-]?|/ *)0\d`)
	wholeForm     = regexp.MustCompile(`^([+-]?\d+)(?:\.00?)?$`) // not 1.000, which may be a thousand
	scoreForm     = regexp.MustCompile(`^(-?\d+) *\+?$`)
	diceForm      = regexp.MustCompile(`^(?:(\d*) *d(\d+)(?: *([+-]) *(\d+))?|([+-]?)(\d+))$`)

	plainMarks = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "−", "-", "–", "-", "”", `"`, "“", `"`, "″", `"`, "''",
		`"`, "’’", `"`, "º", "°")
)

// plain undoes what a word processor does to a number and its unit.
func plain(text string) string { return strings.ToLower(plainMarks.Replace(text)) }

// ParseValue reads text as a value of a type, in any of the forms that a scenario may use.
func ParseValue(p *program.Program, t program.Type, text string, at grammar.Span) (program.Value, *grammar.Diagnostic) {
	r := reader{program: p}
	value := r.value(nodeOf(t, text, at), t)
	if len(r.found) > 0 {
		return 0, &r.found[0]
	}
	return value, nil
}

// nodeOf gives the node that YAML would have made of a value's text.
func nodeOf(t program.Type, text string, at grammar.Span) *node {
	n := &node{shape: scalar, text: strings.TrimSpace(text), span: at}
	inside, opened := strings.CutPrefix(n.text, "[")
	if opened && strings.HasSuffix(inside, "]") && t.Kind == program.Size {
		n.shape = list
		for part := range strings.SplitSeq(strings.TrimSuffix(inside, "]"), ",") {
			n.items = append(n.items, &node{shape: scalar, text: strings.TrimSpace(part), span: at})
		}
	}
	return n
}

// A reader reads values by the types and the inch of one ruleset.
// What it returns after reporting an error is only a stand-in, so that reading can go on.
type reader struct {
	report
	program *program.Program
}

func (r *reader) value(n *node, t program.Type) program.Value {
	switch t.Kind {
	case program.Flag:
		return program.FlagOf(r.flag(n))
	case program.Number:
		return r.whole(n, -program.LargestNumber, program.LargestNumber)
	case program.Score:
		return r.score(n)
	case program.Length:
		return program.LengthOf(r.inches(n, 0))
	case program.Angle:
		return program.AngleOf(r.degrees(n))
	case program.Dice:
		return r.dice(n)
	case program.Size:
		return r.size(n)
	case program.Side:
		return r.side(n, t)
	case program.Word:
		return r.word(n, t)
	default:
		r.fail(notGivable, n.span, t.Describe())
		return 0
	}
}

func (r *report) flag(n *node) bool {
	if !r.is(n, scalar, "true or false") {
		return false
	}
	switch program.Fold(n.text) {
	case "true", "yes":
		return true
	case "false", "no":
	default:
		r.fail(notFlag, n.span, n.text)
	}
	return false
}

func (r *report) word(n *node, t program.Type) program.Value {
	if !r.is(n, scalar, t.Describe()) {
		return 0
	}
	index := find(t.Enum.Values, n.text)
	if index < 0 && strings.ContainsAny(n.text, "123456789") && len(t.Enum.Values) <= mostDescribed &&
		strings.Join(t.Enum.Docs, "") != "" {
		// A card may print a score where these rules have a word. The comments on the words say which is which.
		r.add(unknownValue.at(n.span, n.text, t.Enum.Name).WithHint("Write one of these. %s", describeWords(t.Enum)))
	} else if index < 0 {
		r.suggest(unknownValue.at(n.span, n.text, t.Enum.Name), program.Fold(n.text), t.Enum.Values)
	}
	return program.Value(max(index, 0))
}

const mostDescribed = 12

func describeWords(enum *program.Enum) string {
	described := make([]string, len(enum.Values))
	for i, value := range enum.Values {
		described[i] = strings.TrimSuffix("`"+value+"`: "+strings.Join(strings.Fields(enum.Docs[i]), " "), ": ")
	}
	return strings.Join(described, " ")
}

func (r *report) side(n *node, t program.Type) program.Value {
	sides := []program.Value{program.Attacking, program.Defending, program.None}
	words := program.Type{Kind: program.Word, Enum: &program.Enum{Name: t.String(), Values: namesOf(sides, t.Format)}}
	return sides[r.word(n, words)]
}

// match gives the parts of a numeric form, or nil if the node is not of that form or can be read in two ways.
func (r *report) match(n *node, wanted string, form *regexp.Regexp, otherwise fault) []string {
	if !r.is(n, scalar, wanted) {
		return nil
	}
	text := plain(n.text)
	switch parts := form.FindStringSubmatch(text); {
	case parts == nil && commaInNumber.MatchString(text):
		r.fail(decimalComma, n.span, n.text)
	case parts == nil && form == wholeForm && (text == "-" || text == "none"):
		r.add(otherwise.at(n.span, n.text).WithHint("Write 0 for none."))
	case parts == nil && form == wholeForm && strings.Contains(text, "/"):
		r.add(otherwise.at(n.span, n.text).
			WithHint("These rules take one number here. Any other rating has a key of its own."))
	case parts == nil:
		r.fail(otherwise, n.span, n.text)
	case zeroFirst.MatchString(text):
		r.fail(leadingZero, n.span, n.text)
	default:
		return parts
	}
	return nil
}

// within reads the digits of a number that must lie between two bounds.
func (r *report) within(n *node, digits string, least, most program.Value) program.Value {
	number, _ := strconv.ParseInt(digits, 10, 64) // too many digits give the largest number of that sign
	switch value := program.Value(number); {
	case value < least:
		r.fail(tooSmall, n.span, digits, least)
	case value > most:
		r.fail(tooLarge, n.span, digits, most)
	default:
		return value
	}
	return least
}

func (r *report) whole(n *node, least, most program.Value) program.Value {
	parts := r.match(n, "a whole number", wholeForm, notWhole)
	if parts == nil {
		return least
	}
	return r.within(n, parts[1], least, most)
}

func (r *report) score(n *node) program.Value {
	if program.Fold(n.text) == "auto" {
		return 1
	}
	parts := r.match(n, "a score", scoreForm, notScore)
	if parts == nil {
		return 1
	}
	return r.within(n, parts[1], 1, program.LargestNumber)
}

func (r *report) dice(n *node) program.Value {
	parts := r.match(n, "a roll of dice", diceForm, notDice)
	if parts == nil {
		return 0
	}
	bonus := r.within(n, cmp.Or(parts[3]+parts[4], parts[5]+parts[6], "0"), -program.LargestBonus, program.LargestBonus)
	if parts[2] == "" {
		return program.DiceOf(0, 0, bonus)
	}
	count := r.within(n, cmp.Or(parts[1], "1"), 1, program.MostDice)
	sides := r.within(n, parts[2], 1, program.MostSides)
	return program.DiceOf(int(count), int(sides), bonus)
}
