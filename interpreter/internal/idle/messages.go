package idle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/usage"
)

func idle(at grammar.Span, why string, args ...any) grammar.Diagnostic {
	return grammar.Warningf(at, "idle-setting", why+", so this has no effect", args...)
}

func mistaken(s *setting, play *program.Block, wanted *program.Attribute) grammar.Diagnostic {
	return idle(s.at, "`%s` does not read the `%s` of a %s", play.Name, s.attribute.Name, s.attribute.Owner).
		WithHint("It reads the `%s` of a %s.", wanted.Name, wanted.Owner)
}

func wrongSide(s *setting, play *program.Block) grammar.Diagnostic {
	other := "attackers"
	if s.on == usage.Attacking {
		other = "defenders"
	}
	return idle(s.at, "`%s` reads `%s` only of the %s", play.Name, s.attribute.Name, other).WithHint("Give it to the %s, or leave it out.", other)
}

func wrongPlay(s *setting, play *program.Block, readers []*program.Block) grammar.Diagnostic {
	names := make([]string, len(readers))
	for i, reader := range readers {
		names[i] = reader.Name
	}
	return idle(s.at, "`%s` never reads `%s`", play.Name, s.attribute.Name).WithHint("It counts in these plays: %s.", strings.Join(names, ", "))
}

func unread(s *setting) grammar.Diagnostic {
	warning := idle(s.at, "no play of these rules reads `%s`", s.attribute.Name)
	if s.attribute.State {
		return warning.WithHint("It only records what happens during a play.")
	}
	return warning
}

// unreached points to the rule that came nearest to reading a setting, and gives its condition.
func (f Fight) unreached(s *setting, acted []bool) grammar.Diagnostic {
	warning := idle(s.at, "in this fight no rule gets as far as reading this `%s`", s.attribute.Name)
	sites := slices.DeleteFunc(slices.Clone(f.Usage.Of(f.Play).Sites[s.attribute]), func(at usage.Site) bool { return at.On&s.on == 0 })
	if len(sites) == 0 {
		return warning
	}
	nearness := func(at usage.Site) program.Value {
		ran := slices.ContainsFunc(at.Line.Block.Lines, func(line *program.Line) bool { return acted[line.ID] })
		return 2*program.FlagOf(ran) + program.FlagOf(len(guardsOf(at)) > 0)
	}
	nearest := slices.MaxFunc(sites, func(a, b usage.Site) int { return cmp.Compare(nearness(a), nearness(b)) })
	warning = warning.WithNote(nearest.Expr.Span, "it would be read here")
	if guards := guardsOf(nearest); len(guards) > 0 {
		return warning.WithHint("`%s` reads it only when %s.", nearest.Line.Rule(), strings.Join(guards, " and "))
	}
	return warning.WithHint("`%s` reads it, but no play comes to that line for this %s.", nearest.Line.Rule(), s.attribute.Owner)
}

// guardsOf words what must hold, within its own line, before an expression is worked out.
func guardsOf(at usage.Site) (guards []string) {
	mentions := func(e *program.Expr, wanted func(*program.Expr) bool) bool {
		return slices.ContainsFunc(slices.Collect(program.All[*program.Expr](e)), wanted)
	}
	add := func(guard *program.Expr) {
		if guard != nil && !mentions(guard, func(e *program.Expr) bool { return e.Attribute == at.Expr.Attribute }) {
			guards = append(guards, "`"+grammar.Canonical(guard.Span)+"`")
		}
	}
	add(at.Line.When)
	for e := range program.All[*program.Expr](at.Line) {
		if e.Op == program.And && mentions(e.Args[1], func(e *program.Expr) bool { return e == at.Expr }) {
			add(e.Args[0])
		}
	}
	return guards
}
