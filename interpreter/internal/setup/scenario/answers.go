package scenario

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Answers are what happened at the table: the dice, the choices and the allocations, each in order.
type Answers struct {
	Dice     []Handful
	HasDice  bool // even if there are none
	DiceSpan grammar.Span
	Choices  []grammar.Name
	// Allocations has an item for each allocation in which some hit has a team to go to.
	Allocations []Allocation
}

// AnswerKeys are the keys of a scenario that hold them.
var AnswerKeys = []string{"dice", "choices", "allocations"}

// Keys lists those of [AnswerKeys] that are given.
func (a Answers) Keys() (keys []string) {
	for i, isGiven := range []bool{a.HasDice, len(a.Choices) > 0, len(a.Allocations) > 0} {
		if isGiven {
			keys = append(keys, AnswerKeys[i])
		}
	}
	return keys
}

// IsPlayed reports whether the answers say how a play went, so that what they leave out is done as usual.
func (a Answers) IsPlayed() bool { return a.HasDice || len(a.Allocations) > 0 }

// A Handful is some dice that were rolled together, or else one die by itself.
type Handful struct {
	Span   grammar.Span
	Alone  bool // it is the very next die, whatever that is for
	Shares []Share
}

// A Share is the dice of a handful that are for one team or platoon. With no name they are for any.
type Share struct {
	Name  string
	Faces []int
}

// OneByOne gives dice that are each by themselves.
func OneByOne(faces []int) []Handful {
	handfuls := make([]Handful, len(faces))
	for i := range faces {
		handfuls[i] = Handful{Alone: true, Shares: []Share{{Faces: faces[i : i+1]}}}
	}
	return handfuls
}

// Faces lists all the dice.
func (a Answers) Faces() (faces []int) {
	for _, handful := range a.Dice {
		for _, share := range handful.Shares {
			faces = append(faces, share.Faces...)
		}
	}
	return faces
}

// An Allocation says who scored the hits on each team. With no teams it is the usual one.
type Allocation struct {
	Span  grammar.Span
	Teams []Struck
}

// Struck is a team with the scorers of its hits, one for each.
type Struck struct {
	Team grammar.Name
	By   []grammar.Name
}

// Usual is how a choice or an allocation asks for the usual answer, whatever that is.
const Usual = "usual"

// ParseAnswers reads answers from a text that has only their keys.
func ParseAnswers(name string, data []byte) (Answers, grammar.Diagnostics) {
	var answers Answers
	text, problems := decode(name, data)
	if problems != nil {
		return answers, problems
	}
	var r report
	for root := range newLoader(&r, text).documents {
		given := r.fieldsOf(root, "keys such as `dice`")
		r.onlyKeys(given, AnswerKeys, "a list of answers")
		for _, f := range given {
			r.answers(&answers, f)
		}
	}
	return answers, r.found.Sorted()
}

// answers reads a key into some answers, if it is one of theirs.
func (r *report) answers(a *Answers, f field) {
	switch f.key {
	case "choices":
		r.is(f.value, list, "a list of choices such as [tiger, machine_guns]")
		a.Choices = r.names(f.value)
	case "dice":
		a.Dice = nil
		a.HasDice = true
		a.DiceSpan = f.value.span
		r.is(f.value, list, "a list of dice such as [4, 2, 6]")
		for _, item := range f.value.items {
			a.Dice = append(a.Dice, r.handful(item))
		}
	case "allocations":
		a.Allocations = nil
		for _, item := range itemsIn(f.value) {
			a.Allocations = append(a.Allocations, r.allocation(item))
		}
	}
}

func (r *report) handful(n *node) Handful {
	handful := Handful{Span: n.span, Alone: n.shape != list && n.shape != mapping}
	if n.shape != mapping {
		handful.Shares = []Share{{Faces: r.faces(n)}}
	}
	for _, f := range n.fields {
		handful.Shares = append(handful.Shares, Share{f.Text, r.faces(f.value)})
	}
	if len(handful.Shares) == 0 {
		r.fail(noValue, n.span, "a die")
	}
	return handful
}

func (r *report) faces(n *node) (faces []int) {
	dice := n.items
	if n.shape != list {
		dice = []*node{n}
	}
	if len(dice) == 0 {
		r.fail(noValue, n.span, "a die")
	}
	for _, die := range dice {
		faces = append(faces, int(r.whole(die, 1, program.MostSides)))
	}
	return faces
}

func (r *report) allocation(n *node) Allocation {
	allocation := Allocation{Span: n.span}
	if n.shape == scalar && program.Fold(n.text) == Usual {
		return allocation
	}
	const wanted = "each team that is hit with the teams that scored, such as {tank-1: [scouts, scouts]},"
	if r.is(n, mapping, wanted) && len(n.fields) == 0 {
		r.fail(noValue, n.span, wanted)
	}
	for _, f := range n.fields {
		allocation.Teams = append(allocation.Teams, Struck{f.Name, r.names(f.value)})
	}
	return allocation
}

// String writes the answers as the lines of a scenario.
func (a Answers) String() string {
	var text strings.Builder
	if a.HasDice {
		fmt.Fprintf(&text, "dice: %s\n", flowList(a.Dice, Handful.String))
	}
	if len(a.Choices) > 0 {
		fmt.Fprintf(&text, "choices: %s\n", flowList(a.Choices, quoted))
	}
	if len(a.Allocations) > 0 {
		text.WriteString("allocations:\n")
	}
	for _, allocation := range a.Allocations {
		fmt.Fprintf(&text, "  - %s\n", allocation)
	}
	return text.String()
}

func (h Handful) String() string {
	switch first := h.Shares[0]; {
	case h.Alone:
		return strconv.Itoa(first.Faces[0])
	case first.Name == "":
		return flowList(first.Faces, strconv.Itoa)
	}
	return "{" + joined(h.Shares, func(share Share) string {
		return quoted(grammar.Name{Text: share.Name}) + ": " + flowList(share.Faces, strconv.Itoa)
	}) + "}"
}

func (a Allocation) String() string {
	if len(a.Teams) == 0 {
		return Usual
	}
	return "{" + joined(a.Teams, func(s Struck) string { return quoted(s.Team) + ": " + flowList(s.By, quoted) }) + "}"
}

func flowList[T any](items []T, write func(T) string) string { return "[" + joined(items, write) + "]" }

func joined[T any](items []T, write func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = write(item)
	}
	return strings.Join(texts, ", ")
}

var needsNoQuotes = regexp.MustCompile(`^[\pL\pN][\pL\pN_.+/-]*$`)

func quoted(name grammar.Name) string {
	if needsNoQuotes.MatchString(name.Text) && program.Fold(name.Text) != "null" {
		return name.Text
	}
	return strconv.Quote(name.Text)
}
