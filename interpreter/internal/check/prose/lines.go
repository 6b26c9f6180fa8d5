package prose

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// clause words the line, which comes after some others.
func (p *phraser) clause(above []*layer.Line) Clause {
	line := p.line
	c := Clause{When: p.applies(), Then: p.body()}
	isAnswer := p.block.Kind.Like() == grammar.Value && line.Form == grammar.Plain
	followsAnswer := slices.ContainsFunc(above, func(l *layer.Line) bool { return !isAdjustment(l.Syntax) })
	switch {
	case p.searches():
		c.When = ""
	case line.Form == grammar.Choose:
		c.When = narrate.Words(line.Name.Text)
	case isAnswer && givesIfGiven(line):
		c.When = "if it has one"
	case c.When != "":
	case line.Otherwise && len(above) > 0 && !above[len(above)-1].Syntax.IsRollOrChoice(), isAnswer && followsAnswer:
		c.When = "otherwise"
	case isAnswer && len(p.Rules.Block(p.block.Key()).Lines) > 1:
		c.When = "start with"
	case line.Form == grammar.Roll, isAdjustment(line), p.block.Kind == grammar.Attributes, p.block.Kind == grammar.Report:
		c.When = narrate.Words(line.Name.Text)
	}
	c.When = capital(c.When)
	return c
}

// givesIfGiven reports whether an answer has the form `X when has(X)`.
func givesIfGiven(line *grammar.Line) bool {
	return line.When != nil && grammar.Canonical(line.When.Span) == "has("+grammar.Canonical(line.Value.Span)+")"
}

func isAdjustment(line *grammar.Line) bool {
	return slices.Contains([]grammar.Form{grammar.Plus, grammar.Minus, grammar.AtLeast, grammar.AtMost}, line.Form)
}

// searches reports whether the line's condition picks among the items of a list, and so is part of its answer.
func (p *phraser) searches() bool {
	forms := []grammar.Form{
		grammar.Count, grammar.Any, grammar.All, grammar.First, grammar.Sum, grammar.Lowest, grammar.Highest,
	}
	return len(p.line.Loops) > 0 && slices.Contains(forms, p.line.Form)
}

// applies says for what, and when, the line applies.
func (p *phraser) applies() string {
	if len(p.line.Loops) == 0 {
		return p.condition(p.line.When)
	}
	return "for each " + p.items()
}

// items words the line's loops, and its condition on them.
func (p *phraser) items() string {
	var loops []string
	for _, loop := range p.line.Loops {
		loops = append(loops, p.loop(loop))
	}
	text := strings.Join(loops, " and each ")
	if p.line.When != nil {
		text += ", if " + p.condition(p.line.When)
	}
	return text
}

// loop gives "team of the attackers", or just "hit" where the list's name adds nothing.
func (p *phraser) loop(loop grammar.Loop) string {
	item := narrate.Words(loop.Name.Text)
	list := loop.List
	switch {
	case list.Text == loop.Name.Text+"s" && list.Shape == grammar.NameExpr:
		return item
	case list.Text == loop.Name.Text+"s" && list.Shape == grammar.MemberExpr:
		list = list.Owner
	case list.Shape != grammar.NameExpr && list.Shape != grammar.MemberExpr:
		return item + " in " + p.amount(list)
	}
	return item + " of the " + p.amount(list)
}

func (p *phraser) body() string {
	line := p.line
	switch line.Form {
	case grammar.Bare:
		return cmp.Or(p.actions(line.Effects), narrate.Words(line.Name.Text))
	case grammar.Plain, grammar.Attribute:
		return p.plain()
	case grammar.Steps:
		return p.actions(line.Actions)
	case grammar.Roll:
		return p.roll()
	case grammar.Choose:
		return p.choice()
	case grammar.Plus:
		return "+" + p.operand(line.Value)
	case grammar.Minus:
		return "−" + p.operand(line.Value)
	case grammar.Count:
		return "1 for each " + p.items()
	case grammar.Any:
		return "yes for any " + p.items()
	case grammar.All:
		return "yes only for every " + p.items()
	case grammar.First:
		return "the first " + p.items()
	case grammar.Only, grammar.Prefer, grammar.Spread:
		return p.criterion()
	case grammar.Sum, grammar.Lowest, grammar.Highest:
		if !p.searches() {
			return p.criterion()
		}
		return fmt.Sprintf("the %s %s, over each %s", strings.Replace(string(line.Form), "sum", "total", 1),
			p.amount(line.Value), p.items())
	case grammar.TakeOff:
		return "take off " + p.amount(line.Value) + " to make room: " + p.actions(line.Effects)
	case grammar.AtLeast, grammar.AtMost, grammar.Within, grammar.NoCloser, grammar.ClearOf:
		return string(line.Form) + " " + p.amount(line.Value)
	default:
		return grammar.Canonical(line.Body)
	}
}

func (p *phraser) plain() string {
	line := p.line
	switch p.block.Kind.Like() {
	case grammar.Attributes:
		return p.attribute()
	case grammar.Sequence:
		return p.run(line.Value)
	case grammar.Value:
		if p.blocks[p.block.Key()].Type.Kind == program.Flag && line.Value.Shape != grammar.FlagExpr {
			return "yes if " + p.condition(line.Value)
		}
		if v := line.Value; v.Shape == grammar.MemberExpr && p.isPath(v) && p.subject(v.Owner) == "" {
			return "its " + p.amount(v)
		}
	default:
	}
	return p.amount(line.Value)
}

func (p *phraser) attribute() string {
	typ := p.line.WrittenType().Text
	text := cmp.Or(typeWords[typ], narrate.Words(typ))
	if p.line.Default != nil {
		text += ", usually " + p.amount(p.line.Default)
	}
	return text
}

var typeWords = map[string]string{
	"bool": "yes or no", "int": "a number", "score": "a score", "distance": "a distance", "angle": "an angle",
}

// criterion words a line of an order.
func (p *phraser) criterion() string {
	line := p.line
	var text string
	switch line.Form {
	case grammar.Only:
		text = "only where " + p.condition(line.Value)
	case grammar.Prefer:
		text = "first where " + p.condition(line.Value)
	case grammar.Spread:
		text = "spread evenly"
		if len(line.By) > 0 {
			text += ", for each " + series(p.amounts(line.By), "and")
		}
	default:
		text = fmt.Sprintf("%s %s first", line.Form, p.amount(line.Value))
	}
	switch {
	case line.Chooser != nil:
		return "the " + p.amount(line.Chooser) + " choose how many go where " + p.condition(line.Value)
	case line.Once:
		return "at least one where " + p.condition(line.Value)
	case line.Usually:
		return "by custom, " + text
	}
	return text
}

func (p *phraser) choice() string {
	options := p.amount(p.line.Value)
	if p.line.Value.Shape != grammar.ListExpr {
		options = "from " + options
	}
	text := "the " + p.amount(p.line.Chooser) + " choose " + options
	if p.line.When != nil {
		text += ", if " + p.condition(p.line.When)
	}
	return text
}

func (p *phraser) roll() string {
	line := p.line
	text := "roll " + p.amount(line.Value)
	switch {
	case !p.isTest(line.Name.Text) || line.Value.Shape == grammar.ScoreExpr:
	case line.Value.Shape == grammar.NameExpr && p.isPath(line.Value):
		text = "roll at least the “" + narrate.Words(line.Name.Text) + "” score"
	case line.Value.Shape == grammar.CallExpr && p.blocks[line.Value.Text] != nil:
		text = "roll at least “" + p.amount(line.Value) + "”"
	default:
		text = "roll at least the " + p.amount(line.Value)
	}
	if line.Dice != nil {
		text += " on " + p.amount(line.Dice)
	}
	for _, reroll := range line.Rerolls {
		text += "; re-roll " + p.rerolled(reroll)
		if reroll.If != nil {
			text += " if " + p.condition(reroll.If)
		}
	}
	if e := line.Explosion; e != nil && e.Face > 0 {
		text += fmt.Sprintf("; on a %d, roll again and add", e.Face)
	} else if e != nil {
		text += "; on the highest face, roll again and add"
	}
	if keep := line.Keep; keep != nil && keep.Lowest {
		text += strings.TrimSpace("; keep the lowest " + p.amount(keep.Count))
	} else if keep != nil {
		text += strings.TrimSpace("; keep the highest " + p.amount(keep.Count))
	}
	return text
}

// isTest reports whether a name is that of a roll of this table that passes or fails.
func (p *phraser) isTest(name string) bool {
	table := p.blocks[p.block.Key()]
	return table != nil && slices.ContainsFunc(table.Rolls, func(roll *program.Line) bool {
		return roll.Name == name && roll.Form == grammar.Roll && roll.Result.Type.Kind == program.Flag
	})
}

func (p *phraser) rerolled(reroll grammar.Reroll) string {
	switch {
	case reroll.Passes:
		return "a pass"
	case reroll.Failures:
		return "a failure"
	case reroll.Each != nil:
		return "each " + narrate.Words(reroll.Each.Text)
	}
	var faces []string
	for _, face := range reroll.Faces {
		faces = append(faces, strconv.Itoa(face)+"s")
	}
	return series(faces, "and")
}

func (p *phraser) actions(actions []*grammar.Action) string {
	var texts []string
	for _, action := range actions {
		text := p.action(action)
		if action.Times != nil {
			text += ", " + p.operand(action.Times) + " times"
		}
		if action.Until != nil {
			text += ", again and again until " + p.condition(action.Until)
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "; ")
}

func (p *phraser) action(action *grammar.Action) string {
	switch action.Act {
	case grammar.Nothing:
		return "no effect"
	case grammar.Run:
		return p.run(action.Call)
	case grammar.Set:
		return p.assignment(action.Target, action.Value)
	case grammar.Increase:
		return "add " + p.amount(action.Value) + " to " + p.amount(action.Target)
	case grammar.Decrease:
		return "take " + p.amount(action.Value) + " from " + p.amount(action.Target)
	case grammar.ScoreHit:
		if action.On != nil {
			return "a hit on the " + p.amount(action.On)
		}
		return "a hit"
	case grammar.Allocate:
		return "allocate the hits by the " + narrate.Words(action.Order.Text)
	case grammar.Place:
		text := "place the " + p.amount(action.Team) + " by " + narrate.Words(action.Placement.Text)
		if action.Then != nil {
			text += ", then " + p.action(action.Then)
		}
		if action.Else != nil {
			text += "; with no room, " + p.action(action.Else)
		}
		return text
	default:
		panic("prose: unknown act " + action.Act)
	}
}

func (p *phraser) assignment(target, value *grammar.Expr) string {
	switch {
	case value.Shape != grammar.FlagExpr:
		return p.amount(target) + " becomes " + p.amount(value)
	case value.Number == 0:
		return strings.TrimSpace(p.subject(target.Owner) + " no longer " + narrate.Words(target.Text))
	}
	return strings.TrimSpace(p.subject(target.Owner) + " now " + narrate.Words(target.Text))
}

// run words the call of a table or a sequence, which has a passage of its own to say the rest.
func (p *phraser) run(call *grammar.Expr) string {
	return withDetails(narrate.Words(call.Text), p.details(call))
}
