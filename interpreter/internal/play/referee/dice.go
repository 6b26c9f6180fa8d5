package referee

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// Faces names the faces of a handful's dice, from the face 1 up.
func Faces(h *narrate.Handful) []string {
	faces := make([]string, h.Sides)
	for i := range faces {
		faces[i] = strconv.Itoa(i + 1)
		if h.Symbols != nil {
			faces[i] = h.Symbols.Values[h.Symbols.Faces[i]]
		}
	}
	return faces
}

func readDice(h *narrate.Handful, text string) (faces []int, err error) {
	if text == "" {
		for range h.Owners {
			faces = append(faces, 1+rand.IntN(h.Sides))
		}
		return faces, nil
	}
	names := Faces(h)
	for _, word := range wordsOfDice(text, h.Sides) {
		face, err := strconv.Atoi(word)
		if err != nil {
			face = 1 + slices.IndexFunc(names, func(name string) bool { return program.Fold(name) == program.Fold(word) })
		}
		if face < 1 || face > h.Sides {
			return nil, slip("a d%d cannot show `%s`", h.Sides, word)
		}
		faces = append(faces, face)
	}
	if len(faces) != len(h.Owners) {
		return nil, slip("that is %s, and this roll takes %d", narrate.Counted(len(faces), "die", "dice"), len(h.Owners))
	}
	return faces, nil
}

// wordsOfDice splits a run of digits too, if no face has two.
func wordsOfDice(text string, sides int) (words []string) {
	const mostOneDigit = 9
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;[]", r) }
	for _, word := range strings.FieldsFunc(text, isSeparator) {
		if strings.Trim(word, "0123456789") == "" && sides <= mostOneDigit {
			words = append(words, strings.Split(word, "")...)
		} else {
			words = append(words, word)
		}
	}
	return words
}

// handfulOf names the owners of the dice only where it matters.
func handfulOf(h *narrate.Handful, faces []int) scenario.Handful {
	if !h.MayWaste || !h.HasManyOwners() {
		return scenario.Handful{Alone: len(faces) == 1, Shares: []scenario.Share{{Faces: faces}}}
	}
	var shares []scenario.Share
	for i, face := range faces {
		own := slices.IndexFunc(shares, func(share scenario.Share) bool { return share.Name == h.Owners[i] })
		if own < 0 {
			own = len(shares)
			shares = append(shares, scenario.Share{Name: h.Owners[i]})
		}
		shares[own].Faces = append(shares[own].Faces, face)
	}
	return scenario.Handful{Shares: shares}
}
