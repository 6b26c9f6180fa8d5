package symbols

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// keyOf gives what a key on a card is: an attribute, or else a line of its owner's notation.
func (x *Index) keyOf(owner, name string) Symbol {
	attribute := Attribute(owner, name)
	joined := Symbol{Block: string(grammar.Notation) + " " + owner, Line: name}
	if !x.Declares(attribute) && x.Declares(joined) {
		return joined
	}
	return attribute
}

// ownerOf finds the first owner that has a key.
func (x *Index) ownerOf(key string) (string, bool) {
	for _, owner := range program.Owners {
		if x.Declares(x.keyOf(owner.String(), key)) {
			return owner.String(), true
		}
	}
	return "", false
}

func isOwner(name string) bool {
	return slices.ContainsFunc(program.Owners, func(owner program.Kind) bool { return owner.String() == name })
}

// isGlossary reports whether the block is a notation that lists the words of a key.
func (w *walker) isGlossary() bool {
	name, isNotation := strings.CutPrefix(w.block.Key, string(grammar.Notation)+" ")
	return isNotation && !isOwner(name)
}

// useKey notes the name of a notation, if that is a key's.
func (w *walker) useKey(name *grammar.Name) {
	if name == nil || isOwner(name.Text) {
		return
	}
	if owner, found := w.ownerOf(name.Text); found {
		w.use(w.keyOf(owner, name.Text), name.Span)
	}
}

func (w *walker) gloss(key string, line *grammar.Line) {
	owner, _ := w.ownerOf(key)
	w.expr(line.Value, w.TypeOf(Attribute(owner, key)))
	for _, field := range line.Fields {
		w.cardLine(owner, field)
	}
}
