package prose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
)

// A phraser words the expressions of one line.
type phraser struct {
	*Writer
	block *grammar.Block
	line  *grammar.Line
}

func (w *Writer) phraser(block *grammar.Block, line *grammar.Line) *phraser {
	return &phraser{w, block, cmp.Or(line, &grammar.Line{})}
}

var (
	answers = map[string]string{"true": "yes", "false": "no"}
	signs   = map[string]string{"+": " + ", "-": " − ", "*": " × ", "%": " modulo ", "..": " to "}
	// relations gives the words for a comparison, and for its opposite.
	relations = map[string][2]string{
		"==": {"is", "is not"}, "!=": {"is not", "is"}, "in": {"is", "is not"},
		"<": {"is under", "is at least"}, ">=": {"is at least", "is under"},
		">": {"is over", "is at most"}, "<=": {"is at most", "is over"},
	}
	// members words the language's own members, where their names will not do.
	members = map[string]string{"by": "scorer", "friends": "side", "natural": "natural roll"}
	// functions words the language's own functions of one or two values.
	functions = map[string]string{
		"len": "the number of %s", "abs": "the size of %s", "distance": "distance from %s to %s",
		"bearing": "angle from %s to %s", "divide_down": "%s ÷ %s, rounded down", "divide_up": "%s ÷ %s, rounded up",
	}
	quantifiers = map[string][2]string{"any": {"any", "none"}, "none": {"none", "any"}, "all": {"all", "not all"}}
	// denials negates a name that starts with a verb.
	denials = map[string]string{"is": "is not", "has": "has no", "can": "cannot", "could": "could not", "must": "need not"}
)

// amount words an expression as a noun.
func (p *phraser) amount(e *grammar.Expr) string {
	switch {
	case e == nil:
		return ""
	case isCondition(e):
		return "whether " + p.condition(e)
	}
	switch e.Shape {
	case grammar.FlagExpr:
		return answers[e.Span.Text()]
	case grammar.TextExpr:
		return "“" + e.Text + "”"
	case grammar.NameExpr:
		return p.name(e)
	case grammar.ItemExpr:
		return "it"
	case grammar.MemberExpr:
		return p.member(e)
	case grammar.CallExpr:
		return p.call(e)
	case grammar.UnaryExpr:
		return "−" + p.operand(e.Operand)
	case grammar.BinaryExpr:
		return p.arithmetic(e)
	case grammar.ChoiceExpr:
		return fmt.Sprintf("%s if %s, or else %s", p.amount(e.True), p.condition(e.Cond), p.amount(e.False))
	case grammar.ListExpr:
		return series(p.amounts(e.Items), "or")
	case grammar.IndexExpr:
		return p.index(e)
	case grammar.PoolExpr:
		return p.operand(e.Count) + " × " + p.amount(e.Dice)
	default:
		return grammar.Canonical(e.Span)
	}
}

func (p *phraser) amounts(list []*grammar.Expr) []string {
	texts := make([]string, len(list))
	for i, e := range list {
		texts[i] = p.amount(e)
	}
	return texts
}

// operand is like amount, with brackets round anything that has an operator of its own.
func (p *phraser) operand(e *grammar.Expr) string {
	if e.Shape == grammar.BinaryExpr || e.Shape == grammar.ChoiceExpr || strings.HasPrefix(e.Text, "divide_") {
		return "(" + p.amount(e) + ")"
	}
	return p.amount(e)
}

func (p *phraser) arithmetic(e *grammar.Expr) string {
	isSum := func(e *grammar.Expr) bool { return e.Text == "+" || e.Text == "-" }
	left := p.operand(e.Left)
	right := p.operand(e.Right)
	if e.Left.Shape == grammar.BinaryExpr && (isSum(e) || e.Text == "..") {
		left = p.amount(e.Left)
	}
	if e.Right.Shape == grammar.BinaryExpr && (isSum(e) && !isSum(e.Right) || e.Text == "..") {
		right = p.amount(e.Right)
	}
	return left + signs[e.Text] + right
}

// name gives a constant with its value, since that is what a player needs.
func (p *phraser) name(e *grammar.Expr) string {
	for _, constant := range p.Program.Constants {
		if constant.Name == e.Text && !p.isPath(e) && constant.Span.Source != nil && p.block.Constant == nil {
			value := constant.Type.Format(constant.Value)
			return narrate.Words(e.Text) + " (" + cmp.Or(answers[value], value) + ")"
		}
	}
	return narrate.Words(e.Text)
}

func (p *phraser) member(e *grammar.Expr) string {
	name := cmp.Or(members[e.Text], narrate.Words(e.Text))
	switch owner := e.Owner; {
	case owner.Shape == grammar.ItemExpr:
		return "its " + name
	case p.subject(owner) == "" && e.Text != "team": // which alone might seem to be the target
		return name
	}
	return narrate.Possessive(p.amount(e.Owner)) + " " + name
}

func (p *phraser) index(e *grammar.Expr) string {
	places := map[string]string{"0": "highest", "1": "second highest", "2": "third highest", "-1": "lowest"}
	place := places[grammar.Canonical(e.Index.Span)]
	switch {
	case e.List.Shape != grammar.NameExpr:
		return fmt.Sprintf("item %s, from 0, of (%s)", p.amount(e.Index), grammar.Canonical(e.List.Span))
	case e.Index.Shape == grammar.ItemExpr:
		return "that die of " + p.amount(e.List)
	case place != "":
		return "the " + place + " die of " + p.amount(e.List)
	}
	return fmt.Sprintf("die %s, from 0, of %s", p.amount(e.Index), p.amount(e.List))
}

func (p *phraser) call(e *grammar.Expr) string {
	args := p.amounts(e.Args)
	switch format := functions[e.Text]; {
	case p.blocks[e.Text] != nil:
		subject, details := p.arguments(e)
		if subject != "" {
			return narrate.Possessive(subject) + " " + narrate.Words(e.Text)
		}
		return withDetails(narrate.Words(e.Text), details)
	case format != "" && len(args) == 1:
		return fmt.Sprintf(format, args[0])
	case format != "":
		return fmt.Sprintf(format, p.operand(e.Args[0]), p.operand(e.Args[1]))
	case e.Text == "min":
		return "the least of " + series(args, "and")
	case e.Text == "max":
		return "the greatest of " + series(args, "and")
	case e.Text == "count" && len(args) == 2:
		return fmt.Sprintf("how many of %s (%s)", args[0], p.condition(e.Args[1]))
	case e.Text == "filter":
		return fmt.Sprintf("%s (%s)", args[0], p.condition(e.Args[1]))
	case e.Text == "map":
		return args[1] + " for each of " + args[0]
	case e.Text == "sum":
		slices.Reverse(args)
		return "the total of " + strings.Join(args, " for each of ")
	}
	return withDetails(narrate.Words(e.Text), args)
}

// arguments parts those of a call into the one thing that it speaks of, if there is one, and its details.
func (p *phraser) arguments(call *grammar.Expr) (subject string, details []string) {
	if len(call.Args) == 1 && p.isThing(call.Args[0]) {
		return p.subject(call.Args[0]), nil
	}
	return "", p.details(call)
}

// details words the arguments of a call. There are none if each is just what the block itself calls it.
// Otherwise all are given, since their order may matter, but for the hit that is in hand.
func (p *phraser) details(call *grammar.Expr) []string {
	params := p.Rules.Block(call.Text).Syntax.Params
	isValue := p.blocks[call.Text].Kind == grammar.Value // an action must say whom it befalls
	isPassedOn := func(arg *grammar.Expr, param grammar.Param) bool {
		return arg.Text == param.Name.Text && (arg.Shape == grammar.NameExpr || isValue)
	}
	if slices.EqualFunc(call.Args, params[:len(call.Args)], isPassedOn) {
		return nil
	}
	return slices.DeleteFunc(p.amounts(call.Args), func(text string) bool { return text == "hit" })
}

func withDetails(name string, details []string) string {
	if len(details) == 0 {
		return name
	}
	return name + " (" + strings.Join(details, ", ") + ")"
}

// subject names a thing, unless the block or the fight as a whole is about it.
func (p *phraser) subject(e *grammar.Expr) string {
	isSole := len(p.block.Params) == 1 && len(p.line.Loops) == 0 && p.block.Params[0].Name.Text == e.Text
	if e.Shape == grammar.ItemExpr || e.Shape == grammar.NameExpr && (isSole || e.Text == "facts" || e.Text == "hit") {
		return ""
	}
	return p.amount(e)
}

// isPath reports whether an expression is a variable, or some member of one.
func (p *phraser) isPath(e *grammar.Expr) bool {
	if e.Shape == grammar.MemberExpr {
		return p.isPath(e.Owner)
	}
	isParam := func(param grammar.Param) bool { return param.Name.Text == e.Text }
	isLoop := func(loop grammar.Loop) bool { return loop.Name.Text == e.Text }
	isVariable := slices.ContainsFunc(p.block.Params, isParam) || slices.ContainsFunc(p.line.Loops, isLoop)
	return e.Shape == grammar.ItemExpr || e.Shape == grammar.NameExpr && isVariable
}

// isThing reports whether an argument stands for a team, a weapon or the like, as far as its form tells.
func (p *phraser) isThing(e *grammar.Expr) bool {
	if callee := p.blocks[e.Text]; e.Shape == grammar.CallExpr && callee != nil {
		return callee.Type.Kind.Optional()
	}
	return p.isPath(e) || e.Shape == grammar.NameExpr && (e.Text == "attackers" || e.Text == "defenders")
}

func series(items []string, word string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " " + word + " " + items[last]
	}
	return strings.Join(items, "")
}

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
