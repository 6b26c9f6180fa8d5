package grammar

import (
	"slices"
	"strings"
)

// This file turns the syntax of a named line into a [Line].

func (p *parser) lines(sentences []sentence, kind Kind) []*Line {
	var lines []*Line
	for e := range p.untilLimit(sentences) {
		own := p.tokens[e.first:e.end]
		if kind == Enum && own.at(0).isWord() && own.at(1).isWord() && !own[0].in(editWords) {
			both := Span{p.source, own[0].start(), own[1].end()}
			p.problems = append(p.problems, splitValue.at(both, own[0].text, own[1].text))
			continue
		}
		if kind == Army && len(own) == 2 && own[0].isNumber() && own[1].isWord() {
			both := Span{p.source, own[0].start(), own[1].end()}
			p.problems = append(p.problems, namelessCount.at(both, own[0].text, own[1].text))
			continue
		}
		if kind.hasRatings() || kind == Unstated {
			own = p.withNotation(e)
		}
		r, syntax := read[lineSyntax](p, e, own)
		if r.failed {
			continue
		}
		if kind == Enum {
			r.variable(syntax.Name)
		}
		if body := syntax.Body; body != nil && body.Teams != nil && kind != Platoon && kind != Army && kind != Unstated {
			r.fail(r.explain(body.Teams.Profile.index, ""))
		}
		if line := r.line(syntax.Name, syntax.Body); !r.failed {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r *reading) line(name nameSyntax, body *bodySyntax) *Line {
	line := &Line{Name: r.name(name), Doc: r.doc(r.sentence), Span: r.spanFrom(name.index)}
	if body == nil {
		r.forbidBody()
		return line
	}
	start := 1 + slices.IndexFunc(r.own, func(t token) bool { return t.is(":") })
	if body.Teams != nil {
		return r.teams(line, body.Teams)
	}
	if r.sentence.braced {
		return r.weapon(line, start)
	}
	if start == len(r.own) {
		r.refuse(emptyLine, name.index)
		return line
	}
	line.Body = r.spanFrom(start)
	switch {
	case body.Notated:
		line.Form = Notated
		for i := start; i < len(r.own); i++ {
			if r.tokens[r.sentence.first+i].isWord() {
				line.Words = append(line.Words, r.nameExpr(nameSyntax{i}))
			}
		}
	case body.Value != nil:
		line.Form = Plain
		line.Value = r.expr(&body.Value.exprSyntax)
	case body.Form != nil:
		r.form(line, body.Form)
	}
	if line.IsRollOrChoice() {
		r.variable(name)
	}
	for _, loop := range body.Loops {
		line.Loops = append(line.Loops, r.loop(loop))
	}
	line.When = r.expr(body.When)
	line.Otherwise = body.Otherwise
	line.Effects = r.actions(body.Effects)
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
		line.Form = Attribute
		line.State = slices.Contains(attribute.Qualifiers, "state")
		line.Temporary = slices.Contains(attribute.Qualifiers, "temporary")
		line.Local = slices.Contains(attribute.Qualifiers, "local")
		line.Required = slices.Contains(attribute.Qualifiers, "required")
		line.Printed = slices.Contains(attribute.Qualifiers, "printed")
		if attribute.During != nil {
			line.During = new(r.name(*attribute.During))
		}
		line.Type = r.nameExpr(attribute.Type)
		line.Default = r.expr(attribute.Default)
	case syntax.Steps != nil:
		line.Form = Steps
		line.Actions = r.actions(syntax.Steps)
	default:
		panic("grammar: a form that was parsed but not read")
	}
}

func (r *reading) keywordForm(line *Line, syntax *keywordSyntax) {
	switch {
	case syntax.Roll != nil:
		r.roll(line, syntax.Roll)
	case syntax.Choice != nil:
		r.choice(line, syntax.Choice)
	case syntax.Usually != nil:
		r.keywordForm(line, syntax.Usually)
		line.Usually = true
		line.Once = syntax.Once
	case syntax.Among != nil:
		line.Form = Form(syntax.Pick)
		line.Loops = []Loop{r.loop(syntax.Among)}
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

func (r *reading) choice(line *Line, syntax *choiceSyntax) {
	if syntax.Options == nil {
		line.Form = Prefer
		line.Usually = true
		line.Chooser = r.expr(syntax.Allocator)
		line.Value = r.expr(syntax.Preference)
		return
	}
	line.Form = Choose
	line.Value = r.expr(syntax.Options)
	line.Chooser = r.expr(syntax.Chooser)
	line.Usual = r.expr(syntax.Usual)
	line.Weighing = r.expr(syntax.Weighing)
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
	action := &Action{Span: r.spanOf(syntax.extent)}
	switch {
	case syntax.Command != nil:
		r.command(action, syntax.Command)
	case syntax.Call.isOneToken() && r.own[syntax.Call.first].is(string(Nothing)):
		action.Act = Nothing
	default:
		action.Act = Run
		action.Call = r.expr(syntax.Call)
		if !r.failed && action.Call.Shape != CallExpr {
			r.fail(r.explainAction(syntax.Call))
		}
	}
	action.Times = r.expr(syntax.Times)
	action.Until = r.expr(syntax.Until)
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
		action.On = r.expr(syntax.On)
	case syntax.Allocate != nil:
		action.Act = Allocate
		action.Order = new(r.name(*syntax.Allocate))
	case syntax.Place != nil:
		place := syntax.Place
		action.Act = Place
		action.Team = r.expr(&place.Team)
		action.Placement = new(r.name(place.Placement))
		action.Then = r.action(place.Then)
		action.Else = r.action(place.Else)
	default:
		panic("grammar: a command that was parsed but not read")
	}
}

func (r *reading) nameExpr(syntax nameSyntax) *Expr {
	name := r.name(syntax)
	return &Expr{Shape: NameExpr, Text: name.Text, Span: name.Span, Word: name.Span}
}

// teams reads a line of a platoon or an army. It and a weapon are the only lines with braces.
func (r *reading) teams(line *Line, syntax *teamsSyntax) *Line {
	// An amendment does not say what kind of block it is for.
	if slip, ok := r.misspelt(guess{syntax.Profile.index, words("otherwise")}); ok && !r.failed {
		r.fail(slip)
	}
	line.Form = Teams
	line.Body = r.spanFrom(syntax.Count.first)
	line.Count = r.expr(&syntax.Count.exprSyntax)
	line.Base = new(r.name(syntax.Profile))
	line.Fields = r.fields()
	if syntax.Carrier != nil {
		line.Carrier = new(r.name(*syntax.Carrier))
	}
	return line
}

// weapon reads the card that starts at a token.
func (r *reading) weapon(line *Line, start int) *Line {
	if len(r.own) != start+1 || r.own[start].kind != wordToken {
		r.forbidBody()
		return line
	}
	line.Form = Weapon
	line.Body = r.spanFrom(start)
	line.Fields = r.fields()
	if !r.own[start].is(string(Weapon)) {
		line.Base = new(r.name(nameSyntax{start}))
	}
	return line
}

func (r *reading) fields() []*Line {
	var fields []*Line
	for _, field := range r.lines(r.sentence.body, Profile) {
		isRating := field.Form == Plain || field.Form == Notated
		if !isRating || field.Loops != nil || field.When != nil || field.Otherwise || field.Effects != nil {
			r.problems = append(r.problems, badWeaponField.at(field.Span, field.Name.Text))
			continue
		}
		fields = append(fields, field)
	}
	return fields
}
