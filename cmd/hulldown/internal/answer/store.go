package answer

import (
	"context"
	"errors"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/report"
	"github.com/hulldown/hulldown/interpreter"
)

const mostStored = 300 << 20 // bytes

var errStoreFull = errors.New("the results so far fill the 300 MB that one report may hold\n" +
	"  Ask for fewer scenarios or options at a time")

// A Store answers the fights of one report, until their results take too much memory. The zero Store is empty.
type Store struct{ bytes int }

// Odds is like the function [Odds].
func (s *Store) Odds(ctx context.Context, fight *interpreter.Fight, options interpreter.Options,
) (report.Result, error) {
	if s.bytes > mostStored {
		return report.Result{}, errStoreFull
	}
	result, err := Odds(ctx, fight, options)
	s.count(result.Odds)
	return result, err
}

// Both is like the function [Both].
func (s *Store) Both(ctx context.Context, fights [2]*interpreter.Fight, options interpreter.Options,
) ([2]report.Result, error) {
	if s.bytes > mostStored {
		return [2]report.Result{}, errStoreFull
	}
	results, err := Both(ctx, fights, options)
	s.count(results[0].Odds)
	s.count(results[1].Odds)
	return results, err
}

func (s *Store) count(odds *interpreter.Odds) {
	const outcomeBytes, chanceBytes = 300, 56
	if odds == nil {
		return
	}
	for _, outcome := range odds.Outcomes {
		s.bytes += outcomeBytes + len(outcome.Name) + chanceBytes*len(outcome.Values)
	}
	for _, team := range odds.Counted {
		s.bytes += chanceBytes + len(team.Value)
	}
	for _, combination := range odds.Joint {
		s.bytes += chanceBytes * (1 + len(combination.Values))
	}
}
