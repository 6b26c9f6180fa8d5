package expect

import (
	"fmt"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

func unknownOutcome(e scenario.Expectation, names []string) grammar.Diagnostic {
	return grammar.Errorf(e.Span, "unknown-outcome", "this scenario has no outcome `%s`", e.Outcome).
		WithHint("`hulldown odds --format json` names them all.").Suggesting(e.Outcome, names)
}

func unknownRule(name grammar.Name, names []string) grammar.Diagnostic {
	return grammar.Errorf(name.Span, "unknown-rule", "these rules have no line `%s` that can act", name.Text).
		WithHint("Name a block and one of its lines, with a dot between.").Suggesting(name.Text, names)
}

func noGoal(e scenario.Expectation, play *program.Block) grammar.Diagnostic {
	return grammar.Errorf(e.Span, "unknown-goal", "`%s` has no goal", play.Name).
		WithHint("Declare one in a `goals` block, or give the teams `points`.")
}

func noMean(e scenario.Expectation, t program.Type) grammar.Diagnostic {
	return grammar.Errorf(e.ValueSpan, "no-mean", "`%s` is %s, and so has no mean", e.Outcome, t.Describe())
}

func noOrder(e scenario.Expectation, t program.Type) grammar.Diagnostic {
	const message = "`%s` is %s, and only a whole number can be at least or at most something"
	return grammar.Errorf(e.ValueSpan, "wrong-type", message, e.Outcome, t.Describe()).
		WithHint("To put a bound on a chance, write it after the value, as in {VALUE: at least 50%%}.")
}

func endlessMean(c *figureCheck, trials int) grammar.Diagnostic {
	why := "this play may never end"
	if trials > 0 {
		why = "some trials were cut short"
	}
	return grammar.Errorf(c.ValueSpan, "unmet-expect", "`%s` has no mean, because %s", c.name, why).
		WithHint("Check `endless`, and the chances of its values.")
}

func notListed(c *figureCheck, d Distribution) grammar.Diagnostic {
	listed := "none of its chances are worked out"
	if len(d.Values) > 0 {
		listed = "its chances are worked out only as far as " + d.Values[len(d.Values)-1]
	}
	return grammar.Errorf(c.ValueSpan, "unlisted-chance", "`%s` has no upper bound, and %s", c.name, listed).
		WithHint("Check its `mean`, which is exact.")
}

func (c *figureCheck) failure(odds *Odds, got result) grammar.Diagnostic {
	want := c.Want.String()
	shown := c.Want.Show(got.value, got.exact && odds.Trials == 0)
	value := c.relation.Before(c.value)
	subject := fmt.Sprintf("the chance that `%s` is %s", c.name, value)
	switch {
	case c.Goal:
		subject = "the mean of the goal"
	case c.outcomes == nil:
		subject = "the chance that the play never ends"
	case c.Mean:
		subject = fmt.Sprintf("the mean of `%s`", c.name)
	case want == "1" && len(c.outcomes) == 1 && got.value.Sign() == 0:
		d := odds.Outcomes[c.outcomes[0]]
		if len(d.Values) == 1 && !d.Partial && odds.Endless.Float == 0 {
			subject = "`" + c.name + "`"
			want = value
			shown = d.Values[0]
		}
	}
	if odds.Trials > 0 {
		shown += fmt.Sprintf(" in %d trials", odds.Trials)
	}
	return grammar.Errorf(c.ValueSpan, "unmet-expect", "%s: wanted %s, got %s", subject, want, shown)
}

func (c ruleCheck) failure(trials int) grammar.Diagnostic {
	d := grammar.Errorf(c.at, "unmet-expect", "`%s` should never act, but it does", c.line.Rule())
	if c.acts && trials > 0 {
		d = grammar.Errorf(c.at, "unmet-expect", "`%s` should act, but it did not in %d trials", c.line.Rule(), trials).
			WithHint("A rule that seldom acts needs more trials, or exact odds.")
	} else if c.acts {
		d = grammar.Errorf(c.at, "unmet-expect", "`%s` should act, but it never does", c.line.Rule())
	}
	return d.WithNote(c.line.Span, "this is the rule")
}
