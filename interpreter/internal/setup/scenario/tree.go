package scenario

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A node is a YAML value with its aliases and merges resolved, and its scalars still as typed. It never changes.
type node struct {
	shape  shape
	span   grammar.Span
	text   string
	items  []*node
	fields fields
}

type shape uint8

const (
	nothing shape = iota
	scalar
	list
	mapping
)

// blank reports whether a node is nothing, or a list or a mapping of nothing.
func (n *node) blank() bool { return n.shape != scalar && len(n.items)+len(n.fields) == 0 }

// A field is one key of a mapping, with its value.
type field struct {
	grammar.Name        // the key as typed
	key          string // the key folded
	value        *node
	// For a part of what was typed in a notation: that key, and the same again if it only implied this part.
	typedAs, under string
}

type fields []field

func (all fields) get(key string) (field, bool) {
	for _, f := range all {
		if f.key == key {
			return f, true
		}
	}
	return field{}, false
}

func (all fields) has(key string) bool {
	_, given := all.get(key)
	return given
}

func (all fields) without(keys ...string) fields {
	return slices.DeleteFunc(slices.Clone(all), func(f field) bool { return slices.Contains(keys, f.key) })
}

// with returns a copy in which a field takes the place of any with the same key.
func (all fields) with(changed field) fields {
	return append(all.without(changed.key), changed)
}

// find gives the index of the name that was typed exactly, or else of the only one that folds alike, or else -1.
func find(names []string, typed string) int {
	if exact := slices.Index(names, typed); exact >= 0 {
		return exact
	}
	key := program.Fold(typed)
	alike := func(name string) bool { return program.Fold(name) == key }
	first := slices.IndexFunc(names, alike)
	if slices.ContainsFunc(names[first+1:], alike) {
		return -1
	}
	return first
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}

// is reports whether a node has a shape, and says what was wanted if it has not.
func (r *report) is(n *node, s shape, wanted string) bool {
	switch n.shape {
	case s:
		return true
	case nothing:
		r.fail(noValue, n.span, wanted)
	case scalar:
		r.fail(wrongShape, n.span, wanted, "`"+n.text+"`")
	case list:
		r.fail(wrongShape, n.span, wanted, "a list")
	case mapping:
		r.fail(wrongShape, n.span, wanted, "keys with values")
	}
	return false
}

// itemsOf reads a list that may be left blank.
func (r *report) itemsOf(n *node, wanted string) []*node {
	if n.shape != nothing {
		r.is(n, list, wanted)
	}
	return n.items
}

// fieldsOf reads a mapping that may be left blank.
func (r *report) fieldsOf(n *node, wanted string) fields {
	if n.shape != nothing {
		r.is(n, mapping, wanted)
	}
	return n.fields
}

func (r *report) onlyKeys(given fields, keys []string, owner string) {
	for _, f := range given {
		if !slices.Contains(keys, f.key) {
			r.suggest(unknownKey.at(f.Span, f.Text, owner), f.key, keys)
		}
	}
}

func (r *report) name(n *node) (grammar.Name, bool) {
	if !r.is(n, scalar, "a name") {
		return grammar.Name{}, false
	}
	if n.text == "" || strings.ContainsFunc(n.text, unicode.IsControl) {
		r.fail(badName, n.span)
		return grammar.Name{}, false
	}
	return grammar.Name{Text: n.text, Span: n.span}, true
}

// names reads one name, or a list of them.
func (r *report) names(n *node) []grammar.Name {
	var names []grammar.Name
	for _, item := range itemsIn(n) {
		if name, ok := r.name(item); ok {
			names = append(names, name)
		}
	}
	return names
}

// pair reads a list of two. A longer one is most often a decimal comma, which YAML takes for a separator.
func (r *report) pair(n *node, wanted string) (first, second *node, ok bool) {
	if !r.is(n, list, wanted) {
		return nil, nil, false
	}
	if len(n.items) == 2 {
		return n.items[0], n.items[1], true
	}
	for i := 1; i < len(n.items); i++ {
		if number, split := splitByComma(n.items[i-1].span, n.items[i].span); split {
			r.fail(decimalComma, number, number.Text())
			return nil, nil, false
		}
	}
	r.fail(notPair, n.span, wanted, len(n.items))
	return nil, nil, false
}

// splitByComma joins two stretches of text that have only a comma between their digits.
func splitByComma(before, after grammar.Span) (grammar.Span, bool) {
	if before.End+1 != after.Start || before.Start == before.End || after.Start == after.End {
		return grammar.Span{}, false
	}
	joined := grammar.Span{Source: before.Source, Start: before.Start, End: after.End}
	return joined, commaInNumber.MatchString(before.Source.Text[before.End-1 : after.Start+1])
}
