package idle

import (
	"context"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// An activity is what the rules did in a fight. It may hold more than they did, and never less.
type activity struct {
	acted []bool // by line ID
	read  []bool // by [Fight.sharedInput]
	ran   map[*program.Block]bool
}

// possible gives all that the play could do, whatever the dice and the teams.
func (f Fight) possible() *activity {
	used := f.Usage.Of(f.Play)
	a := &activity{acted: make([]bool, len(f.Program.Lines)), read: make([]bool, f.Inputs())}
	for _, line := range used.Lines {
		a.acted[line.ID] = true
	}
	for attribute, on := range used.Reads {
		for owner := range f.Count(attribute.Owner) {
			if on&usage.SideOf(f.Board, attribute.Owner, owner) != 0 {
				a.read[f.sharedInput(attribute, owner)] = true
			}
		}
	}
	f.findBlocks(a)
	return a
}

// seen adds to what an engine recorded all that was worked out before play: the defaults that count, and the stakes.
func (f Fight) seen(acted, consulted []bool) *activity {
	m := play.NewGame(context.Background(), f.Board, nil).Machine
	copy(m.Acted, acted)
	copy(m.Consulted, consulted)
	replay := func(e *program.Expr, owner program.Value) {
		m.Reset()
		_ = machine.Catch(func() { m.Eval(e, machine.Frame{owner}) }) // only what it reads is wanted
	}
	for _, team := range f.AllTeams {
		if f.Program.Losses != nil && f.HasPoints(team) {
			replay(f.Program.Losses.When, team)
		}
	}
	a := &activity{acted: m.Acted, read: make([]bool, f.Inputs())}
	read := m.Consulted
	followed := make([]bool, len(read))
	for more := true; more; {
		more = false
		for _, attribute := range f.Program.Attributes[program.EngineAttributes:] {
			isDerived := attribute.Default != nil && attribute.Default.Op != program.Const
			for owner := range f.Count(attribute.Owner) {
				input := f.Input(attribute, owner)
				derived := isDerived && !f.Entry(attribute, owner).Given
				if followed[input] || !read[input] && (!derived || !usage.AlwaysWorkedOut(attribute)) {
					continue
				}
				followed[input] = true
				a.read[f.sharedInput(attribute, owner)] = true
				if derived {
					more = true
					replay(attribute.Default, owner)
				}
			}
		}
	}
	f.findBlocks(a)
	return a
}

// findBlocks works out which blocks ran from which lines acted.
func (f Fight) findBlocks(a *activity) {
	a.ran = map[*program.Block]bool{f.Play: true, f.Play.Report: true, f.Program.Report: true}
	for _, line := range f.Usage.Of(f.Play).Lines {
		if a.acted[line.ID] || mayFindNothing(line.Block) {
			a.ran[line.Block] = true
		}
		if !a.acted[line.ID] {
			continue
		}
		for action := range program.All[*program.Action](line) {
			a.ran[action.Block] = true
		}
	}
}

// sharedInput numbers an owner's attribute as that of the first of its like teams,
// since the engines let one of them stand for the rest.
func (f Fight) sharedInput(attribute *program.Attribute, owner program.Value) int {
	if f.TeamBehind(attribute.Owner, owner) != program.None {
		owner = f.InFirstTwin(attribute.Owner, owner)
	}
	return f.Input(attribute, owner)
}

// mayFindNothing reports whether a block is a value that can run and leave no trace, since no line need match.
func mayFindNothing(block *program.Block) bool {
	return block.Kind == grammar.Value && block.Type.Kind.Optional()
}

// rivals lists the lines above one in a block where the first match wins.
func rivals(line *program.Line) []*program.Line {
	block := line.Block
	if block.Kind != grammar.Value && block.Kind != grammar.Table {
		return nil
	}
	return block.Lines[:max(slices.Index(block.Lines, line), 0)]
}

// outranking lists the lines that kept a line from ever being tried, by answering first each time that its block ran.
func (a *activity) outranking(line *program.Line) []*program.Line {
	above := rivals(line)
	acted := func(line *program.Line) bool { return a.acted[line.ID] }
	if len(above) == 0 || mayFindNothing(line.Block) || slices.ContainsFunc(line.Block.Lines[len(above):], acted) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(above), func(line *program.Line) bool { return !acted(line) })
}

// tried reports whether a line's condition may have been tested.
func (a *activity) tried(line *program.Line) bool {
	if line.Form == grammar.Roll {
		return a.acted[line.ID]
	}
	return a.ran[line.Block] && len(a.outranking(line)) == 0
}
