package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// `changed(team.status, turn.shoot)` asks whether a step has changed a state. The compiler does the bookkeeping
// that the rules would otherwise spell out. It declares a fact that holds while the step runs, and for each owner
// of the state a flag, which any change sets meanwhile and which lasts until the step's sequence ends.
//
// Every line that sets the state may then set the flag too. So the watches are found before any block is compiled.
//
// `any(platoon.teams, changed(...))` gets one flag for the platoon in place of one for each team. Exact odds
// would otherwise have to tell apart all the ways in which its teams could have come to their states.

const changedFunction = "changed"

// A watchedStep is a step whose changes some rule asks about.
type watchedStep struct{ sequence, step string }

func (w watchedStep) String() string { return w.sequence + "." + w.step }

// watchIn reads the step that a call of `changed` names.
func (c *compiler) watchIn(call *grammar.Expr) (watchedStep, bool) {
	if call.Shape != grammar.CallExpr || call.Text != changedFunction || len(call.Args) != 2 || c.isHidden(call) {
		return watchedStep{}, false
	}
	step := call.Args[1]
	if step.Shape != grammar.MemberExpr || step.Owner.Shape != grammar.NameExpr {
		return watchedStep{}, false
	}
	return watchedStep{step.Owner.Text, step.Text}, true
}

func (c *compiler) declareWatches() {
	for _, block := range c.flat.Blocks {
		for _, line := range block.Lines {
			grammar.Walk(line.Syntax, func(node grammar.Node) bool {
				e, isExpr := node.(*grammar.Expr)
				return !isExpr || !c.declareWatch(e)
			})
		}
	}
}

// declareWatch reports whether an expression asks what has changed, and if so watches for that.
func (c *compiler) declareWatch(e *grammar.Expr) bool {
	call, _, isPooled := c.pooledWatchIn(e)
	if !isPooled {
		call = e
	}
	step, ok := c.watchIn(call)
	if !ok || !c.hasStep(step) || len(c.program.Attributes) > program.EngineAttributes+mostAttributes {
		return false
	}
	if c.running[step] == nil {
		c.running[step] = c.impliedFlag(program.Facts, step.String()+" is running", call.Span)
	}
	// It is too early to tell whose state is meant, so each of that name is watched.
	for _, owner := range program.Owners {
		state := c.program.Attribute(owner, call.Args[0].Text)
		if state == nil || !state.State || isPooled && owner != program.Team {
			continue
		}
		watch := &program.Watch{Running: c.running[step]}
		if isPooled {
			owner = program.Platoon
			c.pooled[e] = watch
		} else if watchOf(state, watch.Running) != nil {
			continue
		}
		watch.Changed = c.impliedFlag(owner, step.String()+" changed its "+state.Name, call.Span)
		c.resets = append(c.resets, reset{watch.Changed, grammar.Name{Text: step.sequence, Span: call.Span}})
		state.Watches = append(state.Watches, watch)
	}
	return true
}

// pooledWatchIn takes apart `any(PLATOON.teams, FILTER and changed(.STATE, STEP))`, or the same with `none`.
// The filter may be left out. It must not be able to change.
func (c *compiler) pooledWatchIn(e *grammar.Expr) (call, filter *grammar.Expr, ok bool) {
	if e.Shape != grammar.CallExpr || e.Text != "any" && e.Text != "none" || len(e.Args) != 2 || c.isHidden(e) {
		return nil, nil, false
	}
	list := e.Args[0]
	call = e.Args[1]
	if call.Shape == grammar.BinaryExpr && call.Text == "and" {
		filter = call.Left
		call = call.Right
	}
	_, isWatch := c.watchIn(call)
	isOfPlatoon := list.Shape == grammar.MemberExpr && list.Text == "teams"
	return call, filter, isWatch && isOfPlatoon && isOfItem(call.Args[0]) && (filter == nil || c.isRating(filter))
}

func isOfItem(e *grammar.Expr) bool {
	return e.Shape == grammar.MemberExpr && e.Owner.Shape == grammar.ItemExpr
}

// isRating reports whether an expression reads nothing but attributes of `#`, a team, that never change.
func (c *compiler) isRating(e *grammar.Expr) bool {
	switch e.Shape {
	case grammar.MemberExpr:
		attribute := c.program.Attribute(program.Team, e.Text)
		return isOfItem(e) && attribute != nil && !attribute.State
	case grammar.NameExpr:
		return len(c.words[e.Text]) > 0
	case grammar.CallExpr, grammar.ItemExpr:
		return false
	default:
		return !slices.ContainsFunc(e.Parts(), func(operand *grammar.Expr) bool { return !c.isRating(operand) })
	}
}

// pooledChange compiles an expression that [compiler.pooledWatchIn] matches, as if it began with `any`.
func (s *scope) pooledChange(e *grammar.Expr, watch *program.Watch) *program.Expr {
	if _, filter, _ := s.pooledWatchIn(e); filter != nil {
		inner := s.newScope()
		inner.item = &team
		watch.Changed.Only = inner.expect(filter, flag)
	}
	read := node(e, program.Read, flag, s.expect(e.Args[0].Owner, platoon))
	read.Attribute = watch.Changed
	return s.noteRead(read)
}

func (c *compiler) hasStep(step watchedStep) bool {
	return c.flat.Has(step.sequence, grammar.Sequence) && c.flat.Block(step.sequence).Line(step.step) != nil
}

// watchOf finds the watch that has a flag for each owner of a state, or gives nil.
func watchOf(state, running *program.Attribute) *program.Watch {
	for _, watch := range state.Watches {
		if watch.Running == running && watch.Changed.Owner == state.Owner {
			return watch
		}
	}
	return nil
}

// impliedFlag declares a local that no file can name.
func (c *compiler) impliedFlag(owner program.Kind, name string, at grammar.Span) *program.Attribute {
	attribute := &program.Attribute{
		Owner: owner, Name: name, Span: at, Type: flag, State: true, Local: true, Used: true,
		Default: &program.Expr{Op: program.Const, Type: flag, Span: at},
	}
	c.addAttribute(attribute)
	return attribute
}

// changed compiles a call of `changed`.
func (s *scope) changed(e *grammar.Expr) *program.Expr {
	state := s.reference(e.Args[0])
	step, isStep := s.watchIn(e)
	switch {
	case failed(state):
	case state.Op != program.Read || !state.Attribute.State:
		s.report(notState(state))
	case !isStep:
		s.report(notAStep(e.Args[1].Span))
	case s.sequenceNamed(nameOf(e.Args[1].Owner)) == nil:
	case watchOf(state.Attribute, s.running[step]) == nil:
		s.suggest(unknownStep(e.Args[1], step), part{step.sequence, step.step}, func() (names []string) {
			for _, line := range s.declared[step.sequence].Lines {
				names = append(names, line.Syntax.Name.Text)
			}
			return names
		})
	default:
		read := node(e, program.Read, flag, state.Args...)
		read.Attribute = watchOf(state.Attribute, s.running[step]).Changed
		return s.noteRead(read)
	}
	return invalid(e)
}

// noteWatches adds what setting a state does because it is watched.
func (s *scope) noteWatches(state *program.Attribute) {
	for _, watch := range state.Watches {
		s.effects.Reads = s.effects.Reads.With(state.ID).With(watch.Running.ID)
		s.effects.Writes = s.effects.Writes.With(watch.Changed.ID)
	}
}

// bracketWatchedSteps puts each watched step of a sequence between two that say that it is running.
func (c *compiler) bracketWatchedSteps(sequence *program.Block) {
	var lines []*program.Line
	for _, step := range sequence.Lines {
		running := c.running[watchedStep{sequence.Name, step.Name}]
		if running == nil {
			lines = append(lines, step)
		} else {
			lines = append(lines, c.setting(running, true, step), step, c.setting(running, false, step))
		}
	}
	sequence.Lines = lines
}

// setting gives a step that sets a fact, and stands at the place of another.
func (c *compiler) setting(fact *program.Attribute, value bool, beside *program.Line) *program.Line {
	at := beside.Span
	facts := &program.Expr{Op: program.Const, Type: program.Type{Kind: program.Facts}, Span: at}
	given := &program.Expr{Op: program.Const, Type: flag, Value: program.FlagOf(value), Span: at}
	line := c.impliedLine(beside.Block, beside.Name, at)
	line.Actions = []*program.Action{
		{Act: grammar.Set, Attribute: fact, Operands: []*program.Expr{facts, given}, Span: at},
	}
	line.Effects.Writes = line.Effects.Writes.With(fact.ID)
	beside.Block.Effects.Include(line.Effects)
	return line
}
