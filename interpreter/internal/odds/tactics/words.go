package tactics

import (
	"fmt"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Describe says what a preference has a chooser do, as the end of a sentence that [narrate.Chooser] begins.
// Targets are the teams whose hits an order's choice counts, if they are known.
func (p Preference) Describe(b *board.Board, line *program.Line, targets []program.Value) string {
	isOrder := line.Block.Kind == grammar.Order
	switch {
	case p.Least:
		return "as few hits as it may to " + narrate.Targets(b, line, targets)
	case p.IsUsual() && isOrder:
		return "as many hits as it may to " + narrate.Targets(b, line, targets)
	case p.IsUsual():
		return narrate.AsUsual
	}
	var texts []string
	for _, option := range p.Options {
		texts = append(texts, narrate.Option(b, line, option, targets))
	}
	if isOrder {
		texts = append(texts, "as many as it may")
	}
	return strings.Join(texts, ", or else ")
}

// String gives the condition as a clause, such as "fewer than 2 scout teams are active".
func (c Condition) String() string {
	name := narrate.Words(c.Name)
	amount := fmt.Sprintf("less than %d", c.Value)
	number := fmt.Sprintf("fewer than %d", c.Value)
	is := "is not"
	holds := "does not hold"
	if c.AtLeast {
		amount = fmt.Sprintf("at least %d", c.Value)
		number = amount
		is = "is"
		holds = "holds"
	}
	switch {
	case c.Kind == Hits:
		return "there are " + number + " hits"
	case c.Kind == Die:
		ranks := [...]string{"highest", "second highest", "third highest"}
		return fmt.Sprintf("the %s die of %q is %s", ranks[c.Size], name, amount)
	case c.Kind == Count:
		return c.count(number, is) + " " + name
	case c.Type.Kind == program.Flag && c.Owner != "":
		return c.Owner + " " + is + " " + name
	case c.Type.Kind == program.Flag:
		return fmt.Sprintf("%q %s", name, holds)
	case c.Owner != "":
		return fmt.Sprintf("%q of %s is %s", name, c.Owner, amount)
	}
	return fmt.Sprintf("%q is %s", name, amount)
}

func (c Condition) count(number, is string) string {
	kind := c.Owner
	if kind == "attackers" || kind == "defenders" {
		kind = strings.TrimSuffix(kind, "ers") + "ing"
	}
	switch {
	case c.Size == 1:
		return c.Owner + " " + is
	case c.Value == 1 && c.AtLeast:
		return "any " + kind + " team is"
	case c.Value == 1:
		return "no " + kind + " team is"
	}
	return number + " " + kind + " teams are"
}
