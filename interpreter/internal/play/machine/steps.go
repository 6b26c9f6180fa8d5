package machine

import (
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// Limits on `repeat N times` and on `repeat until`.
const (
	MostRepeats = 20_000
	MostTurns   = 5_000
)

// ErrCutShort halts a play that is stuck in an open-ended loop, or reaches a limit inside one.
// It is no fault of the rules, since a fight may never end.
var ErrCutShort = errors.New("the play was cut short")

// Run runs a sequence that needs no arguments.
func (m *Machine) Run(block *program.Block) {
	f := m.push(block, block.Defaults, nil)
	m.sequence(block, f)
	m.pop(f)
}

func (m *Machine) sequence(block *program.Block, f Frame) {
	m.World.Each(len(block.Lines), func(i int) {
		line := block.Lines[i]
		m.tread(line, f)
		if len(line.Loops) > 0 && m.remembers(&line.Effects) {
			m.Memory.Run(partOfLine(line), f[:len(block.Params)], func() { m.Step(line, 0, f) })
		} else {
			m.Step(line, 0, f)
		}
		m.stepBack()
	})
	m.regroup()
	for _, attribute := range block.Resets {
		for owner := range m.Board.Count(attribute.Owner) {
			m.Restart(m.Board.Rating(attribute, owner).Cell)
		}
		m.regroup()
	}
}

// Restart puts a local back to its start. A local that is reset is never a latch.
func (m *Machine) Restart(cell board.Cell) {
	if m.Guide != nil {
		m.Guide.Restart(cell)
		return
	}
	info := &m.Board.Cells[cell]
	change := info.Start
	if info.Update == program.Counter {
		change -= m.World.Read(cell)
	}
	m.change(cell, change)
}

// Measure takes the play's measures.
func (m *Machine) Measure() {
	for _, line := range m.Board.Report {
		if !slices.Contains(m.Board.Tallies, line) {
			m.Acted[line.ID] = true
		}
	}
	m.World.Each(len(m.Board.Tallies), func(i int) {
		line := m.Board.Tallies[i]
		f := m.push(line.Block, nil, nil)
		m.Step(line, 0, f)
		m.pop(f)
	})
}

// Step runs a line of a sequence or a report. The variables of its first loopsSet `for` clauses are already in the
// frame. It goes through the next clause by calling itself, and with none left it tries the line's condition.
func (m *Machine) Step(line *program.Line, loopsSet int, f Frame) {
	if m.Guide != nil {
		m.Guide.Step(line, loopsSet, f, func() { m.runStep(line, loopsSet, f) })
		return
	}
	m.runStep(line, loopsSet, f)
}

func (m *Machine) runStep(line *program.Line, loopsSet int, f Frame) {
	m.countStep(line)
	m.regroup()
	if loopsSet == len(line.Loops) {
		if m.applies(line, f) {
			m.Perform(line, f)
		}
		return
	}
	loop := line.Loops[loopsSet]
	items := m.List(loop.List, f)
	held := m.held
	if HoldsTeam(loop.Type.Kind) {
		m.held++
	}
	m.World.Each(len(items), func(i int) {
		f[loop.Slot] = items[i]
		if footing := m.footing(); footing != nil {
			footing.items = append(footing.items[:loopsSet], items[i:])
		}
		m.Step(line, loopsSet+1, f)
	})
	m.held = held
}

// applies tests the condition of a step or a row.
func (m *Machine) applies(line *program.Line, f Frame) bool {
	holds := m.Holds(line.When, f)
	if !holds && m.Observer != nil {
		m.Observer.Skip(line, f)
	}
	return holds
}

// Perform runs the actions of a step or a row that applies.
func (m *Machine) Perform(line *program.Line, f Frame) {
	m.Acted[line.ID] = true
	if m.Observer != nil {
		m.Observer.Begin(line, f)
	}
	rolls := func(action *program.Action) bool { return mayRoll(line, action, f, true) }
	if m.remembers(&line.Effects) && line.Block.Kind == grammar.Table && slices.ContainsFunc(line.Actions, rolls) {
		// Many states may lead to this row, and its dice need be gone through only once for them all.
		known := slices.Clone(f[:len(line.Block.Params)+len(line.Block.Rolls)])
		m.Memory.Run(partOfLine(line), known, func() {
			copy(f, known)
			m.actAll(line, f)
		})
	} else {
		m.actAll(line, f)
	}
	if m.Observer != nil {
		m.Observer.End()
	}
}

func (m *Machine) actAll(line *program.Line, f Frame) {
	for i, action := range line.Actions {
		if i > 0 && m.KeepsRanks && slices.ContainsFunc(line.Actions, IsCompound) {
			m.regroup()
		}
		if footing := m.footing(); footing != nil {
			footing.action = i
			footing.repeats = 0
		}
		m.Act(line, action, f)
	}
}

// FindRow begins a table, and gives the first row that applies. A roll below the last choice is made only when a row
// reads it: see [Machine.open].
func (m *Machine) FindRow(call *program.Action, f Frame) *program.Line {
	for _, roll := range call.Block.Rolls {
		f[roll.Result.Slot] = Unrolled
	}
	if call.Block.Effects.Chooses {
		m.makePreamble(call.Block, f)
	}
	return m.MatchRow(call, f)
}

// MatchRow is the part of [Machine.FindRow] that follows the last choice.
func (m *Machine) MatchRow(call *program.Action, f Frame) *program.Line {
	block := call.Block
	for _, row := range block.Lines {
		m.countStep(row)
		if m.applies(row, f) {
			if block.Effects.Chooses {
				m.fixChoices(row, f)
			}
			return row
		}
	}
	m.failNoMatch(block, f, call.Span)
	return nil
}

// Act runs an action as many times as it says.
func (m *Machine) Act(line *program.Line, action *program.Action, f Frame) {
	if action.Until != nil {
		m.loop(line, action, f)
		return
	}
	if action.Times == nil {
		m.ActOnce(line, action, f)
		return
	}
	times := m.Times(line, action, f)
	// A roll is kept in the frame, and the turns of [World.Each] may share nothing but the state.
	done := 0
	for done < times && mayRoll(line, action, f, done == 0) {
		m.actAgain(line, action, f, times-done-1)
		done++
	}
	m.World.Each(times-done, func(i int) { m.actAgain(line, action, f, times-done-i-1) })
}

func (m *Machine) actAgain(line *program.Line, action *program.Action, f Frame, timesLeft int) {
	if footing := m.footing(); footing != nil {
		footing.repeats = timesLeft
	}
	m.ActOnce(line, action, f)
}

func (m *Machine) loop(line *program.Line, action *program.Action, f Frame) {
	loop := Loop{line, action, f}
	if m.Guide != nil {
		m.Guide.Loop(loop)
		return
	}
	m.OpenLoops++
	for turns := 0; ; turns++ {
		m.regroup()
		m.Line = line
		if m.Holds(action.Until, f) {
			break
		}
		if turns == MostTurns || m.IsStuck != nil && m.IsStuck(loop, turns) {
			Halt(ErrCutShort)
		}
		m.ActOnce(line, action, f)
	}
	m.OpenLoops--
}

// CutShortInLoop halts with [ErrCutShort] if an open-ended loop is running.
func (m *Machine) CutShortInLoop() {
	if m.OpenLoops > 0 {
		Halt(ErrCutShort)
	}
}

// Repeats checks how many times an action is to run.
func (m *Machine) Repeats(action *program.Action, times program.Value) int {
	if times < 0 {
		m.failInRule(action.Times.Span, "arithmetic", "something cannot be done %d times", times)
	}
	if times > MostRepeats {
		m.failInRule(action.Times.Span, "limit", "this would repeat %d times, and the limit is %d", times, MostRepeats)
	}
	return int(times)
}

// ActOnce runs an action one time.
func (m *Machine) ActOnce(line *program.Line, action *program.Action, f Frame) {
	m.countStep(line)
	if m.KeepsRanks && IsCompound(action) {
		m.regroup()
	}
	switch action.Act {
	case grammar.Run:
		m.run(action, f)
	case grammar.Set, grammar.Increase:
		m.assign(action, f)
	case grammar.ScoreHit:
		m.scoreHit(action, f)
	case grammar.Allocate:
		m.World.Allocate(action.Block)
		m.rosters.outdate(program.Attacking)
		m.rosters.outdate(program.Defending)
		m.Forget()
	case grammar.Place:
		m.held++
		m.place(line, action, f)
		m.held--
	case program.Tally:
		m.tally(line, action, f)
	case grammar.Nothing:
	default:
		panic("machine: unknown action " + action.Act)
	}
}

func (m *Machine) run(action *program.Action, caller Frame) {
	block := action.Block
	f := m.push(block, action.Operands, caller)
	if m.Observer != nil {
		m.Observer.Enter(action, caller, f)
	}
	held := m.held
	if block.Kind == grammar.Table || TakesTeam(block) || repeatsAtRandom(action) {
		m.held++
	}
	if m.remembers(&block.Effects) {
		m.Memory.Run(partOfBlock(block), f[:len(block.Params)], func() { m.enter(action, f) })
	} else {
		m.enter(action, f)
	}
	m.held = held
	if m.Observer != nil {
		m.Observer.Leave()
	}
	m.pop(f)
}

func (m *Machine) enter(action *program.Action, f Frame) {
	if action.Block.Kind == grammar.Table {
		row := m.FindRow(action, f)
		m.tread(row, f)
		m.Perform(row, f)
		m.stepBack()
	} else {
		m.sequence(action.Block, f)
	}
}

func (m *Machine) assign(action *program.Action, f Frame) {
	attribute := action.Attribute
	cell := m.Board.Rating(attribute, m.present(action.Operands[0], f)).Cell
	if cell == board.NoCell { // it has this value already, and keeps it
		return
	}
	change := m.Eval(action.Operands[1], f)
	m.checkUnbounded(action, cell, change)
	update := m.Board.Cells[cell].Update
	switch {
	case update == program.Latch:
		change = 1
	case update == program.Counter:
		m.checkAddend(action, change)
	case action.Act == grammar.Increase:
		change = m.apply(action.Operands[1], program.Add, m.World.Read(cell), change)
	}
	if m.Observer != nil {
		m.Observer.Changing(cell, change)
	}
	for _, watch := range attribute.Watches {
		m.watch(watch, cell, change)
	}
	m.change(cell, change)
}

// watch sets a watch's flag, if a change that is about to be made counts for it.
func (m *Machine) watch(watch *program.Watch, cell board.Cell, change program.Value) {
	if m.World.Read(m.Board.Rating(watch.Running, 0).Cell) == 0 {
		return
	}
	info := &m.Board.Cells[cell]
	owner := info.Owner
	if watch.Changed.Owner != info.Attribute.Owner {
		m.item = info.Team
		if !m.Holds(watch.Changed.Only, nil) {
			return
		}
		owner = program.Value(m.Board.Teams[info.Team].Platoon)
	}
	if old := m.World.Read(cell); info.Apply(old, change) != old {
		m.change(m.Board.Rating(watch.Changed, owner).Cell, 1)
	}
}

// checkAddend limits what is added to a total at one go. Totals are added up in any order, unread,
// so this and the limit on steps are what keeps them from overflowing.
func (m *Machine) checkAddend(action *program.Action, amount program.Value) {
	if amount > program.LargestBonus || amount < -program.LargestBonus {
		m.failInRule(action.Span, "limit", "at most 1,000,000,000 can be added to a total at one go")
	}
}

// change changes a cell, and notes if that may have put like teams out of order (see like.go).
func (m *Machine) change(cell board.Cell, change program.Value) {
	info := &m.Board.Cells[cell]
	isKept := m.keepsRosters() && info.Team != program.None
	var old program.Value
	if isKept {
		old = m.World.Read(cell)
	}
	m.World.Change(cell, change)
	if isKept && m.World.Read(cell) != old {
		m.rosters.outdate(m.Board.UnitOf(info.Team).Side)
	}
	if info.Role == board.SortKey || info.Role == board.TieBreak {
		if m.Board.HasLike(info.Team) {
			m.World.Change(board.Shuffled.Of(m.Board.UnitOf(info.Team).Side), 1)
		}
	}
	m.Forget()
}

func (m *Machine) tally(line *program.Line, action *program.Action, f Frame) {
	if line == m.Board.Program.Losses {
		price := m.Board.PriceOf(f[line.Loops[0].Slot])
		if price != nil {
			m.World.Change(price.Lost, 1)
		}
		return
	}
	amount := m.Eval(action.Operands[0], f)
	if amount == 0 {
		return
	}
	m.checkAddend(action, amount)
	m.World.Change(m.Board.Measures[slices.Index(m.Board.Report, line)], amount)
	if line == m.Board.Counting && line.Loops[0].Type.Kind == program.Team {
		m.World.Change(m.Board.CellsOf[f[line.Loops[0].Slot]].Counted, 1)
	}
}
