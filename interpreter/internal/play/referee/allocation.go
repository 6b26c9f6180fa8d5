package referee

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/judge"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// readAllocation gives a legal allocation in the names that say most plainly who scored.
func readAllocation(q *narrate.Question, text string) (allocation scenario.Allocation, err error) {
	keyed := slices.Index(Keys(q), strings.ToLower(text))
	switch {
	case program.Fold(text) == scenario.Usual:
		return q.Options[0].Allocation, nil
	case keyed >= 0:
		return q.Options[keyed].Allocation, nil
	case strings.HasPrefix(text, "{"):
		allocation, err = readAsInScenario(text)
	case strings.Contains(text, ":"):
		allocation = readByTeam(q.Pool, text)
	default:
		allocation, err = readByHit(q.Pool, text)
	}
	if err != nil {
		return allocation, err
	}
	var deal judge.Deal
	if fault := machine.Catch(func() { deal, err = q.Pool.Judge(allocation) }); fault != nil || err != nil {
		return allocation, cmp.Or(fault, err)
	}
	return q.Pool.Write(deal), nil
}

func readAsInScenario(text string) (scenario.Allocation, error) {
	answers, found := scenario.ParseAnswers("answer", []byte("allocations: "+text))
	if found.Err() != nil {
		return scenario.Allocation{}, slip("%s", found[0].Message)
	}
	allocation := answers.Allocations[0]
	allocation.Span = grammar.Span{}
	for i := range allocation.Teams {
		struck := &allocation.Teams[i]
		struck.Team.Span = grammar.Span{}
		for j := range struck.By {
			struck.By[j].Span = grammar.Span{}
		}
	}
	return allocation, nil
}

var commaBeforeTeam = regexp.MustCompile(`,([^,;:]*:)`)

func readByTeam(pool *judge.Pool, text string) (allocation scenario.Allocation) {
	for part := range strings.SplitSeq(commaBeforeTeam.ReplaceAllString(text, ";$1"), ";") {
		team, scorers, _ := strings.Cut(part, ":")
		team = strings.TrimSpace(team)
		if team == "" {
			continue
		}
		struck := scenario.Struck{Team: teamTyped(pool, team)}
		for _, by := range namesIn(strings.Trim(scorers, " []"), pool.IsScorer) {
			struck.By = append(struck.By, grammar.Name{Text: by})
		}
		allocation.Teams = append(allocation.Teams, struck)
	}
	return allocation
}

func readByHit(pool *judge.Pool, text string) (allocation scenario.Allocation, err error) {
	hits := pool.Landing()
	names := namesIn(text, func(name string) bool { return isTeam(pool, name) })
	if len(names) == 1 && len(hits) > 1 {
		names = wordsOfDice(text, len(pool.Targets())) // numbers run together, as dice may be
	}
	if len(names) != len(hits) {
		teams := narrate.Counted(len(names), "team", "teams")
		return allocation, slip("that is %s for %s: give one for each", teams, narrate.Counted(len(hits), "hit", "hits"))
	}
	for i, name := range names {
		by := []grammar.Name{{Text: pool.Spelling(hits[i])}}
		allocation.Teams = append(allocation.Teams, scenario.Struck{Team: teamTyped(pool, name), By: by})
	}
	return allocation, nil
}

// teamTyped reads a team's name, or its number among the targets.
func teamTyped(pool *judge.Pool, text string) grammar.Name {
	targets := pool.Targets()
	if number, err := strconv.Atoi(text); err == nil && number >= 1 && number <= len(targets) {
		text = pool.NameOf(targets[number-1])
	}
	return grammar.Name{Text: text}
}

func isTeam(pool *judge.Pool, name string) bool {
	_, err := pool.TeamNamed(grammar.Name{Text: name})
	return err == nil
}

// namesIn splits a list at its commas, and at its spaces too unless those are part of a name.
func namesIn(text string, isName func(string) bool) (names []string) {
	for item := range strings.SplitSeq(text, ",") {
		item = strings.TrimSpace(item)
		if isName(item) {
			names = append(names, item)
		} else {
			names = append(names, strings.Fields(item)...)
		}
	}
	return names
}
