package usage

import (
	"context"
	"iter"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A Rating is one attribute of one team, weapon or platoon, or one fact.
type Rating struct {
	Attribute *program.Attribute
	Owner     program.Value
}

// Ratings yields all those of a fight, whether or not they were given.
func Ratings(b *board.Board) iter.Seq[Rating] {
	return func(yield func(Rating) bool) {
		for _, attribute := range b.Program.Attributes[program.EngineAttributes:] {
			for owner := range b.Count(attribute.Owner) {
				if !yield(Rating{attribute, owner}) {
					return
				}
			}
		}
	}
}

// Given says what the scenario or a card gave for the rating, if anything.
func (r Rating) Given(b *board.Board) scenario.Given {
	all := b.Record(r.Attribute.Owner, r.Owner).Given
	if r.Attribute.Index >= len(all) {
		return scenario.Given{}
	}
	return all[r.Attribute.Index]
}

// Side gives the side of the rating's owner.
func (r Rating) Side(b *board.Board) Sides { return SideOf(b, r.Attribute.Owner, r.Owner) }

// A Footprint is what the rules did in a fight.
type Footprint struct {
	board *board.Board
	acted []bool // by line ID
	read  []bool // by [Footprint.input]
	ran   map[*program.Block]bool
}

// Possible gives all that a fight's play could do, whatever the dice and the teams.
func (x *Index) Possible(b *board.Board) *Footprint { return x.footprintOf(b, x.In(b)) }

// Following gives the footprint of a fight of which it is known only which lines acted, by their full names.
// A rating that one of them changes counts as read.
func (x *Index) Following(b *board.Board, acted map[string]bool) *Footprint {
	defaulted := map[*program.Attribute]Sides{}
	for r := range Ratings(b) {
		if !r.Given(b).Set {
			defaulted[r.Attribute] |= r.Side(b)
		}
	}
	t := &tracer{
		namesFriends: namesFriends(b),
		skipsLine:    func(line *program.Line) bool { return !acted[line.Rule()] && !line.Implied },
		skipsDefault: func(attribute *program.Attribute, on Sides) bool { return defaulted[attribute]&on == 0 },
	}
	t.trace(slices.Concat(b.Play.Lines, b.Report, b.Tallies, b.Program.Requirements(b.Play)))
	for attribute, on := range t.writes {
		t.Reads[attribute] |= on
	}
	return x.footprintOf(b, t.Usage)
}

func (x *Index) footprintOf(b *board.Board, used *Usage) *Footprint {
	acted := make([]bool, len(b.Program.Lines))
	for _, line := range used.Lines {
		acted[line.ID] = true
	}
	f := x.newFootprint(b, acted)
	for r := range Ratings(b) {
		if used.Reads[r.Attribute]&r.Side(b) != 0 {
			f.read[f.input(r)] = true
		}
	}
	return f
}

// Recorded gives the footprint of the lines and the inputs that an engine recorded. It adds all that
// was worked out before play: the stakes, and the defaults that count. Its only error is the context's.
func (x *Index) Recorded(ctx context.Context, b *board.Board, acted, consulted []bool) (*Footprint, error) {
	m := play.NewGame(ctx, b, nil).Machine
	copy(m.Acted, acted)
	copy(m.Consulted, consulted)
	replay := func(e *program.Expr, owner program.Value) {
		m.Reset()
		_ = machine.Catch(func() { m.Eval(e, machine.Frame{owner}) }) // only what it reads is wanted
	}
	for _, team := range b.AllTeams {
		if b.Program.Losses != nil && b.HasPoints(team) {
			replay(b.Program.Losses.When, team)
		}
	}
	replayed := make([]bool, len(m.Consulted))
	for more := true; more; { // one default may read another
		more = false
		for r := range Ratings(b) {
			input := b.Input(r.Attribute, r.Owner)
			if replayed[input] || !isDerived(b, r) || !m.Consulted[input] && !alwaysWorkedOut(r.Attribute) {
				continue
			}
			replay(r.Attribute.Default, r.Owner)
			replayed[input] = true
			more = true
		}
	}
	f := x.newFootprint(b, m.Acted)
	for r := range Ratings(b) {
		input := b.Input(r.Attribute, r.Owner)
		if m.Consulted[input] || replayed[input] {
			f.read[f.input(r)] = true
		}
	}
	return f, ctx.Err()
}

// isDerived reports whether a rating takes a default that has to be worked out.
func isDerived(b *board.Board, r Rating) bool {
	usual := r.Attribute.Default
	return usual != nil && usual.Op != program.Const && !b.Rating(r.Attribute, r.Owner).Given
}

// newFootprint works out which blocks ran from which lines acted. It has no rating read yet.
func (x *Index) newFootprint(b *board.Board, acted []bool) *Footprint {
	ran := map[*program.Block]bool{
		b.Play: true, b.Play.Report: true, b.Program.Report: true, b.Play.Goals: true, b.Program.Goals: true,
		b.Play.Cautions: true, b.Program.Cautions: true,
	}
	for _, line := range x.In(b).Lines {
		if acted[line.ID] || mayFindNothing(line.Block) {
			ran[line.Block] = true
		}
		if acted[line.ID] {
			for action := range program.All[*program.Action](line) {
				ran[action.Block] = true
			}
		}
	}
	return &Footprint{board: b, acted: acted, read: make([]bool, b.Inputs()), ran: ran}
}

// mayFindNothing reports whether a block is a value that can run and leave no trace, since no line need match.
func mayFindNothing(block *program.Block) bool {
	return block.Kind == grammar.Value && block.Type.Kind.Optional()
}

// input numbers a rating as that of its owner's first twin, since the engines let one twin stand for the rest.
func (f *Footprint) input(r Rating) int {
	kind := r.Attribute.Owner
	if f.board.TeamBehind(kind, r.Owner) != program.None {
		r.Owner = f.board.InFirstTwin(kind, r.Owner)
	}
	return f.board.Input(r.Attribute, r.Owner)
}

// Acted reports whether a line acted, or is the goal that was played for.
func (f *Footprint) Acted(line *program.Line) bool {
	return f.acted[line.ID] || f.board.Goal != nil && f.board.Goal.Line == line
}

// Ran reports whether a block ran.
func (f *Footprint) Ran(block *program.Block) bool { return f.ran[block] }

// Read reports whether a rule read a rating, or asked whether it was given.
func (f *Footprint) Read(r Rating) bool { return f.read[f.input(r)] }

// Counts reports whether a rating was read, or has a use without that.
func (f *Footprint) Counts(r Rating) bool { return alwaysWorkedOut(r.Attribute) || f.Read(r) }

// Tried reports whether a line's condition may have been tested.
func (f *Footprint) Tried(line *program.Line) bool {
	if line.Form == grammar.Roll || line.Block.Kind == grammar.Goals {
		return f.Acted(line)
	}
	return f.Ran(line.Block) && len(f.Outranking(line)) == 0
}

// Outranking lists the lines that kept a line from ever being tried, by answering first each time that its block ran.
func (f *Footprint) Outranking(line *program.Line) []*program.Line {
	above := Rivals(line)
	if len(above) == 0 || mayFindNothing(line.Block) || slices.ContainsFunc(line.Block.Lines[len(above):], f.Acted) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(above), func(rival *program.Line) bool { return !f.Acted(rival) })
}

// FirstMatchActs reports whether only the first of a block's lines that matches acts.
func FirstMatchActs(block *program.Block) bool {
	return block.Kind == grammar.Value || block.Kind == grammar.Table
}

// Rivals lists the lines that would be taken in place of one, if they matched.
func Rivals(line *program.Line) []*program.Line {
	block := line.Block
	if !FirstMatchActs(block) {
		return nil
	}
	return block.Lines[:max(slices.Index(block.Lines, line), 0)]
}
