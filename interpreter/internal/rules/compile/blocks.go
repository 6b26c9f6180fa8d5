package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func (c *compiler) compileBlock(d *declaration) {
	block := d.block
	s := &scope{compiler: c, block: block}
	for _, param := range d.Syntax.Params {
		if d.forEach != nil {
			param.Default = nil
		}
		s.declareParam(param)
	}
	lines := slices.DeleteFunc(slices.Clone(d.Lines), func(line *layer.Line) bool {
		return !c.allow(line.Syntax, block.Kind)
	})
	if len(lines) < len(d.Lines) && (block.Kind == grammar.Value || block.Kind == grammar.Table) {
		return // what is left would only give follow-on errors
	}
	switch block.Kind {
	case grammar.Value:
		s.compileValue(d.Syntax, lines)
	case grammar.Table:
		s.compileTable(d.Syntax, lines)
	case grammar.Order:
		if s.checkParams(d.Syntax, "(hit)", program.Hit) {
			s.compileLines(lines, (*scope).criterion)
			s.checkSpreads()
			s.checkOneChoice()
		}
	case grammar.Placement:
		if s.checkParams(d.Syntax, "(team, other: team)", program.Team, program.Team) {
			s.compileLines(lines, (*scope).constraint)
		}
		if !slices.ContainsFunc(d.Lines, func(line *layer.Line) bool { return line.Syntax.Form == grammar.Within }) {
			c.report(noReach(block))
		}
	case grammar.Sequence:
		s.compileLines(lines, (*scope).step)
		c.bracketWatchedSteps(block)
		c.addResets(block)
		if d.forEach != nil {
			c.compileEach(d)
		}
	case grammar.Report:
		s.compileLines(lines, (*scope).measure)
		c.attachToPlay(d)
	case grammar.Require:
		s.compileLines(lines, (*scope).requirement)
		c.attachToPlay(d)
	case grammar.Goals:
		s.compileOverMeasures(d, lines, (*scope).goal)
	case grammar.Cautions:
		s.compileOverMeasures(d, lines, (*scope).caution)
	default:
		panic("compile: a block of the unknown kind " + block.Kind)
	}
	if block.Effects.Size > largestBlock {
		c.report(tooLarge(block))
		block.Effects.Size = 0 // its callers are not to blame
	}
}

func (s *scope) declareParam(param grammar.Param) {
	block := s.block
	variable := s.bind(param.Name, s.typeNamed(param.Type, parameterKinds))
	block.Params = append(block.Params, variable)
	if param.Default != nil {
		block.Defaults = append(block.Defaults, s.newScope().constant(param.Default, variable.Type))
	} else if len(block.Defaults) > 0 {
		s.report(missingDefault(param.Name))
		block.Defaults = append(block.Defaults, &program.Expr{Span: param.Name.Span})
	}
}

// A lineBody compiles what is particular to one kind of line, once its loops and condition are done.
type lineBody func(s *scope, line *program.Line, syntax *grammar.Line)

func (s *scope) compileLines(sources []*layer.Line, body lineBody) {
	for _, source := range sources {
		line := s.newLine(source)
		s.compileLine(line, source.Syntax, body)
		s.block.Lines = append(s.block.Lines, line)
	}
}

func (s *scope) newLine(source *layer.Line) *program.Line {
	syntax := source.Syntax
	line := &program.Line{
		ID: len(s.program.Lines), Block: s.block, Name: syntax.Name.Text, Doc: source.Doc,
		Span: syntax.Span, Body: syntax.Body, Form: syntax.Form,
	}
	s.program.Lines = append(s.program.Lines, line)
	return line
}

func (s *scope) compileLine(line *program.Line, syntax *grammar.Line, body lineBody) {
	inner := s.forLine()
	inner.effects.Size++
	for _, loop := range syntax.Loops {
		list := inner.loopList(loop.List)
		variable := inner.bind(loop.Name, list.Type.Elem())
		line.Loops = append(line.Loops, program.Loop{Variable: variable, List: list})
		inner.effects.Loops = true
	}
	if syntax.Form == grammar.Within {
		inner.variables = inner.variables[:1] // there is no other team to speak of here
	}
	if syntax.When != nil && syntax.Form != grammar.Choose { // which must first know the type of its options
		line.When = inner.expect(syntax.When, flag)
	}
	body(inner, line, syntax)
	noteIdentities(line, &inner.effects)
	line.Effects = inner.effects
	s.block.Effects.Include(inner.effects)
}

func (s *scope) checkParams(syntax *grammar.Block, usage string, kinds ...program.Kind) bool {
	same := slices.EqualFunc(s.block.Params, kinds, func(param program.Variable, kind program.Kind) bool {
		return param.Type.Kind == kind || param.Type.Kind == program.Invalid
	})
	if !same {
		s.report(wrongParams(syntax, usage))
	}
	return same
}

// checkReachable reports the lines that follow one which always matches.
func (s *scope) checkReachable(lines []*program.Line) {
	last := slices.IndexFunc(lines, func(line *program.Line) bool {
		mayFindNothing := line.Form == grammar.First || line.Form == grammar.Lowest || line.Form == grammar.Highest
		return !mayFindNothing && (line.When == nil || len(line.Loops) > 0)
	})
	if last >= 0 {
		for _, line := range lines[last+1:] {
			s.report(unreachable(line, lines[last]))
		}
	}
}

// step compiles a line of a sequence. The parser cannot tell that a lone call is an action, so it arrives as Plain.
func (s *scope) step(line *program.Line, syntax *grammar.Line) {
	actions := syntax.Actions
	if syntax.Form == grammar.Plain {
		actions = []*grammar.Action{{Act: grammar.Run, Call: syntax.Value, Span: syntax.Value.Span}}
	}
	line.Actions = s.actions(actions)
	overHits := slices.ContainsFunc(line.Loops, func(loop program.Loop) bool { return loop.Type.Kind == program.Hit })
	if overHits {
		s.forbidPhases(line.Span, "a step that goes through the hits")
	}
}

func (s *scope) criterion(line *program.Line, syntax *grammar.Line) {
	switch line.Form {
	case grammar.Only, grammar.Prefer:
		line.Operands = []*program.Expr{s.expect(syntax.Value, flag)}
	case grammar.Spread:
		for _, by := range syntax.By {
			value := s.expr(by, program.Type{})
			if value.Type.Kind == program.List || value.Type.Kind == program.Hit {
				s.report(notAKind(value))
			}
			line.Operands = append(line.Operands, value)
		}
	case grammar.Lowest, grammar.Highest:
		line.Operands = []*program.Expr{s.expectOrdered(syntax.Value)}
	default:
		panic(unknownForm(line))
	}
	line.Usually = syntax.Usually
	line.Once = syntax.Once
	if syntax.Chooser != nil {
		s.choiceOfTotal(line, syntax)
	}
}

func (s *scope) checkSpreads() {
	first := map[bool]*program.Line{}
	for _, line := range s.block.Lines {
		if line.Form != grammar.Spread {
			continue
		}
		if byKind := len(line.Operands) > 0; first[byKind] == nil {
			first[byKind] = line
		} else {
			s.report(secondSpread(line, first[byKind]))
		}
	}
}

func (s *scope) constraint(line *program.Line, syntax *grammar.Line) {
	if line.Form == grammar.Within {
		line.Operands = []*program.Expr{s.expect(syntax.Value, length)}
		return
	}
	other := s.expect(syntax.Value, team)
	if !failed(other) && (other.Op != program.Local || other.Slot != 1) {
		s.report(notTheOther(other.Span, line))
	}
	line.Operands = []*program.Expr{other}
	if line.Form == grammar.TakeOff && len(syntax.Effects) == 0 {
		s.report(takeOffDoesNothing(line))
	}
	line.Actions = s.actions(syntax.Effects)
	s.forbidPhases(line.Span, "a placement")
	s.forbidChoices(line.Span, "a placement")
}

func (s *scope) requirement(line *program.Line, syntax *grammar.Line) {
	if syntax.Value.Shape != grammar.TextExpr || syntax.When == nil {
		s.report(wrongForm(syntax, grammar.Require))
		return
	}
	line.Operands = []*program.Expr{s.expr(syntax.Value, text)}
}

func (s *scope) compileTable(syntax *grammar.Block, sources []*layer.Line) {
	s.rolls = map[string]*pendingRoll{}
	var rows []*layer.Line
	for _, source := range sources {
		if !source.Syntax.IsRollOrChoice() {
			rows = append(rows, source)
			continue
		}
		if len(s.variables) >= mostVariables {
			s.report(tooManyVariables(source.Syntax.Name.Span))
			return
		}
		line := s.newLine(source)
		line.Result = s.bind(source.Syntax.Name, program.Type{})
		s.rolls[line.Name] = &pendingRoll{source: source, line: line}
		s.block.Rolls = append(s.block.Rolls, line)
	}
	for _, line := range s.block.Rolls {
		s.finishRoll(s.rolls[line.Name])
	}
	if len(rows) == 0 {
		s.report(emptyBlock(syntax))
	}
	s.compileLines(rows, (*scope).row)
	s.checkReachable(s.block.Lines)
	s.checkPreamble()
}

func (s *scope) finishRoll(roll *pendingRoll) {
	if !roll.started {
		roll.started = true
		table := s.forLine()
		table.variables = s.variables[:len(s.block.Params)+len(s.block.Rolls)] // without those of the line that reads it
		body := (*scope).roll
		if roll.line.Form == grammar.Choose {
			body = (*scope).choiceOfOption
		}
		table.compileLine(roll.line, roll.source.Syntax, body)
		roll.finished = true
	}
}

func (s *scope) row(line *program.Line, syntax *grammar.Line) {
	line.Actions = s.actions(syntax.Effects)
	s.forbidPhases(line.Span, "a table")
	s.checkAfterChoice(line)
}

// noteIdentities finds the ways in which a line itself can tell twins apart.
func noteIdentities(line *program.Line, effects *program.Effects) {
	effects.Names = effects.Names || line.Form == grammar.Spread && slices.ContainsFunc(line.Operands, isTeamOrWeapon)
	program.Walk(line, func(node program.Node) bool {
		if action, is := node.(*program.Action); is && action.Act == grammar.ScoreHit {
			effects.Scores = true
			effects.Compares = true // the weapon must be the team's own
		} else if e, is := node.(*program.Expr); is {
			effects.Names = effects.Names || e.Op == program.NameOf && e.Args[0].Type == team
			effects.Compares = effects.Compares || compares(e)
			effects.Entries = effects.Entries || e.Type == entry || e.Type == entry.List() || e.Type.Kind == program.Force
		}
		return true
	})
}

func compares(e *program.Expr) bool {
	// Twins are on the same side and in the same platoon, so those lists cannot tell them apart.
	return (e.Op == program.Same || e.Op == program.OneOf || e.Op == program.Contains && !e.Args[1].IsRoster()) &&
		isTeamOrWeapon(e.Args[0])
}

func isTeamOrWeapon(e *program.Expr) bool { return e.Type == team || e.Type == weapon }
