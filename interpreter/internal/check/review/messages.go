package review

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func idle(at grammar.Span, why string, args ...any) grammar.Diagnostic {
	return grammar.Warningf(at, "idle-setting", why+", so this has no effect", args...)
}

func overridden(at grammar.Span) grammar.Diagnostic {
	const message = "`%s` has no effect, because a later setting overrides it"
	return grammar.Warningf(at, "idle-setting", message, at.Source.Text)
}

func (f *Fight) unknownName(e *program.Expr, kind program.Kind, names []string) grammar.Diagnostic {
	const message = "no %s in this fight is called `%s`, so this never matches"
	text := f.Program.Texts[e.Value]
	return grammar.Warningf(e.Span, "idle-name", message, kind, text).
		Suggesting(text, names).
		WithNote(f.Span, "while playing this scenario")
}

func ambiguousRange(at grammar.Span, entry string) grammar.Diagnostic {
	const message = "this is how far `%s` is from the enemy, and its weapons are given no range"
	return grammar.Warningf(at, "ambiguous-range", message, entry).
		WithHint("A weapon's range goes with its other ratings, as in `weapons: [{name: NAME, range: 24in}]`.")
}

func noLoss(at grammar.Span) grammar.Diagnostic {
	const message = "teams have points, but the rules do not say what a loss is, so no points are counted"
	return grammar.Warningf(at, "no-loss", message).
		WithHint("Declare it, as in `loss(team) { standard: team.status == destroyed }`. " +
			"`hulldown upgrade` adds that to older rules.")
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
	return idle(s.at, "`%s` reads `%s` only of the %s", play.Name, s.attribute.Name, other).
		WithHint("Give it to the %s, or leave it out.", other)
}

func wrongPlay(s *setting, play *program.Block, readers []*program.Block) grammar.Diagnostic {
	names := make([]string, len(readers))
	for i, reader := range readers {
		names[i] = reader.Name
	}
	return idle(s.at, "`%s` never reads `%s`", play.Name, s.attribute.Name).
		WithHint("It counts in these plays: %s.", strings.Join(names, ", "))
}

func unread(s *setting) grammar.Diagnostic {
	warning := idle(s.at, "no play of these rules reads `%s`", s.attribute.Name)
	if s.attribute.IsReported() {
		return warning.WithHint("It only records what happens during a play.")
	}
	return warning
}

func (f *Fight) unreached(s *setting, seen *usage.Footprint) grammar.Diagnostic {
	warning := idle(s.at, "in this fight no rule gets as far as reading this `%s`", s.attribute.Name)
	above := f.ratingsAbove(s, seen)
	if len(above) > 0 {
		var names []string
		for _, r := range above {
			names = append(names, r.Attribute.Name)
			warning = warning.WithNote(r.Given(f.Board).Span, "`%s` is given here", r.Attribute.Name)
		}
		const hint = "It is outranked by what the %s is given for %s. Change that instead."
		return warning.WithHint(hint, s.attribute.Owner, quoted(names))
	}
	stop := f.barrierBefore(s, seen)
	if stop == nil {
		derived := f.derivedFrom(s.attribute)
		if len(derived) == 0 {
			return warning
		}
		const hint = "On this side it counts only towards the default of %s, and this fight does not need it for that."
		return warning.WithHint(hint, quoted(namesOf(derived)))
	}
	warning = warning.WithNote(stop.read.Span, "it would be read here")
	winners := seen.Outranking(stop.Line)
	if len(winners) > 0 {
		return outranked(warning, stop.Line, winners)
	}
	guards := stop.guards()
	if len(guards) > 0 {
		return warning.WithHint("`%s` comes to it only when %s.", stop.Line.Rule(), strings.Join(guards, " and "))
	}
	const hint = "`%s` would come to it, but no play reaches that line for this %s."
	return warning.WithHint(hint, stop.Line.Rule(), s.attribute.Owner)
}

func outranked(warning grammar.Diagnostic, line *program.Line, above []*program.Line) grammar.Diagnostic {
	var names []string
	for _, rival := range above {
		names = append(names, rival.Rule())
		warning = warning.WithNote(rival.Span, "`%s` matches first", rival.Name)
	}
	return warning.WithHint("`%s` is outranked by %s.", line.Rule(), quoted(names))
}

func namesOf(attributes []*program.Attribute) []string {
	names := make([]string, len(attributes))
	for i, attribute := range attributes {
		names[i] = attribute.Name
	}
	return names
}

func quoted(names []string) string { return "`" + strings.Join(names, "` and `") + "`" }

// idleRule stands at a house rule's first edit, and explains the most telling one.
func (f *Fight) idleRule(rule *houseRule, e edit, seen *usage.Footprint) grammar.Diagnostic {
	const message = "no line of this house rule acts in this fight, so its edits have no effect"
	warning := grammar.Warningf(rule.edits[0].Span, "idle-rule", message)
	switch {
	case f.isStray(e):
		const hint = "`%s` is new, and no rule uses it. To change a block, `amend` or `replace` it."
		warning = warning.WithHint(hint, e.Block)
	case e.kind == grammar.Goals && !seen.Ran(e.block):
		warning = warning.WithHint("`%s` is for another play than `%s`.", e.Block, f.Play.Name)
	case e.kind == grammar.Goals:
		warning = warning.WithHint("To play for `%s`, give the scenario `goal: %[1]s`.", e.Line)
	case e.block != nil && !seen.Ran(e.block):
		warning = warning.WithHint("This `%s` never comes to `%s`.", f.Play.Name, e.Block)
	case e.line == nil:
		warning = warning.WithHint("Nothing in this `%s` reads %s.", f.Play.Name, e.subject())
	case len(seen.Outranking(e.line)) > 0:
		warning = outranked(warning, e.line, seen.Outranking(e.line))
	case e.kind == grammar.Order:
		warning = warning.WithHint("`%s` never has anything to decide.", e.line.Rule())
	case e.line.When != nil:
		condition := grammar.Canonical(e.line.When.Span)
		warning = warning.WithHint("`%s` acts only when `%s`.", e.line.Rule(), condition)
	default:
		warning = warning.WithHint("This `%s` never comes to `%s`.", f.Play.Name, e.line.Rule())
	}
	return warning.WithNote(f.Span, "while playing this scenario")
}

func (e edit) subject() string {
	switch {
	case e.Line == "":
		return "`" + e.Block + "`"
	case e.kind == grammar.Attributes:
		return "the default of `" + e.Line + "`"
	}
	return "`" + e.Block + "." + e.Line + "`"
}

// unseen rewords a warning for a simulation, which knows only of its own trials.
func unseen(d grammar.Diagnostic) grammar.Diagnostic {
	d.Severity = grammar.Remark
	d.Message = "no trial read this setting, so it has no effect on these figures"
	if d.Code == "idle-rule" {
		d.Message = "no line of this house rule acted in any trial, so its edits do not change these figures"
	}
	return d
}
