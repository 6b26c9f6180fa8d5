package machine

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A Choice is one that has come up, with at least two options.
type Choice struct {
	Line *program.Line
	Side program.Value
	// Options has the usual answer first, then the others that best play weighs, and then the rest.
	Options []program.Value
	Weighed int // how many of them best play weighs
	Trail   Trail
	// Frame has a table's arguments, and what it has rolled and chosen so far.
	Frame Frame
	// Targets lists, for an order's choice, the teams whose hits are counted.
	Targets []program.Value
}

// A Chooser is one who makes the same choice again and again.
type Chooser struct {
	Line *program.Line
	Side program.Value
	// Subject is the first thing that a table is given, such as an entry, or None. Like teams are one chooser.
	Subject program.Value
}

// SubjectOf finds the parameter that says whose a line's choice is.
func SubjectOf(line *program.Line) (subject program.Variable, found bool) {
	for _, param := range line.Block.Params {
		if slices.Contains(program.Owners, param.Type.Kind) {
			return param, true
		}
	}
	return subject, false
}

// Chooser says whose the choice is.
func (c *Choice) Chooser(b *board.Board) Chooser {
	chooser := Chooser{c.Line, c.Side, program.None}
	if subject, found := SubjectOf(c.Line); found && c.Frame[subject.Slot] != program.None {
		chooser.Subject = b.InFirstLike(subject.Type.Kind, c.Frame[subject.Slot])
	}
	return chooser
}

// IsWeighed reports whether best play has anything to decide.
func (c *Choice) IsWeighed(b *board.Board) bool { return c.Weighed > 1 && b.Weighs(c.Side) }

// A Pick makes a choice, and gives the index of the option.
type Pick func(*Choice) int

// The slot of a choice holds the option that was picked, unless that is the usual one. Then it is Unrolled, since the
// usual answer may be costly and is often not needed. Once a rule has read it, it holds that answer plus usualMark.
const usualMark program.Value = 1 << 62

func isUsual(slot program.Value) bool { return slot == Unrolled || slot > usualMark/2 }

func (m *Machine) makePreamble(table *program.Block, f Frame) {
	for _, line := range table.Preamble() {
		if line.Choice == nil {
			m.roll(line, f)
			continue
		}
		m.Acted[line.ID] = true
		if m.Guide != nil {
			f[line.Result.Slot] = m.Guide.Choose(line, f)
		} else if m.Pick != nil {
			m.choose(line, f)
		}
	}
}

func (m *Machine) choose(line *program.Line, f Frame) {
	options, weighed := m.Options(line, f, true)
	if len(options) < 2 {
		return
	}
	choice := &Choice{
		Line: line, Side: m.SideToChoose(line, f), Options: options, Weighed: weighed,
		Trail: m.trailOf(line, f), Frame: slices.Clone(f[:line.Result.Slot]),
	}
	if picked := m.Pick(choice); picked > 0 {
		f[line.Result.Slot] = options[picked]
	}
}

// SideToChoose gives the side that makes a line's choice.
func (m *Machine) SideToChoose(line *program.Line, f Frame) program.Value {
	m.Line = line
	return m.present(line.Choice.By, f)
}

// Options lists the options of a table's choice as [Choice.Options] does: all of them, or just those that are weighed.
// It may list none if only the usual one would be left.
func (m *Machine) Options(line *program.Line, f Frame, all bool) (options []program.Value, weighed int) {
	m.countStep(line)
	var first, rest []program.Value
	for _, option := range m.List(line.Choice.Options, f) {
		switch isWeighed := m.holdsFor(option, line.Choice.Weighing, line, f); {
		case !isWeighed && !all || slices.Contains(first, option) || slices.Contains(rest, option):
		case !m.holdsFor(option, line.When, line, f):
		case isWeighed:
			first = append(first, option)
		default:
			rest = append(rest, option)
		}
	}
	if len(first)+len(rest) == 0 {
		return nil, 0
	}
	usual := m.usual(line, f)
	isTheUsual := func(option program.Value) bool { return option == usual }
	first = slices.DeleteFunc(first, isTheUsual)
	return slices.Concat([]program.Value{usual}, first, slices.DeleteFunc(rest, isTheUsual)), 1 + len(first)
}

// holdsFor asks a condition of an option.
func (m *Machine) holdsFor(option program.Value, condition *program.Expr, line *program.Line, f Frame) bool {
	m.countStep(line)
	f[line.Result.Slot] = option
	holds := m.Holds(condition, f)
	f[line.Result.Slot] = Unrolled
	return holds
}

// usual works out the usual answer. It must be an option, unless it is a thing that is not there.
func (m *Machine) usual(line *program.Line, f Frame) program.Value {
	choice := line.Choice
	t := line.Result.Type
	m.Line = line
	usual := m.Eval(choice.Usual, f)
	if usual == program.None && t.Kind.Optional() {
		return usual
	}
	if !slices.Contains(m.Members(choice.Options, f), usual) || !m.holdsFor(usual, line.When, line, f) {
		m.failInRule(choice.Usual.Span, "not-an-option", "the usual answer is %s, which is not among the options",
			m.Board.Format(t, usual))
	}
	return usual
}

// chosen gives the answer to a choice that has been made.
func (m *Machine) chosen(line *program.Line, f Frame) program.Value {
	slot := &f[line.Result.Slot]
	if *slot == Unrolled {
		readingLine := m.Line
		*slot = usualMark + m.usual(line, f)
		m.Line = readingLine
	}
	if isUsual(*slot) {
		return *slot - usualMark
	}
	return *slot
}

// fixChoices works out the usual answers that some rules will read, before a row changes the state that they rest on.
// A roll that is still to be made may be among those rules.
func (m *Machine) fixChoices(row *program.Line, f Frame) {
	table := row.Block
	readers := append(slices.Clone(table.Rolls[len(table.Preamble()):]), row)
	for _, reader := range readers {
		for e := range program.All[*program.Expr](reader) {
			if e.Op == program.Chosen {
				m.chosen(e.Roll(), f)
			}
		}
	}
}

// Reveal makes a roll, and gives a value for its slot that tells all there is to know of it.
func (m *Machine) Reveal(line *program.Line, f Frame) program.Value {
	held := m.roll(line, f)
	if !line.Hand {
		return held
	}
	throw := m.Dice.Throw(held)
	roll := &program.Expr{Op: program.Rolled, Slot: line.Result.Slot, Block: line.Block}
	kept := make([]int, throw.Kept())
	for rank := range kept {
		kept[rank] = int(m.ask(roll, f, throw.Rank(rank)))
	}
	return m.Dice.Lay(throw, kept)
}
