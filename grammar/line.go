package grammar

import (
	"slices"
	"strings"
)

func (p *parser) lines(entries []entry, kind Kind) []*Line {
	var lines []*Line
	for e := range p.untilLimit(entries) {
		if own := p.tokens[e.first:e.end]; kind == Enum && own.at(0).isWord() && own.at(1).isWord() && !own[0].in(editWords) {
			p.problems = append(p.problems, splitValue.at(Span{p.source, own[0].start(), own[1].end()}, own[0].text, own[1].text))
			continue
		}
		r, syntax := read[lineSyntax](p, e)
		if r.failed {
			continue
		}
		if kind == Enum {
			r.variable(syntax.Name)
		}
		if body := syntax.Body; body != nil && body.Teams != nil && kind != Platoon && kind != Unstated {
			r.fail(r.explain(body.Teams.Profile.index, ""))
		}
		if line := r.line(syntax.Name, syntax.Body); !r.failed {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r *reading) line(name nameSyntax, body *bodySyntax) *Line {
	line := &Line{Name: r.name(name), Doc: r.doc(r.entry), Span: r.spanFrom(name.index)}
	if body == nil {
		r.forbidBody()
		return line
	}
	start := 1 + slices.IndexFunc(r.own, func(t token) bool { return t.is(":") })
	if body.Teams != nil {
		return r.teams(line, body.Teams)
	}
	if r.entry.braced {
		return r.weapon(line, start)
	}
	if start == len(r.own) {
		r.refuse(emptyLine, name.index)
		return line
	}
	line.Body = r.spanFrom(start)
	if body.Value != nil {
		line.Form = Plain
		line.Value = r.expr(&body.Value.exprSyntax)
	} else if body.Form != nil {
		r.form(line, body.Form)
	}
	if line.Form == Roll {
		r.variable(name)
	}
	for _, loop := range body.Loops {
		line.Loops = append(line.Loops, r.loop(loop))
	}
	line.When, line.Otherwise, line.Effects = r.expr(body.When), body.Otherwise, r.actions(body.Effects)
	if line.Form == Plain && r.own.at(start+1).is("->") {
		if slip, ok := r.misspelt(guess{start, words("otherwise")}); ok {
			r.fail(slip)
		}
	}
	return line
}

func (r *reading) form(line *Line, syntax *formSyntax) {
	switch {
	case syntax.Keyword != nil:
		r.keywordForm(line, syntax.Keyword)
	case syntax.Attribute != nil:
		attribute := syntax.Attribute
		line.Form, line.State, line.Required = Attribute, attribute.State, attribute.Required
		line.Printed = attribute.Printed
		line.Temporary = attribute.Temporary
		if line.Local = attribute.Local; attribute.During != nil {
			line.During = new(r.name(*attribute.During))
		}
		line.Type = r.nameExpr(attribute.Type)
		line.Default = r.expr(attribute.Default)
	case syntax.Steps != nil:
		line.Form, line.Actions = Steps, r.actions(syntax.Steps)
	default:
		panic("grammar: a form that was parsed but not read")
	}
}

func (r *reading) keywordForm(line *Line, syntax *keywordSyntax) {
	switch {
	case syntax.Roll != nil:
		r.roll(line, syntax.Roll)
	case syntax.Among != nil:
		line.Form, line.Loops = Form(syntax.Pick), []Loop{r.loop(syntax.Among)}
	case syntax.Spread:
		line.Form = Spread
		for _, by := range syntax.By {
			line.By = append(line.By, r.expr(by))
		}
	case syntax.Words != nil:
		line.Form = Form(strings.Join(syntax.Words, " "))
		line.Value = r.expr(syntax.Operand)
	default:
		panic("grammar: a keyword that was parsed but not read")
	}
}

func (r *reading) loop(syntax *loopSyntax) Loop {
	return Loop{Name: r.variable(syntax.Name), List: r.expr(&syntax.List)}
}

func (r *reading) actions(list []*actionSyntax) []*Action {
	var actions []*Action
	for _, syntax := range list {
		actions = append(actions, r.action(syntax))
	}
	return actions
}

func (r *reading) action(syntax *actionSyntax) *Action {
	if syntax == nil {
		return nil
	}
	action := &Action{Span: r.spanOf(syntax.Tokens)}
	switch {
	case syntax.Command != nil:
		r.command(action, syntax.Command)
	case syntax.Call.end == syntax.Call.first+1 && r.own[syntax.Call.first].is(string(Nothing)):
		action.Act = Nothing
	default:
		action.Act = Run
		action.Call = r.expr(syntax.Call)
		if !r.failed && action.Call.Shape != CallExpr {
			r.fail(r.explainAction(syntax.Call))
		}
	}
	action.Times, action.Until = r.expr(syntax.Times), r.expr(syntax.Until)
	return action
}

var assignments = map[string]Act{"=": Set, "+=": Increase, "-=": Decrease}

func (r *reading) command(action *Action, syntax *commandSyntax) {
	switch {
	case syntax.Set != nil:
		action.Act = assignments[syntax.Set.Operator]
		action.Target = r.expr(&syntax.Set.Target)
		action.Value = r.expr(&syntax.Set.Value)
	case syntax.Scorer != nil:
		action.Act = ScoreHit
		action.Team = r.expr(syntax.Scorer)
		action.Weapon = r.expr(syntax.With)
	case syntax.Allocate != nil:
		action.Act = Allocate
		action.Order = new(r.name(*syntax.Allocate))
	case syntax.Place != nil:
		place := syntax.Place
		action.Act = Place
		action.Team = r.expr(&place.Team)
		action.Placement = new(r.name(place.Placement))
		action.Then, action.Else = r.action(place.Then), r.action(place.Else)
	default:
		panic("grammar: a command that was parsed but not read")
	}
}

func (r *reading) nameExpr(syntax nameSyntax) *Expr {
	name := r.name(syntax)
	return &Expr{Shape: NameExpr, Text: name.Text, Span: name.Span, Word: name.Span}
}
