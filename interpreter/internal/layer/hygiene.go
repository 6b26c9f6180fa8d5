package layer

import (
	"slices"
	"strings"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/rulesets"
)

// The built-in rules grow, and a user's file may have taken a name first. So a name that the first release did not have
// is never in a user's way. If a user's file declares it, the built-in one steps aside: the built-in files are rewritten
// to call it something else, and are layered again. Each side then keeps its own meaning, as with the variables of a
// hygienic macro, and no later phase needs to know.
//
// The same goes for what a user's file removes, or replaces with something of another shape. Lines that the first
// release had still feel that, as they did. Lines that are newer than the user's file go on with a copy of the original.
// And where an edition has since come to edit what a user's file edits, the user's edit goes on top and does not clash.

// AsidePrefix makes the other name.
const AsidePrefix = "built_in_"

// A name is a block, or else a line or a variable of one.
type name struct {
	block, part string
	variable    bool
}

// An Aside is a built-in name that has made way for a user's.
type Aside struct {
	Name, As string
	Block    string       // the key of the block that it is a line of, if it is one
	Span     grammar.Span // what the user's file did
	Kept     bool         // that was to remove or reshape it, and not to declare it
}

var firstRelease = sync.OnceValue(func() map[string][]name {
	names := map[string][]name{}
	for row := range strings.Lines(rulesets.FirstRelease) {
		columns := strings.Split(row, ":")
		file := columns[0] + extension
		block, params, _ := strings.Cut(strings.Trim(columns[1], " )"), "(")
		names[file] = append(names[file], name{block: block})
		for param := range strings.SplitSeq(params, ",") {
			names[file] = append(names[file], name{block, param, true})
		}
		for line := range strings.FieldsSeq(columns[2]) {
			names[file] = append(names[file], name{block: block, part: line})
		}
	}
	return names
})

// hygiene is what has to be done to the built-in files for the sake of some user's files.
type hygiene struct {
	shipped  *Ruleset          // the built-in files alone
	blocks   map[string]*Block // of shipped, by key
	released map[name]bool
	recent   map[name][]name   // the names in force that are not released, by their lower case, since a scenario may use any
	words    map[string][]name // those that an expression can use on their own: constants, enum values and variables
	declared map[string]bool   // every name that the user's files declare

	renamed   map[name]string // everywhere in the built-in files
	kept      map[name]*loss  // only in their recent lines
	overruled map[name]bool   // lines of cards, for which the user's line stands instead
	asides    []Aside
}

// flattenHygienically is [flatten], with the built-in names that are in a user's way moved aside.
func flattenHygienically(files []*file, complete bool) (*Ruleset, grammar.Diagnostics) {
	ruleset, faults := flatten(files, complete)
	own := slices.IndexFunc(files, func(f *file) bool { return !f.builtIn })
	if own <= 0 {
		return ruleset, faults
	}
	h := newHygiene(files[:own])
	h.findClaims(files[own:])
	h.findLosses(ruleset)
	if h.rewrite(files[:own]) {
		ruleset, faults = flatten(files, complete)
		h.shipped, _ = flatten(files[:own], false)
	}
	if outrank(files[own:], files[:own], ruleset.disputes) {
		ruleset, faults = flatten(files, complete)
	}
	h.restore(ruleset)
	ruleset.Asides, ruleset.released = h.asides, h.released
	return ruleset, faults
}

func newHygiene(files []*file) *hygiene {
	h := &hygiene{
		blocks: map[string]*Block{}, released: map[name]bool{}, recent: map[name][]name{}, words: map[string][]name{},
		declared: map[string]bool{}, renamed: map[name]string{}, kept: map[name]*loss{}, overruled: map[name]bool{},
	}
	h.shipped, _ = flatten(files, false)
	for _, f := range files {
		for _, n := range firstRelease()[f.path] {
			h.released[n] = true
		}
	}
	for _, block := range h.shipped.Blocks {
		key, kind := block.Syntax.Key(), block.Syntax.Kind
		h.blocks[key] = block
		h.note(name{block: key}, key, kind == grammar.Let)
		for _, param := range block.Syntax.Params {
			h.note(name{key, param.Name.Text, true}, param.Name.Text, true)
		}
		for _, line := range block.Lines {
			text := line.Syntax.Name.Text
			h.note(name{block: key, part: text}, text, kind == grammar.Enum || line.Syntax.Form == grammar.Roll)
			for _, loop := range line.Syntax.Loops {
				h.note(name{key, loop.Name.Text, true}, loop.Name.Text, true)
			}
		}
	}
	// A name that a later edition removes is still in the way of a file that builds on the earlier one.
	for _, change := range h.shipped.Changes {
		if n := (name{block: change.Block, part: change.Line}); change.Verb == grammar.Remove {
			h.note(n, n.text(), false)
		}
	}
	return h
}

func (h *hygiene) note(n name, text string, isWord bool) {
	if h.released[n] || slices.Contains(h.recent[n.lower()], n) {
		return
	}
	h.recent[n.lower()] = append(h.recent[n.lower()], n)
	if isWord {
		h.words[text] = append(h.words[text], n)
	}
}

func (n name) lower() name {
	return name{strings.ToLower(n.block), strings.ToLower(n.part), n.variable}
}

func (n name) text() string {
	if n.part == "" {
		return n.block
	}
	return n.part
}

// otherName makes up a name that the user's files do not declare. A word gets the same one wherever it is.
func (h *hygiene) otherName(n name) string {
	other := AsidePrefix + n.text()
	for h.declared[other] {
		other = AsidePrefix + other
	}
	return other
}

// IsUnforeseen reports whether a place is in a built-in block or line that the user's files may be older than:
// the first release did not have it, and they edit nothing that recent in its block.
func (r *Ruleset) IsUnforeseen(at grammar.Span) bool {
	holds := func(outer grammar.Span) bool {
		return outer.Source == at.Source && outer.Start <= at.Start && at.Start < outer.End
	}
	if r.released == nil || !r.IsBuiltIn(at.Source) {
		return false
	}
	for _, block := range r.Blocks {
		n := name{block: block.Syntax.Key()}
		if line := find(block.Lines, func(l *Line) bool { return holds(l.Syntax.Span) }); line != nil {
			n.part = line.Syntax.Name.Text
		} else if !holds(block.Syntax.Span) {
			continue
		}
		return !r.released[n] && !slices.ContainsFunc(block.Changes, r.editsRecent)
	}
	return false
}

func (r *Ruleset) editsRecent(c *Change) bool {
	return !r.IsBuiltIn(c.Span.Source) && (!r.released[name{block: c.Block}] || c.Verb != grammar.Add && !r.released[name{block: c.Block, part: c.Line}])
}

// IsRecentEdit reports whether a place is a user's edit of a built-in block or line that the first release did not have.
func (r *Ruleset) IsRecentEdit(at grammar.Span) bool {
	return slices.ContainsFunc(r.Blocks, func(block *Block) bool {
		return r.IsBuiltIn(block.Syntax.Span.Source) && slices.ContainsFunc(block.Changes, func(c *Change) bool { return c.Span == at && r.editsRecent(c) })
	})
}
