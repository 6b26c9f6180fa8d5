package idle

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/usage"
)

func idle(at grammar.Span, why string, args ...any) grammar.Diagnostic {
	return grammar.Warningf(at, "idle-setting", why+", so this has no effect", args...)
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

func unreached(s *setting, stop *barrier) grammar.Diagnostic {
	warning := idle(s.at, "in this fight no rule gets as far as reading this `%s`", s.attribute.Name)
	if stop == nil {
		return warning
	}
	warning = warning.WithNote(stop.read.Span, "it would be read here")
	if guards := stop.guards(); len(guards) > 0 {
		return warning.WithHint("`%s` comes to it only when %s.", stop.line.Rule(), strings.Join(guards, " and "))
	}
	return warning.WithHint("`%s` would come to it, but no play reaches that line for this %s.", stop.line.Rule(), s.attribute.Owner)
}
