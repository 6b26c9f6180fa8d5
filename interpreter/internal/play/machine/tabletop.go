package machine

import (
	"math"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

func (m *Machine) spot(team program.Value) program.Value {
	if cell := m.Board.SpotOf[team]; cell != board.NoCell {
		return m.World.Read(cell)
	}
	return m.Board.FirstSpot(team)
}

func (m *Machine) base(team program.Value) tabletop.Base { return m.Board.BaseAt(team, m.spot(team)) }

func (m *Machine) measure(e *program.Expr, f Frame) program.Value {
	b := m.Board
	first := m.present(e.Args[0], f)
	second := m.present(e.Args[1], f)
	if m.inquiry != nil {
		m.noteDistance(first, second)
	}
	switch {
	case b.Sized():
	case b.Positioned:
		m.failInRule(e.Span, "cycle", "the size of a base cannot depend on measuring between bases")
	case e.Op != program.Distance:
		Stop(m.inRule(e.Span, "needs-positions", "this can be measured only when teams have positions").
			WithHint("Add `when positioned` to the line, and follow it with one that serves without positions."))
	default:
		return b.RangeBetween(first, second)
	}
	from := m.base(first)
	to := m.base(second)
	switch e.Op {
	case program.Distance:
		return program.LengthOf(tabletop.Distance(from, to))
	case program.Bearing:
		return program.AngleOf(tabletop.Bearing(from, to))
	case program.AheadOf:
		return program.FlagOf(tabletop.AheadOf(from, to))
	case program.AheadOfCentre:
		return program.FlagOf(tabletop.AheadOfCentre(from, to, m.Eval(e.Args[2], f).Degrees()))
	default:
		panic(unknownOp(e))
	}
}

// A Placing is one attempt to put a passenger on the table.
type Placing struct {
	Placement *program.Block
	Team      program.Value
	Search    tabletop.Search // the zero value, without positions
	Result    tabletop.Result
	// Heeded lists, for an observer, the teams that the search kept away from or clear of.
	Heeded []Heed
}

// A Heed is a line of a placement that applied to another team.
type Heed struct {
	Line  *program.Line
	Other program.Value
}

// A placer asks a placement about the teams round one passenger.
type placer struct {
	*Machine
	Placing
	frame  Frame
	others []program.Value // the search's occupants
}

func (m *Machine) place(line *program.Line, action *program.Action, f Frame) {
	team := m.present(action.Operands[0], f)
	if m.Board.Teams[team].Carrier < 0 || m.spot(team) != board.Aboard {
		name := m.Board.Teams[team].Name
		Stop(m.inRule(action.Span, "not-mounted", "%s cannot be placed, because it is not a mounted passenger", name).
			WithHint("Place a team only `when team.mounted`."))
	}
	p := placer{Machine: m, Placing: Placing{Placement: action.Block, Team: team}, frame: m.push(action.Block, nil, nil)}
	p.frame[0] = team
	if m.Board.Positioned {
		p.search()
	} else {
		p.Result.Found = true // without positions there is always room
	}
	if m.Observer != nil {
		m.Observer.Placed(p.Placing)
	}
	next := action.Else
	if p.Result.Found {
		next = action.Then
		p.takeOff()
		m.change(m.Board.SpotOf[team], board.SpotValue(p.Result.Spot))
	}
	m.pop(p.frame)
	if next != nil {
		m.Act(line, next, f)
	}
}

// takeOff picks every team's line before it runs any, since one team's going may change what applies to the next.
func (p *placer) takeOff() {
	lines := make([]*program.Line, len(p.Result.TakenOff))
	for i, taken := range p.Result.TakenOff {
		lines[i] = p.first(grammar.TakeOff, p.others[taken])
	}
	for i, taken := range p.Result.TakenOff {
		p.frame[1] = p.others[taken]
		p.Perform(lines[i], p.frame)
	}
}

// first finds the first line of a form that applies to another team, or nil.
func (p *placer) first(form grammar.Form, other program.Value) *program.Line {
	p.frame[1] = other
	for _, line := range p.Placement.Lines {
		p.countStep(line)
		if line.Form == form && p.Holds(line.When, p.frame) {
			return line
		}
	}
	return nil
}

// applies is like first, for the lines that do their work just by applying.
func (p *placer) applies(form grammar.Form, other program.Value) bool {
	line := p.first(form, other)
	if line == nil {
		return false
	}
	p.Acted[line.ID] = true
	if p.Observer != nil {
		p.Heeded = append(p.Heeded, Heed{line, other})
	}
	return true
}

// searchSteps is what a search costs, in steps.
const searchSteps = 16 * StepsPerTick

func (p *placer) search() {
	b := p.Board
	p.Search = tabletop.Search{Table: b.Table, From: b.BaseAt(p.Team, board.Aboard), Within: p.reach()}
	p.Search.Width, p.Search.Depth = b.SizeOf(p.Team)
	for _, other := range b.AllTeams {
		if other == p.Team {
			continue
		}
		if p.applies(grammar.NoCloser, other) {
			p.Search.KeepFrom = append(p.Search.KeepFrom, p.base(other))
		}
		p.addOccupant(other)
	}
	p.Result = p.Search.Run()
	refused := p.Result.Refused
	for range (searchSteps + 8*(refused.OffTable+refused.Terrain+refused.Closer)) / StepsPerTick {
		p.World.Tick()
	}
}

// addOccupant lets the search ask about another team, which it does only if that team could be in the way.
// So a placement reads only the teams near it.
func (p *placer) addOccupant(other program.Value) {
	isPassenger := p.Board.Teams[other].Carrier >= 0
	spots := []program.Value{board.Aboard}
	if isPassenger {
		spots = p.World.Spots(other)
	}
	if len(spots) == 0 {
		return
	}
	occupant := tabletop.Occupant{
		Blocks: func() (tabletop.Base, bool) {
			onTable := !isPassenger || p.spot(other) != board.Aboard
			return p.base(other), onTable && p.applies(grammar.ClearOf, other)
		},
		Removable: func() bool { return p.first(grammar.TakeOff, other) != nil },
	}
	for _, spot := range spots {
		occupant.Places = append(occupant.Places, p.Board.BaseAt(other, spot))
	}
	p.Search.Occupants = append(p.Search.Occupants, occupant)
	p.others = append(p.others, other)
}

// reach gives the shortest `within` that applies.
func (p *placer) reach() float64 {
	shortest := math.Inf(1)
	for _, line := range p.Placement.Lines {
		p.countStep(line)
		if line.Form != grammar.Within || !p.Holds(line.When, p.frame) {
			continue
		}
		inches := p.Eval(line.Operands[0], p.frame).Inches()
		if inches < 0 || inches > tabletop.MaxWithin {
			const format = "a team can be placed within 0 to %vin, but this is %vin"
			p.failInRule(line.Operands[0].Span, "limit", format, tabletop.MaxWithin, inches)
		}
		p.Acted[line.ID] = true
		shortest = min(shortest, inches)
	}
	if math.IsInf(shortest, 1) {
		const format = "no `within` line of `%s` applies to %s"
		Stop(grammar.Errorf(p.Placement.Span, "no-match", format, p.Placement.Name, p.Board.Teams[p.Team].Name))
	}
	return shortest
}
