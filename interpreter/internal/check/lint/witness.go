package lint

import (
	"errors"
	"fmt"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A witness is a play in which a hazard stopped the machine.
type witness struct {
	facts    []string
	calledAt grammar.Span
	usual    string // the stray answer to a choice, or "" if that had no option at all
}

// A shortGame is a world that gives up on a long play, since a witness may as well be a short one.
type shortGame struct {
	*play.Game
	ticksLeft int
	stepsLeft *int // of the whole search
}

var errTooLong = errors.New("the play is too long")

func (g *shortGame) Tick() {
	*g.stepsLeft -= machine.StepsPerTick
	g.ticksLeft--
	if g.ticksLeft < 0 {
		machine.Halt(errTooLong)
	}
}

// confirm plays a draft on the real machine, and gives a witness if the play stops at the hazard.
func (l *linter) confirm(h hazard, d *draft, stepsLeft *int) (found *witness) {
	start := d.sketch.from.block
	idle := &program.Block{Kind: grammar.Sequence}
	plays := append(slices.Clone(l.plays), idle)
	uncalled := start != nil && !start.Playable() && !start.Kind.BelongsToPlays()
	d.Play = plays[d.random.IntN(len(plays))]
	switch {
	case uncalled:
		d.Play = idle
	case start != nil && start.Playable():
		d.Play = start
	}
	b := board.New(l.Program, &d.Setup)
	watch := &callWatch{table: h.block}
	newGame := func() *play.Game {
		*stepsLeft -= machine.StepsPerTick
		g := play.NewGame(l.ctx, b, d.dice())
		g.Machine.World = &shortGame{g, 50 + len(b.Teams)*len(b.Teams), stepsLeft}
		g.Machine.OnGap = func(in *program.Block, f machine.Frame, calledAt grammar.Span) {
			if in == h.block {
				found = describe(g.Machine, in, f, calledAt)
			}
		}
		if h.choice != nil {
			watch.machine = g.Machine
			g.Machine.Observer = watch
		}
		return g
	}
	var refusal error
	err := machine.Catch(func() { refusal = newGame().Machine.Prepare() })
	for plays := 0; plays < 3 && err == nil && refusal == nil; plays++ {
		g := newGame()
		g.Machine.Pick = func(choice *machine.Choice) int { return d.random.IntN(len(choice.Options)) }
		if uncalled {
			err = machine.Catch(func() { d.call(g.Machine, start) })
		} else {
			err = g.Play()
			losses := l.Program.Losses
			if err == nil && losses != nil && start == losses.Block {
				// A play asks this only where there are points, and a draft may have none.
				err = machine.Catch(func() { g.Machine.Step(losses, 0, make(machine.Frame, start.Slots)) })
			}
		}
	}
	faults, _ := errors.AsType[grammar.Diagnostics](errors.Join(refusal, err))
	if len(faults) != 1 || faults[0].Code != h.code || faults[0].Span != h.at {
		return nil
	}
	if h.choice != nil {
		return watch.describe(h.choice)
	}
	return found
}

// dice gives the dice for one play: half the time those of the sketch, where it has any, and otherwise random ones.
func (d *draft) dice() play.Dice {
	follows := d.random.IntN(2) == 0
	rolled := map[*program.Line]int{}
	return func(roll *program.Line, sides int) int {
		rolled[roll]++
		faces := d.faces[roll]
		if follows && len(faces) > 0 && (!roll.Explodes || rolled[roll] <= len(faces)) {
			return min(faces[rolled[roll]%len(faces)], sides)
		}
		return 1 + d.random.IntN(sides)
	}
}

// call runs a block that no rule calls yet, with the sketch's arguments.
func (d *draft) call(m *machine.Machine, block *program.Block) {
	f := make(machine.Frame, len(block.Params))
	args := make([]*program.Expr, len(block.Params))
	for i, param := range block.Params {
		args[i] = &program.Expr{Op: program.Local, Slot: i, Type: param.Type}
		v := d.sketch.from.frame.slots[i]
		kind := param.Type.Kind
		switch {
		case kind == program.Dice || kind == program.Size:
			f[i] = d.anyValue(param.Type)
		case v.object == nil:
			f[i] = d.example(v)
		default:
			f[i] = d.standIn(m.Board, v.object)
		}
	}
	if block.Kind == grammar.Value {
		m.Eval(&program.Expr{Op: program.Call, Block: block, Args: args, Type: block.Type}, f)
	} else if len(block.Lines) > 0 && (block.Kind == grammar.Table || block.Kind == grammar.Sequence) {
		m.ActOnce(block.Lines[0], &program.Action{Act: grammar.Run, Block: block, Operands: args}, f)
	}
}

// standIn finds the team, weapon, platoon, entry or hit of the board that stands for one of the sketch's objects.
func (d *draft) standIn(b *board.Board, o *object) program.Value {
	r := d.roleOf(o)
	weapon := program.None
	team := b.TeamsOn(r.side)[0]
	if r.riding {
		team = b.TeamsOn(r.side)[1] // the first passenger follows its carrier
	}
	if len(b.WeaponsOf[team]) > 0 {
		weapon = b.WeaponsOf[team][0]
	}
	source := int(b.Cells[b.SourceFor(team, weapon).Scored].Owner)
	hit := board.HitOf(source, b.Enemies(team)[0])
	switch o.kind {
	case program.Team:
		return team
	case program.Weapon:
		return weapon
	case program.Platoon:
		return r.side
	case program.Entry:
		return program.Value(b.Teams[team].Entry)
	case program.Hit:
		return hit
	default:
		return 0
	}
}

// A callWatch keeps the latest call of a table, to tell afterwards why one of its choices stopped the play.
type callWatch struct {
	machine.Bystander
	table    *program.Block
	machine  *machine.Machine
	frame    machine.Frame
	calledAt grammar.Span
}

// Enter implements [machine.Observer].
func (c *callWatch) Enter(call *program.Action, _, frame machine.Frame) {
	if call.Block == c.table {
		c.frame = frame
		c.calledAt = call.Span
	}
}

// describe gives nil if going through the options stops the machine in its turn.
func (c *callWatch) describe(line *program.Line) (found *witness) {
	m := c.machine
	f := slices.Clone(c.frame)
	w := &witness{calledAt: c.calledAt}
	for _, param := range c.table.Params {
		if param.Type.Kind < program.Team {
			w.add("`%s` is %s", param.Name, param.Type.Format(f[param.Slot]))
		}
	}
	allows := func(option program.Value) bool {
		f[line.Result.Slot] = option
		return m.Holds(line.When, f)
	}
	_ = machine.Catch(func() {
		if slices.ContainsFunc(m.List(line.Choice.Options, f), allows) {
			w.usual = line.Result.Type.Describe() // a draft's names would mean nothing to the reader
			if line.Result.Type.Kind < program.Team {
				w.usual = line.Result.Type.Format(m.Eval(line.Choice.Usual, f))
			}
		}
		found = w
	})
	return found
}

// A describer says why conditions came out as they did. It follows the path that the machine took, so it rolls no
// more dice.
type describer struct {
	witness
	*machine.Machine
	frame machine.Frame
}

func describe(m *machine.Machine, block *program.Block, f machine.Frame, calledAt grammar.Span) *witness {
	d := &describer{witness{calledAt: calledAt}, m, f}
	for _, line := range block.Lines {
		if len(line.Loops) > 0 {
			d.add("`%s` finds no %s", line.Name, line.Loops[len(line.Loops)-1].Type)
		} else {
			d.tell(line.When)
		}
	}
	return &d.witness
}

func (w *witness) add(format string, args ...any) {
	fact := fmt.Sprintf(format, args...)
	if !slices.Contains(w.facts, fact) {
		w.facts = append(w.facts, fact)
	}
}

func (d *describer) tell(e *program.Expr) {
	valueOf := func(e *program.Expr) program.Value { return d.Eval(e, d.frame) }
	either := func(yes, no string) string {
		if valueOf(e) != 0 {
			return yes
		}
		return no
	}
	switch {
	case e.Op == program.Const:
	case e.Op == program.Not:
		d.tell(e.Args[0])
	case e.Op == program.And || e.Op == program.Or:
		decisive := program.FlagOf(e.Op == program.Or)
		stopsEarly := valueOf(e.Args[0]) == decisive
		if stopsEarly || valueOf(e.Args[1]) != decisive {
			d.tell(e.Args[0])
		}
		if !stopsEarly {
			d.tell(e.Args[1])
		}
	case e.Op.Compares() && e.Args[0].Op != program.Const && e.Args[1].Op != program.Const && isNumeric(e.Args[0].Type):
		d.add("`%s` %s `%s`", written(e.Args[0]), relation(valueOf(e.Args[0]), valueOf(e.Args[1])), written(e.Args[1]))
	case e.Op.Compares():
		d.tell(e.Args[0])
		d.tell(e.Args[1])
	case e.Op == program.OneOf && (e.Args[0].Type.Kind == program.Word || isNumeric(e.Args[0].Type)):
		d.tell(e.Args[0])
	case e.Op == program.Given:
		d.add("`%s.%s` is %s", written(e.Args[0]), e.Attribute.Name, either("given", "left out"))
	case e.Op == program.Rolled && e.Type.Kind == program.Flag:
		d.add("the `%s` test %s", e.Roll().Name, either("passes", "fails"))
	default:
		d.add("`%s` is %s", written(e), e.Type.Format(valueOf(e)))
	}
}

func isNumeric(t program.Type) bool { return t.Kind >= program.Number && t.Kind <= program.Angle }

func written(e *program.Expr) string { return grammar.Canonical(e.Span) }

func relation(a, b program.Value) string {
	switch {
	case a < b:
		return "is less than"
	case a > b:
		return "is more than"
	}
	return "equals"
}
