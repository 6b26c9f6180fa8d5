// Package upgrade changes files that an earlier release read, so that this one reads them and plays them as that did.
// It is the only code that knows of earlier releases.
//
// Files do not say which release they were written for, and need not. Whatever is out of date in one shows when
// it is loaded, mostly as an error. So an upgrade is a loop: load the games, find the first thing that has a mend,
// make it, and load again. It ends when there is none, which is why a second upgrade changes nothing.
//
// Each mend keeps what the user's files meant. A name that the built-in rules have since taken is given up,
// something that their newer lines need is given back, and an edit that an edition now makes too goes on top.
//
// Some files lean on built-in rules that are no longer there, and no mend is right for them. As a last resort
// they are pinned: the rules of the release that read them are written out beside them, and they build on those.
//
// Players used to take every usual answer, and now play their best. A scenario that this breaks gets `tactics: usual`.
//
// Files that use one another form a group, which is upgraded whole or not at all.
package upgrade

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A Result is what an upgrade comes to.
type Result struct {
	Files  []File
	Faults []Fault // the errors that are left
}

// A File is one that the upgrade changes or makes.
type File struct {
	Path          string
	Before, After []byte // Before is nil for a new file
	Steps         []string
}

// A Fault is some errors, and the rules under which they were found, if any could be read.
type Fault struct {
	Rules  *layer.Ruleset
	Errors error
}

// Files upgrades the files of a folder, with whichever of some others use them or share rule files with them.
// Its only error is the context's.
func Files(ctx context.Context, f *folder.Folder, others []string, test Tester) (Result, error) {
	named := f.Paths
	done := upgradeGroups(ctx, f, named)
	if len(done.changed()) > 0 && len(others) > 0 {
		done = upgradeGroups(ctx, f.Fork(slices.Concat(named, others)), named)
	}
	for _, group := range done.groups {
		done.keepUsualTactics(ctx, group, test)
	}
	return Result{done.changed(), done.faults}, ctx.Err()
}

// A draft is a folder with the changes that have been decided on.
type draft struct {
	*folder.Folder
	groups [][]string          // the paths of each group that loads
	steps  map[string][]string // by the key of each file
	faults []Fault
}

func upgradeGroups(ctx context.Context, f *folder.Folder, named []string) *draft {
	d := &draft{Folder: f.Fork(f.Paths), steps: map[string][]string{}}
	for _, group := range groupsOf(d.Folder, named) {
		best := bestAttempt(ctx, d.Folder, group)
		d.faults = append(d.faults, best.faults...)
		if !best.loads {
			continue
		}
		d.Folder = best.Fork(f.Paths)
		d.groups = append(d.groups, group)
		for key, own := range best.steps {
			d.steps[key] = append(d.steps[key], own...)
		}
	}
	for _, path := range named {
		if err := d.File(path).Err; err != nil && !layer.IsFileName(path) {
			d.faults = append(d.faults, Fault{Errors: err})
		}
	}
	return d
}

func (d *draft) changed() (files []File) {
	for _, file := range usersFirst(d.Folder) {
		steps := d.steps[d.Key(file.Path)]
		if steps != nil && file.IsChanged() {
			files = append(files, File{file.Path, file.Saved, grammar.Encode(laidOut(file), file.Saved), steps})
		}
	}
	return files
}

// usersFirst lists each file before those that it uses. If they are written in that order, a name that is taken
// stays an error until every mention of it has changed.
func usersFirst(f *folder.Folder) []*folder.File {
	files := f.Files()
	reach := map[*folder.File]int{}
	for _, file := range files {
		reach[file] = math.MaxInt // a scenario need not name its rules
		if layer.IsFileName(file.Path) {
			reach[file] = len(f.Reach(file.Path))
		}
	}
	slices.SortStableFunc(files, func(a, b *folder.File) int { return cmp.Compare(reach[b], reach[a]) })
	return files
}

// laidOut gives a file's text. If it was laid out in the standard way, it stays so.
func laidOut(file *folder.File) string {
	if file.Rules == nil {
		return file.Source.Text
	}
	saved := grammar.NewSource(file.Path, file.SavedText())
	formatted, _ := grammar.Format(saved)
	if formatted != saved.Text {
		return file.Source.Text
	}
	formatted, _ = grammar.Format(file.Source)
	return formatted
}

// groupsOf sorts a folder's files into groups, and gives those that have one of the named files.
// The scenarios that do not name their rules are in every group.
func groupsOf(f *folder.Folder, named []string) [][]string {
	var groups [][]string
	var unruled []string
	namesNoRules := func(d *scenario.Document) bool { return len(f.RefsOf(d)) == 0 }
	for _, path := range f.Paths {
		file := f.File(path)
		if slices.ContainsFunc(file.Scenarios, namesNoRules) || !layer.IsFileName(path) && file.Err != nil {
			unruled = append(unruled, path)
		}
		joined := f.Reach(path)
		groups = slices.DeleteFunc(groups, func(group []string) bool {
			if !overlap(f, group, joined) {
				return false
			}
			joined = f.Reach(slices.Concat(group, joined)...)
			return true
		})
		groups = append(groups, joined)
	}
	groups = slices.DeleteFunc(groups, func(group []string) bool { return !overlap(f, group, named) })
	for i, group := range groups {
		if slices.ContainsFunc(group, layer.IsFileName) {
			groups[i] = f.Reach(slices.Concat(group, unruled)...)
		}
	}
	return groups
}

func overlap(f *folder.Folder, some, others []string) bool {
	return slices.ContainsFunc(some, func(one string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return f.Key(one) == f.Key(other) })
	})
}

// An attempt is the upgrade of one group, either to today's rules or pinned to those of a release.
type attempt struct {
	*folder.Folder
	ctx             context.Context
	steps           map[string][]string               // by the key of each file
	covered         map[*layer.Ruleset][]grammar.Span // see [attempt.coveredLines]
	shippedIndexes  map[*layer.Ruleset]*symbols.Index // see [attempt.shipped]
	releasedIndexes map[*layer.Ruleset]*symbols.Index // see [attempt.released]
	words           map[string]bool                   // see [attempt.hasWord]
	pending         []grammar.Patch                   // see [attempt.change]
	// isOld reports whether the second release could read the group. If not, what its files say is meant for today.
	isOld       func() bool
	pinsToThird bool

	loads    bool // every ruleset that is played does, though a scenario may still have errors
	faults   []Fault
	obstacle error // that of a file which cannot be read, and so held up a rename
}

// bestAttempt pins a group only if that leaves fewer faults, and then to the latest release that will do.
func bestAttempt(ctx context.Context, f *folder.Folder, group []string) *attempt {
	pinning := func(r func() release) func() *attempt {
		return sync.OnceValue(func() *attempt {
			pinned := newAttempt(ctx, f, group)
			pinned.pin(r())
			pinned.run()
			return pinned
		})
	}
	toSecond := pinning(secondRelease)
	isOld := func() bool { return !slices.ContainsFunc(group, isCopyOfThird) && toSecond().loads }
	// The third release's rules make of the second's files what today's do, and so call for the same mends.
	toThird := func() *attempt {
		pinned := newAttempt(ctx, f, group)
		pinned.isOld = isOld
		pinned.pinsToThird = true
		pinned.pin(thirdRelease())
		pinned.run()
		return pinned
	}
	best := newAttempt(ctx, f, group)
	best.isOld = isOld
	best.run()
	for _, pinning := range []func() *attempt{toThird, toSecond, pinning(firstRelease)} {
		if len(best.faults) == 0 || best.obstacle != nil {
			break
		}
		pinned := pinning()
		if pinned.loads && (!best.loads || len(pinned.faults) < len(best.faults)) {
			best = pinned
		}
	}
	return best
}

func newAttempt(ctx context.Context, f *folder.Folder, group []string) *attempt {
	return &attempt{
		Folder:          f.Fork(group),
		ctx:             ctx,
		steps:           map[string][]string{},
		covered:         map[*layer.Ruleset][]grammar.Span{},
		shippedIndexes:  map[*layer.Ruleset]*symbols.Index{},
		releasedIndexes: map[*layer.Ruleset]*symbols.Index{},
		isOld:           func() bool { return false },
	}
}

// mostMends stops an attempt whose mends undo one another.
const mostMends = 2000

func (a *attempt) run() {
	for range mostMends {
		if a.ctx.Err() != nil || !a.mendOne() {
			break
		}
	}
	a.loads = true
	games := a.Games()
	for _, g := range games {
		if g.Program == nil {
			a.loads = a.loads && a.servesOnlyWithOthers(g, games)
			a.faults = append(a.faults, Fault{g.Flat, g.Errors})
			continue
		}
		if err := a.changedMeaning(g); err != nil {
			a.faults = append(a.faults, Fault{g.Flat, err})
		}
		for _, document := range g.Scenarios {
			if len(a.RefsOf(document)) == 0 {
				continue
			}
			if err := rehearse(a.ctx, g.Program, document); err != nil {
				a.faults = append(a.faults, Fault{g.Flat, err})
			}
		}
	}
	if a.obstacle != nil {
		a.faults = append(a.faults, Fault{Errors: a.obstacle})
	}
}

// servesOnlyWithOthers reports whether no scenario is played by some rules alone, while all their files are in a game
// that loads. A house rule may lean on an edition that only its scenarios name.
func (a *attempt) servesOnlyWithOthers(g *folder.Game, games []*folder.Game) bool {
	if slices.ContainsFunc(g.Scenarios, func(d *scenario.Document) bool { return len(a.RefsOf(d)) > 0 }) {
		return false
	}
	return slices.ContainsFunc(games, func(other *folder.Game) bool {
		isMissing := func(key string) bool { return !slices.Contains(other.Keys, key) }
		return other.Program != nil && !slices.ContainsFunc(g.Keys, isMissing)
	})
}

// isOwn reports whether a file that is not built in is the user's, and not a release's.
func isOwn(source *grammar.Source) bool { return !isCopy(source.Name) }

// isShipped reports whether a place in a game is in rules that came with Hulldown.
func isShipped(g *folder.Game, at grammar.Span) bool {
	return at.Source == nil || g.Flat.IsBuiltIn(at.Source) || !isOwn(at.Source)
}

// shippedFiles lists the files of a game that came with Hulldown.
func shippedFiles(g *folder.Game) []*grammar.File {
	return slices.DeleteFunc(slices.Clone(g.Flat.Files), func(file *grammar.File) bool {
		return !isShipped(g, grammar.Span{Source: file.Source})
	})
}

// shipped gives what those files declare.
func (a *attempt) shipped(g *folder.Game) *symbols.Index {
	if a.shippedIndexes[g.Flat] == nil {
		a.shippedIndexes[g.Flat] = symbols.NewIndex(shippedFiles(g))
	}
	return a.shippedIndexes[g.Flat]
}

// ownFilesSeeing lists the user's files of a game that are, or build on, both of two files.
func ownFilesSeeing(g *folder.Game, one, other *grammar.Source) []*grammar.Source {
	var found []*grammar.Source
	for _, file := range g.Flat.Files {
		seesBoth := g.Flat.Sees(file.Source, one) && g.Flat.Sees(file.Source, other)
		if seesBoth && !isShipped(g, grammar.Span{Source: file.Source}) {
			found = append(found, file.Source)
		}
	}
	return found
}

// tell records a step in a file.
func (a *attempt) tell(path, format string, args ...any) {
	key := a.Key(path)
	step := fmt.Sprintf(format, args...)
	if !slices.Contains(a.steps[key], step) {
		a.steps[key] = append(a.steps[key], step)
	}
}

// change adds patches to those that are made when the mend returns, and records the step in each of their files.
// If they touch some that are waiting already, they are dropped, to be found again in the next round.
func (a *attempt) change(patches []grammar.Patch, format string, args ...any) {
	touches := func(p grammar.Patch) bool {
		return slices.ContainsFunc(a.pending, func(other grammar.Patch) bool {
			isNear := p.Span.Start <= other.Span.End && other.Span.Start <= p.Span.End
			return isNear && a.Key(p.Span.Source.Name) == a.Key(other.Span.Source.Name)
		})
	}
	if slices.ContainsFunc(patches, touches) {
		return
	}
	for path := range a.ByFile(patches) {
		a.tell(path, format, args...)
	}
	a.pending = append(a.pending, patches...)
}
