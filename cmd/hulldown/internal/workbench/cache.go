package workbench

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

const mostCached = 6

// A ruleset is loaded rules, with what has been worked out from them.
type ruleset struct {
	*interpreter.Ruleset
	names    string // what was asked for
	sources  []file // the files that were read for it, but for the built-in ones
	book     func() *rulebook
	findings atomic.Pointer[grammar.Diagnostics]
}

// check gives what `check` finds in the rules, or nothing if nobody waits for it any more.
func (r *ruleset) check(ctx context.Context) grammar.Diagnostics {
	if known := r.findings.Load(); known != nil {
		return *known
	}
	found, err := r.Check(ctx)
	if err == nil {
		r.findings.Store(&found)
	}
	return found
}

// A rulesetCache spares most requests the loading and checking of rules, which few keystrokes change.
// It reads a ruleset's files again before each use, so it is never out of date.
type rulesetCache struct {
	guard  sync.Mutex
	recent []*ruleset // the last to be used comes first
}

type fileReader func(name string) ([]byte, error)

func (c *rulesetCache) load(
	read fileReader, scenarioPath string, s *interpreter.Scenario, with ...string,
) (*ruleset, error) {
	names := fmt.Sprintf("%q %q %q", filepath.Dir(scenarioPath), s.Rules(), with)
	hasChanged := func(source file) bool {
		data, err := read(source.Path)
		return err != nil || string(data) != source.Text
	}
	for _, r := range c.all() {
		if r.names == names && !slices.ContainsFunc(r.sources, hasChanged) {
			return c.keep(r), nil
		}
	}
	r := &ruleset{names: names}
	noting := interpreter.Loader{ReadFile: func(name string) ([]byte, error) {
		data, err := read(name)
		r.sources = append(r.sources, file{name, string(data)})
		return data, err
	}}
	loaded, err := noting.LoadFor(s, with...)
	if err != nil {
		return nil, err
	}
	r.Ruleset = loaded
	r.book = sync.OnceValue(func() *rulebook { return rulebookOf(loaded) })
	return c.keep(r), nil
}

func (c *rulesetCache) all() []*ruleset {
	c.guard.Lock()
	defer c.guard.Unlock()
	return slices.Clone(c.recent)
}

func (c *rulesetCache) keep(r *ruleset) *ruleset {
	c.guard.Lock()
	defer c.guard.Unlock()
	others := slices.DeleteFunc(c.recent, func(other *ruleset) bool { return other == r })
	c.recent = slices.Insert(others[:min(len(others), mostCached-1)], 0, r)
	return r
}

// A fightCache holds the latest fight to be refereed, since a fight keeps the best play that it has worked out.
type fightCache struct{ latest atomic.Pointer[cachedFight] }

type cachedFight struct {
	fightKey
	fight *interpreter.Fight
}

// A fightKey is all that a fight is made from. Rules with the same text are the same ruleset while they are cached.
type fightKey struct {
	scenario      file
	index         int
	before, after *ruleset
}

func (c *fightCache) setUp(ctx context.Context, b *bench) (*interpreter.Fight, error) {
	key := fightKey{b.work.Scenario, b.work.Index, b.before, b.after}
	if known := c.latest.Load(); known != nil && known.fightKey == key && b.err == nil {
		return known.fight, nil
	}
	fight, err := b.setUp(ctx)
	if err == nil {
		c.latest.Store(&cachedFight{key, fight})
	}
	return fight, err
}
