package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A dieKind is the same for dice that players would roll in one handful: in one step, for one line of the rules and
// one entry, and needing the same. The rules take such dice one at a time, with others in between, and may never come
// to some. So a handful is held, and each die is taken from it when its turn comes.
type dieKind struct {
	phase     phase
	roll      *program.Line
	isFurther bool // it is a re-roll, or follows a die that exploded
	sides     int
	whose     string // the entry or the platoon, with the weapon that fires or that scored the hit
	needs     string
}

// A phase is one run of a step that deals with the whole fight or a whole side.
type phase struct {
	run  *blockRun
	step *program.Line
	turn int // of the loops that are running, in all
}

func (n *narrator) phase() (p phase) {
	for _, run := range n.blocks {
		if p.run == nil || isPhases(run.block) {
			p.run = run
			p.step = run.step
		}
	}
	for _, active := range n.lines {
		p.turn += active.number
	}
	return p
}

// A die is the one that is about to be rolled.
type die struct {
	dieKind
	owner string // the team or the platoon, or empty
}

func (n *narrator) nextDieFor(roll *program.Line) die {
	var d die
	d.dieKind = dieKind{phase: n.phase(), roll: roll, sides: n.throw.Sides, needs: n.prospects(roll)}
	d.isFurther = len(n.dice)-n.firstDie >= n.throw.Count
	var from string
	for _, run := range n.blocks[1:] {
		for _, param := range slices.Backward(run.block.Params) {
			value := run.frame[param.Slot]
			if param.Type.Kind == program.Hit {
				from = ", hit by " + n.entryOfSource(&n.board.Sources[board.SourceOf(value)])
			}
			n.own(&d, param.Type.Kind, value)
		}
		if sharer := n.sharerOfHit(run); sharer != program.None {
			n.own(&d, program.Team, sharer)
		}
	}
	d.whose += from
	return d
}

// sharerOfHit finds a team that a block is given with a hit on its side, as a rider is with a hit on its tank.
func (n *narrator) sharerOfHit(run *blockRun) program.Value {
	given := func(kind program.Kind) program.Value {
		i := slices.IndexFunc(run.block.Params, func(v program.Variable) bool { return v.Type.Kind == kind })
		if i < 0 || run.frame[run.block.Params[i].Slot] == program.None {
			return program.None
		}
		return n.board.TeamBehind(kind, run.frame[run.block.Params[i].Slot])
	}
	target := given(program.Hit)
	team := given(program.Team)
	if target == program.None || team == program.None ||
		n.board.SideOf(program.Team, team) != n.board.SideOf(program.Team, target) {
		return program.None
	}
	return team
}

// own gives a die to a thing, if that is one that can roll.
func (n *narrator) own(d *die, kind program.Kind, thing program.Value) {
	team := n.board.TeamBehind(kind, thing)
	switch {
	case thing == program.None:
	case team != program.None:
		if kind != program.Weapon {
			kind = program.Team
			thing = team
		}
		d.whose = n.entryOf(kind, thing)
		d.owner = n.board.Teams[team].Name
	case kind == program.Platoon || kind == program.Entry:
		d.whose = n.board.Record(kind, thing).Name
		d.owner = d.whose
	case kind == program.Side:
		d.whose = "the " + program.Type{Kind: kind}.Format(thing)
		d.owner = ""
	}
}

// heldDice are what is left of a handful.
type heldDice struct {
	kind   dieKind
	shares []scenario.Share
}

func (h *heldDice) take(owner string) (face int, found bool) {
	for i, share := range h.shares {
		if len(share.Faces) > 0 && (share.Name == "" || program.Fold(share.Name) == program.Fold(owner)) {
			h.shares[i].Faces = share.Faces[1:]
			return share.Faces[0], true
		}
	}
	return 0, false
}

func (n *narrator) takeHeld(roll *program.Line) (face int, found bool) {
	if len(n.held) == 0 {
		return 0, false
	}
	d := n.nextDieFor(roll)
	for _, h := range n.held {
		if h.kind == d.dieKind {
			if face, found := h.take(d.owner); found {
				return face, true
			}
		}
	}
	return 0, false
}

// takeUp takes up the next handful that was given, as one of the kind that is wanted, and gives the die from it.
func (n *narrator) takeUp(roll *program.Line) int {
	n.noteQuestion()
	handful := n.players.Dice[n.handfuls]
	n.handfuls++
	if handful.Alone {
		return handful.Shares[0].Faces[0]
	}
	d := n.nextDieFor(roll)
	h := &heldDice{d.dieKind, slices.Clone(handful.Shares)}
	n.held = append(n.held, h)
	face, found := h.take(d.owner)
	if !found {
		const format = "this handful has no die for %s: next is %s"
		n.stopAt(roll, grammar.Errorf(handful.Span, "dice-ran-out", format, cmp.Or(d.owner, "the roll"), n.awaited(roll)))
	}
	return face
}

// dropHandfuls lets go of the dice whose phase is over, or of all, and tells any that were not needed.
func (n *narrator) dropHandfuls(all bool) {
	n.held = slices.DeleteFunc(n.held, func(h *heldDice) bool {
		if !all && n.isIn(h.kind.phase) {
			return false
		}
		var spare []string
		for _, face := range (scenario.Answers{Dice: []scenario.Handful{{Shares: h.shares}}}).Faces() {
			spare = append(spare, strconv.Itoa(face))
		}
		if spare != nil && len(n.events) > 0 {
			text := fmt.Sprintf("Not needed for %q: %s.", Words(h.kind.roll.Name), listed(spare))
			n.add(Event{Kind: Wasted, Depth: n.events[len(n.events)-1].Depth, Line: h.kind.roll, Text: text})
		}
		return true
	})
}

// isIn reports whether a phase is still running.
func (n *narrator) isIn(p phase) bool {
	return slices.Contains(n.blocks, p.run) && p.run.step == p.step
}

// A Handful is the dice that a [Question] asks for.
type Handful struct {
	Sides   int
	Symbols *program.Enum // nil if the faces are numbers
	// Owners has, for each die, the team or the platoon that it is for. They are empty if it is for no one thing.
	Owners []string
	// MayWaste says that some of the dice may not be needed, so that it matters whose each is.
	MayWaste bool

	first die
	title string
}

// HasManyOwners reports whether the dice are not all for one team or platoon.
func (h *Handful) HasManyOwners() bool {
	return slices.ContainsFunc(h.Owners, func(owner string) bool { return owner != h.Owners[0] })
}

func (n *narrator) askDice(roll *program.Line) {
	d := n.nextDieFor(roll)
	n.tellAwaited(roll)
	h := &Handful{Sides: d.sides, Symbols: roll.Symbols, first: d, title: n.titleOf(roll)}
	h.MayWaste = slices.ContainsFunc(n.board.Program.Attributes, func(a *program.Attribute) bool {
		return (!a.Local || a.Owner == program.Team) && roll.Block.Effects.Writes.Has(a.ID)
	})
	// Rules say whom a die is for, but not who rolls it.
	n.ask(&Question{Line: roll, Side: program.None, Dice: h})
}

// titleOf names a roll, and its table too if another has a roll of that name.
func (n *narrator) titleOf(roll *program.Line) string {
	isNamesake := func(line *program.Line) bool {
		return line.Form == grammar.Roll && line.Name == roll.Name && line != roll
	}
	if strings.Contains(roll.Block.Name, roll.Name) || !slices.ContainsFunc(n.board.Program.Lines, isNamesake) {
		return title(roll.Name)
	}
	return title(roll.Name) + " (" + Words(roll.Block.Name) + ")"
}

func (h *Handful) prompt() string {
	d := h.first
	dice := Counted(len(h.Owners), "die", "dice")
	if h.Sides != 6 {
		dice = fmt.Sprintf("%dd%d", len(h.Owners), h.Sides)
	}
	if d.isFurther {
		dice += " again"
	}
	text := h.title
	if d.whose != "" {
		text += " for " + d.whose
	}
	text += ": roll " + dice + d.needs
	if h.Symbols != nil {
		text += " (" + symbolKey(h.Symbols) + ")"
	}
	return text
}
