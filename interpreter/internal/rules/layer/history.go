package layer

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// A file is a rule file and its place among the others.
type file struct {
	location
	syntax *grammar.File
	uses   []*file
	height int // the longest chain of `use` below it

	index   int
	view    fileSet // itself and all that it builds on
	overlay bool
	own     bool // it is no part of an edition
	// damaged says that part of it, or of a file in its view, could not be read.
	// Whatever then seems to be missing may be in that part.
	damaged bool

	askedFor bool // it was named to the loader
}

// A fileSet has a bit for each file's index. Index 0 is [origin].
type fileSet [maxFiles/64 + 1]uint64

func (s *fileSet) add(index int)      { s[index/64] |= 1 << (index % 64) }
func (s *fileSet) has(index int) bool { return s[index/64]&(1<<(index%64)) != 0 }

func (s *fileSet) addAll(other *fileSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

var (
	// origin stands as the author of a block's own lines: a file that sees the block sees them.
	origin = &file{view: fileSet{1}}
	// everyone sees every file, and so sees the flat ruleset.
	everyone = &file{view: fileSet(slices.Repeat([]uint64{^uint64(0)}, len(fileSet{})))}
)

func (f *file) sees(other *file) bool { return f.view.has(other.index) }

// An operation is what statements and edits have in common.
type operation struct {
	by     *file
	verb   grammar.Verb
	span   grammar.Span
	change *Change // shared by identical operations of unrelated files; nil for a plain declaration
}

func (d *operation) author() *file { return d.by }

// A history holds each file's last word on one matter, in the order of the files.
type history[T interface{ author() *file }] []T

func (h *history[T]) record(word T) {
	if last := len(*h) - 1; last >= 0 && (*h)[last].author() == word.author() {
		(*h)[last] = word
		return
	}
	*h = append(*h, word)
}

// heads returns the words that a file sees and that no other word it sees overrules, oldest first.
func (h history[T]) heads(viewer *file) []T {
	var heads []T
	var overruled fileSet
	for _, word := range slices.Backward(h) {
		by := word.author()
		if viewer.sees(by) && !overruled.has(by.index) {
			heads = append(heads, word)
			overruled.addAll(&by.view)
		}
		if by == viewer {
			break
		}
	}
	slices.Reverse(heads)
	return heads
}

// knows reports whether the author of some word sees all of the given files.
func (h history[T]) knows(files ...*file) bool {
	return slices.ContainsFunc(h, func(word T) bool {
		return !slices.ContainsFunc(files, func(f *file) bool { return !word.author().sees(f) })
	})
}

// find returns the first item that passes a test, or nil.
func find[T any](items []*T, passes func(*T) bool) *T {
	if i := slices.IndexFunc(items, passes); i >= 0 {
		return items[i]
	}
	return nil
}
