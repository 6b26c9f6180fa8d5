package grammar_test

import (
	"fmt"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// A dumper writes out everything in a tree but its places, and its comments only on request.
type dumper struct {
	strings.Builder
	docs bool
}

func dump(file *grammar.File, docs bool) string {
	d := &dumper{docs: docs}
	d.WriteString("file")
	d.doc(file.Doc)
	for _, use := range file.Uses {
		fmt.Fprintf(d, "\nuse %q", use.Text)
	}
	for _, statement := range file.Statements {
		d.statement(statement)
	}
	return d.String() + "\n"
}

func (d *dumper) doc(text string) {
	d.flag(d.docs && text != "", fmt.Sprintf("doc=%q", text))
}

func (d *dumper) flag(set bool, name string) {
	if set {
		d.WriteString(" " + name)
	}
}

func (d *dumper) expr(label string, exprs ...*grammar.Expr) {
	for _, e := range exprs {
		if e != nil {
			d.WriteString(" " + label + show(e))
		}
	}
}

func (d *dumper) names(names ...*grammar.Name) {
	for _, name := range names {
		if name != nil {
			d.WriteString(" " + name.Text)
		}
	}
}

func (d *dumper) statement(statement *grammar.Statement) {
	block := statement.Block
	fmt.Fprintf(d, "\n%s <%s> %s", statement.Verb, block.Kind, block.Name.Text)
	for _, param := range block.Params {
		fmt.Fprintf(d, " %s:%s", param.Name.Text, param.Type.Text)
		d.expr("default=", param.Default)
	}
	d.expr("= ", block.Constant)
	d.doc(block.Doc)
	for _, line := range block.Lines {
		d.line("\n  ", line)
	}
	for _, edit := range statement.Edits {
		d.line("\n  "+string(edit.Verb)+" ", edit.Line)
		if edit.Anchor != nil {
			fmt.Fprintf(d, " anchor=%s after=%t", edit.Anchor.Text, edit.After)
		}
	}
}

func (d *dumper) line(prefix string, line *grammar.Line) {
	fmt.Fprintf(d, "%s%s <%s>", prefix, line.Name.Text, line.Form)
	d.flag(line.State, "state")
	d.flag(line.Local, "local")
	if line.During != nil {
		d.WriteString(" during=" + line.During.Text)
	}
	d.flag(line.Required, "required")
	d.expr("", line.Type, line.Default, line.Count, line.Value, line.Dice)
	d.expr("", line.By...)
	d.expr("by=", line.Chooser)
	d.flag(line.Usually, "usually")
	d.expr("usual=", line.Usual)
	d.expr("weighing=", line.Weighing)
	d.names(line.Base, line.Carrier)
	for _, reroll := range line.Rerolls {
		fmt.Fprintf(d, " reroll=%v", reroll.Faces)
		d.flag(reroll.Passes, "passes")
		d.flag(reroll.Failures, "failures")
		if reroll.Each != nil {
			d.WriteString(" each=" + reroll.Each.Text)
		}
		d.expr("if=", reroll.If)
	}
	if line.Explosion != nil {
		fmt.Fprintf(d, " explode=%d", line.Explosion.Face)
	}
	if line.Keep != nil {
		fmt.Fprintf(d, " keep lowest=%t", line.Keep.Lowest)
		d.expr("", line.Keep.Count)
	}
	d.actions("", line.Actions...)
	for _, loop := range line.Loops {
		d.expr("for "+loop.Name.Text+"=", loop.List)
	}
	d.expr("when=", line.When)
	d.flag(line.Otherwise, "otherwise")
	d.actions("->", line.Effects...)
	d.doc(line.Doc)
	for _, field := range line.Fields {
		d.line("\n    ", field)
	}
}

func (d *dumper) actions(label string, actions ...*grammar.Action) {
	for _, action := range actions {
		if action != nil {
			fmt.Fprintf(d, " %s{%s", label, action.Act)
			d.expr("", action.Call, action.Target, action.Value, action.Team, action.Weapon, action.On)
			d.names(action.Order, action.Placement)
			d.expr("times=", action.Times)
			d.expr("until=", action.Until)
			d.actions("then=", action.Then)
			d.actions("else=", action.Else)
			d.WriteString("}")
		}
	}
}

func show(e *grammar.Expr) string {
	head := e.Text
	switch e.Shape {
	case grammar.NumberExpr:
		return fmt.Sprint(e.Number)
	case grammar.ScoreExpr:
		return fmt.Sprint("score:", e.Number)
	case grammar.LengthExpr:
		if e.Metric != nil {
			return fmt.Sprint("in:", e.Amount, "/cm:", *e.Metric)
		}
		return fmt.Sprint(e.Text, ":", e.Amount)
	case grammar.AngleExpr:
		return fmt.Sprint("angle:", e.Amount)
	case grammar.DiceExpr:
		return fmt.Sprintf("dice:%dx%d", e.Number, e.Sides)
	case grammar.FlagExpr:
		return fmt.Sprint("flag:", e.Number)
	case grammar.TextExpr:
		return fmt.Sprintf("%q", e.Text)
	case grammar.PoolExpr:
		head = "pool"
	case grammar.NameExpr:
		return e.Text
	case grammar.MemberExpr:
		return show(e.Owner) + "." + e.Text
	case grammar.CallExpr:
		head = "call " + e.Text
	case grammar.ItemExpr:
		return "#"
	case grammar.IndexExpr:
		head = "index"
	case grammar.ChoiceExpr:
		head = "?"
	case grammar.ListExpr:
		head = "list"
	default: // an operator
	}
	for _, operand := range e.Parts() {
		head += " " + show(operand)
	}
	return "(" + head + ")"
}
