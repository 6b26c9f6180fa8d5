package narrate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

// factOf puts a condition that has no smaller conditions in it into words, as it turned out.
func (x *explainer) factOf(e *program.Expr, s site) fact {
	holds := x.shadow.Holds(e, s.frame)
	switch e.Op {
	case program.Read:
		name := e.Attribute.Name
		text := x.valueOf(e.Args[0], s) + either(holds, " is marked ", " is not marked ") + Words(name)
		return fact{text: text, word: name, state: x.stateOf(e, s)}
	case program.Given:
		text := x.valueOf(e.Args[0], s) + either(holds, " is given ", " is given no ") + Words(e.Attribute.Name)
		return fact{text: text, minor: holds}
	case program.HasWord:
		verb := either(holds, " is named with ", " is not named with ")
		return fact{text: x.valueOf(e.Args[0], s) + verb + `"` + strings.Join(e.Words, `" or "`) + `"`}
	case program.Exists:
		return fact{text: either(holds, "there is a ", "there is no ") + x.phrase(e.Args[0], s), minor: holds}
	case program.Mounted:
		return fact{text: x.valueOf(e.Args[0], s) + either(holds, " is mounted", " is not mounted"), word: "mounted"}
	case program.Positioned:
		return fact{text: either(holds, "teams have positions", "teams have no positions"), minor: true}
	case program.Rolled:
		return fact{text: x.phrase(e, s) + either(holds, " passed", " failed")}
	case program.Contains:
		return fact{text: x.valueOf(e.Args[0], s) + either(holds, " is in ", " is not in ") + e.Args[1].Span.Text()}
	case program.AheadOf, program.AheadOfCentre:
		return x.aheadFact(e, s, either(holds, " is ahead of ", " is not ahead of "))
	case program.OneOf, program.Same:
		return x.valueFact(e.Args[0], s)
	default: // it is told by its value
	}
	if !e.Op.Compares() {
		return x.valueFact(e, s)
	}
	if left := e.Args[0]; !isAmount(left.Type) && e.Args[1].Op == program.Const {
		return x.valueFact(left, s)
	}
	return x.comparison(e, s, holds)
}

func (x *explainer) valueFact(e *program.Expr, s site) fact {
	value := x.shadow.Eval(e, s.frame)
	text := x.phrase(e, s) + " is " + x.name(e.Type, value)
	f := fact{text: text, minor: e.Op == program.Local, state: x.stateOf(e, s)}
	switch {
	case e.Op == program.HitsTakenBy:
		f.text = x.valueOf(e.Args[0], s) + " has taken " + Counted(int(value), "hit", "hits")
	case e.Op == program.LatestHitsOn:
		f.text = x.valueOf(e.Args[0], s) + " has just taken " + Counted(int(value), "hit", "hits")
	case e.Type.Kind == program.Word:
		f.word = e.Type.Format(value)
	}
	return f
}

// relations gives the words for a comparison that fails, and for one that holds.
var relations = map[program.Op]struct{ fails, holds string }{
	program.Equal: {"not", "equal to"}, program.NotEqual: {"equal to", "not"},
	program.Less: {"not under", "under"}, program.GreaterOrEqual: {"under", "at least"},
	program.Greater: {"within", "over"}, program.LessOrEqual: {"over", "within"},
}

func (x *explainer) comparison(e *program.Expr, s site, holds bool) fact {
	left := e.Args[0]
	right := e.Args[1]
	relation := either(holds, relations[e.Op].holds, relations[e.Op].fails)
	if relation == "within" && left.Type.Kind != program.Length && left.Type.Kind != program.Angle {
		relation = "not over"
	}
	f := x.valueFact(left, s)
	value := x.shadow.Eval(left, s.frame)
	limit := x.shadow.Eval(right, s.frame)
	if value != limit && x.name(left.Type, value) == x.name(left.Type, limit) {
		f.text = x.phrase(left, s) + " is " + left.Type.Format(value) // rounding would hide the difference
	}
	if rival := x.brief(right, s); rival != "0" && (rival != x.name(left.Type, value) || relation != "equal to") {
		f.text += ", " + relation + " " + rival
	}
	f.minor = false
	f.amount = isAmount(left.Type)
	if f.state == nil {
		f.state = x.stateOf(right, s)
	}
	if measures(e) {
		f.measured = true
		f.onTable = x.board.Positioned || x.ownRanges
		f.size = value
	}
	return f
}

func measures(e *program.Expr) bool {
	return e.Mentions(func(part *program.Expr) bool {
		if part.Op == program.Call && (part.Type.Kind == program.Length || part.Type.Kind == program.Angle) {
			answerMeasures := func(line *program.Line) bool { return measures(line.Operands[0]) }
			return slices.ContainsFunc(part.Block.Lines, answerMeasures)
		}
		return part.Op == program.Distance || part.Op == program.Bearing
	})
}

func (x *explainer) aheadFact(e *program.Expr, s site, verb string) fact {
	team := x.shadow.Eval(e.Args[0], s.frame)
	other := x.shadow.Eval(e.Args[1], s.frame)
	faced := x.baseOf(other)
	line := "front edge"
	if e.Op == program.AheadOfCentre {
		facing := e.Args[2]
		faced.Facing = x.shadow.Eval(facing, s.frame).Degrees()
		line = "centre"
		if facing.Op == program.Read {
			line = Words(strings.TrimSuffix(facing.Attribute.Name, "_facing"))
		}
	}
	off := program.AngleOf(tabletop.Bearing(faced, x.baseOf(team)))
	edge := Possessive(x.board.Teams[other].Name) + " " + line
	text := x.board.Teams[team].Name + verb + edge + " (" + x.name(program.Type{Kind: program.Angle}, off) + " off)"
	return fact{text: text, measured: true, onTable: true, size: off}
}

func (x *explainer) baseOf(team program.Value) tabletop.Base {
	spot := board.Aboard
	if cell := x.board.SpotOf[team]; cell != board.NoCell {
		spot = x.shadow.World.Read(cell)
	}
	return x.board.BaseAt(team, spot)
}

// stateOf finds the state that an expression reads, or nil.
func (x *explainer) stateOf(e *program.Expr, s site) *board.Rating {
	if e.Op != program.Read || !e.Attribute.State || e.Attribute.Temporary {
		return nil
	}
	return x.board.Rating(e.Attribute, x.shadow.Eval(e.Args[0], s.frame))
}

// phrase names what an expression stands for, such as "scout's speed".
func (x *explainer) phrase(e *program.Expr, s site) string {
	switch e.Op {
	case program.Read:
		return Possessive(x.valueOf(e.Args[0], s)) + " " + Words(e.Attribute.Name)
	case program.Distance:
		return x.valueOf(e.Args[0], s) + " to " + x.valueOf(e.Args[1], s)
	case program.Bearing:
		return "the angle from " + Possessive(x.valueOf(e.Args[0], s)) + " facing to " + x.valueOf(e.Args[1], s)
	case program.Call:
		if len(e.Args) == 1 && isThing(e.Args[0].Type) && e.Args[0].Type.Kind != program.Hit {
			return Words(e.Block.Name) + " (" + x.valueOf(e.Args[0], s) + ")"
		}
		return Words(e.Block.Name)
	case program.Local, program.Rolled:
		return Words(e.Span.Text())
	default: // as it is written
	}
	return oneLine(e.Span.Text())
}

// brief gives a value with the shortest name that it has, such as "speed 6in".
func (x *explainer) brief(e *program.Expr, s site) string {
	value := x.valueOf(e, s)
	first, _ := utf8.DecodeRuneInString(e.Span.Text())
	isNamedAmount := e.Op == program.Const && isAmount(e.Type) && unicode.IsLetter(first)
	switch {
	case e.Op == program.Read:
		return Words(e.Attribute.Name) + " " + value
	case e.Op == program.Call:
		return Words(e.Block.Name) + " " + value
	case e.Op == program.Local, e.Op == program.Rolled, isNamedAmount:
		return Words(e.Span.Text()) + " " + value
	}
	return value
}

func (x *explainer) valueOf(e *program.Expr, s site) string {
	return x.name(e.Type, x.shadow.Eval(e, s.frame))
}

// name writes a value as a story has it.
func (x *explainer) name(t program.Type, value program.Value) string {
	switch t.Kind {
	case program.Hit:
		target := x.board.Teams[board.TargetOf(value)].Name
		return "hit on " + target + " by " + x.board.FormatSource(x.shadow.World.Source(value))
	case program.Length:
		return hundredths(value.Inches()) + "in"
	case program.Angle:
		return hundredths(value.Degrees()) + "°"
	case program.Word:
		return Words(t.Format(value))
	default: // as the outcome has it
	}
	return x.board.Format(t, value)
}

func isAmount(t program.Type) bool { return t.Kind >= program.Number && t.Kind <= program.Dice }

func isThing(t program.Type) bool { return t.Kind >= program.Team && t.Kind <= program.Hit }
