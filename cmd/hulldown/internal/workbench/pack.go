package workbench

import (
	"context"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/pack"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// A packAnswer holds what `hulldown pack` writes for the rules in force, with the fight as its standard fight.
type packAnswer struct {
	HTML     string    `json:"html,omitempty"`
	Problems []problem `json:"problems,omitempty"`
}

func (s *server) pack(ctx context.Context, w work) (packAnswer, error) {
	page, err := s.read(w).pack(ctx)
	return packAnswer{HTML: page, Problems: problemsOf(err)}, nil
}

func (b *bench) pack(ctx context.Context) (string, error) {
	if b.err != nil {
		return "", b.err
	}
	rules := b.inForce().Ruleset
	p, err := pack.New(ctx, rules)
	if err != nil {
		return "", err
	}
	var store result.Store
	answer := func(fights ...*interpreter.Fight) ([]result.Result, error) {
		return store.Ask(ctx, interpreter.Options{}, fights...)
	}
	if _, err := p.Weigh(ctx, b.scenario, rules, answer); err != nil {
		return "", err
	}
	var page strings.Builder
	err = render.Output{Writer: &page, Format: render.HTML}.WriteBooklet(p.Booklet())
	return page.String(), err
}
