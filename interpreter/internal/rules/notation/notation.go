// Package notation spells out a rating that is typed as a card prints it, such as `armour: 7/4/1` or
// `hit_on: Careful 4+`, into a value for each attribute. Rule files, scenarios and --set all go through it.
//
// It cuts the text up and knows the rules' words. What is left, such as `7` or `4+`, it hands back to be read,
// since a rule file may have a constant there and a scenario may not.
package notation

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A Book holds the keys that may be typed in some notation.
type Book map[place]*Key

type place struct {
	owner program.Kind
	key   string // folded
}

// A Key is a name under which ratings may be typed as a card prints them.
type Key struct {
	Name     string
	own      *program.Attribute // of the same name, if there is one
	parts    []*Key             // those of its notation, if it has one
	glossary *program.Glossary  // or nil
}

// BookOf gathers the notations of a ruleset, and any that only another has, if that is not nil.
func BookOf(p, other *program.Program) Book {
	book := Book{}
	all := []*program.Program{p}
	if other != nil {
		all = append(all, other)
	}
	key := func(owner program.Kind, name string) *Key {
		at := place{owner, program.Fold(name)}
		if book[at] == nil {
			book[at] = &Key{Name: name, own: p.Attribute(owner, name)}
		}
		return book[at]
	}
	for _, rules := range all {
		for _, glossary := range rules.Glossaries {
			k := key(glossary.Owner, glossary.Key)
			k.glossary = cmp.Or(k.glossary, glossary)
		}
	}
	// A notation also goes by the name of the first of its several parts, unless another is called that.
	for _, byFirstPart := range []bool{false, true} {
		for _, rules := range all {
			for owner, notations := range rules.Notations {
				for _, notation := range notations {
					if !byFirstPart {
						book.join(key(owner, notation.Name), notation)
					} else if len(notation.Parts) > 1 {
						book.join(key(owner, notation.Parts[0].Name), notation)
					}
				}
			}
		}
	}
	return book
}

// join gives a key the parts of a notation, unless it has some.
func (b Book) join(key *Key, notation *program.Notation) {
	if key.parts != nil {
		return
	}
	for _, attribute := range notation.Parts {
		part := &Key{Name: attribute.Name, own: attribute}
		if named := b.Key(attribute.Owner, attribute.Name); named != nil {
			part.glossary = named.glossary
		}
		key.parts = append(key.parts, part)
	}
}

// Key finds a key however it is spelt. It gives nil if no notation has a say in it.
func (b Book) Key(owner program.Kind, typed string) *Key { return b[place{owner, program.Fold(typed)}] }

// Form says how the key's parts are typed, as in "front/side/top".
func (k *Key) Form() string {
	var names []string
	for _, part := range k.parts {
		names = append(names, part.Name)
	}
	return cmp.Or(strings.Join(names, "/"), k.Name)
}

// Words lists the words that may be typed under the key, but for those among several parts.
func (k *Key) Words() []string {
	var words []string
	for _, gloss := range k.glosses() {
		words = append(words, gloss.Word)
	}
	if len(k.parts) == 1 {
		words = append(words, k.parts[0].Words()...)
	}
	return words
}

func (k *Key) glosses() []program.Gloss {
	if k.glossary == nil {
		return nil
	}
	return k.glossary.Glosses
}

// A Part is what some text gives to one attribute.
type Part struct {
	Attribute *program.Attribute
	// A word gives a Value. Otherwise Text is the stretch that is still to be read, and may turn out to be wrong.
	IsWord bool
	Value  program.Value
	Text   string
	// Under is as for a [program.Rating].
	Under string
}

// Typed is the text after a key.
type Typed struct {
	Text string
	Span grammar.Span
	// Read reads a stretch of the text as a value of a type, if it is one. It reports nothing.
	Read func(text string, t program.Type) (program.Value, bool)
}

// SpellOut gives what some text says under the key, or else why it cannot be understood.
func (k *Key) SpellOut(typed Typed) ([]Part, *grammar.Diagnostic) {
	text := typed.Text
	if k.own != nil {
		if _, suits := typed.Read(text, k.own.Type); suits {
			return []Part{{Attribute: k.own, Text: text}}, nil
		}
		if named := k.enumValue(text); named != nil {
			return named, nil
		}
	}
	pieces := strings.Split(text, "/")
	switch {
	case len(k.parts) > 1 && len(pieces) == len(k.parts):
		return k.spellPieces(typed, pieces)
	case len(k.parts) > 1 && (len(pieces) > 1 || k.own == nil && k.glossary == nil):
		return nil, new(wrongParts(typed, k))
	case len(k.parts) == 1 && k.glossOf(text) == nil:
		return k.spellSolePart(typed)
	}
	return k.spell(typed, text)
}

func (k *Key) spellPieces(typed Typed, pieces []string) (all []Part, _ *grammar.Diagnostic) {
	for i, piece := range pieces {
		parts, fault := k.parts[i].spell(typed, strings.TrimSpace(piece))
		if fault != nil {
			return nil, fault
		}
		all = append(all, parts...)
	}
	return all, nil
}

// spellSolePart is for a key such as `skill`, which has words for values and hands any score on to another attribute.
func (k *Key) spellSolePart(typed Typed) ([]Part, *grammar.Diagnostic) {
	sole := k.parts[0]
	_, suits := typed.Read(typed.Text, sole.own.Type)
	gloss := sole.glossOf(typed.Text)
	if k.own != nil && !suits && gloss == nil {
		if k.own.Type.Kind == program.Word {
			return nil, new(neitherWay(typed, k))
		}
		return k.spell(typed, typed.Text)
	}
	parts, fault := sole.spell(typed, typed.Text)
	for i := range parts {
		parts[i].Under = k.Name
	}
	if gloss != nil && fault == nil {
		parts = append(k.enumValue(gloss.Word), parts...)
	}
	return parts, fault
}

// enumValue gives the value of the key's own enum that a word names, if there is one.
func (k *Key) enumValue(word string) []Part {
	if k.own == nil || k.own.Type.Kind != program.Word {
		return nil
	}
	i := slices.IndexFunc(k.own.Type.Enum.Values, func(value string) bool { return same(value, word) })
	if i < 0 {
		return nil
	}
	return []Part{{Attribute: k.own, IsWord: true, Value: program.Value(i)}}
}

// spell reads text that has no parts: a value, a word, or both.
func (k *Key) spell(typed Typed, text string) ([]Part, *grammar.Diagnostic) {
	attribute := k.own
	if attribute == nil && k.glossary != nil {
		attribute = k.glossary.Attribute
	}
	word, number := split(text)
	gloss := k.glossOf(text)
	suits := false
	if attribute != nil {
		_, suits = typed.Read(text, attribute.Type)
	}
	switch {
	case suits, gloss == nil && attribute != nil && (k.glossary == nil || word == ""):
		return []Part{{Attribute: attribute, Text: text}}, nil
	case gloss == nil:
		return nil, new(unknownWord(typed, k, attribute, cmp.Or(word, text)))
	case same(gloss.Word, text):
		number = ""
	}
	if gloss.Ratings != nil {
		return k.implied(typed, gloss, number)
	}
	if number != "" {
		if value, read := typed.Read(number, attribute.Type); !read || value != gloss.Value {
			return nil, new(disagreement(typed, word, attribute.Type.Format(gloss.Value), number))
		}
	}
	return []Part{{Attribute: attribute, IsWord: true, Value: gloss.Value}}, nil
}

func (k *Key) implied(typed Typed, gloss *program.Gloss, number string) (parts []Part, _ *grammar.Diagnostic) {
	if number != "" {
		return nil, new(needlessNumber(typed, gloss.Word))
	}
	for _, rating := range gloss.Ratings {
		parts = append(parts, Part{Attribute: rating.Attribute, IsWord: true, Value: rating.Value, Under: k.Name})
	}
	return parts, nil
}

// glossOf finds the word that some text is, or has beside a number.
func (k *Key) glossOf(text string) *program.Gloss {
	word, _ := split(text)
	glosses := k.glosses()
	for _, wanted := range []string{text, word} {
		if i := slices.IndexFunc(glosses, func(gloss program.Gloss) bool { return same(gloss.Word, wanted) }); i >= 0 {
			return &glosses[i]
		}
	}
	return nil
}

func same(a, b string) bool { return program.Fold(a) == program.Fold(b) }

// Dash is the word that a dash stands for.
const Dash = "none"

// split takes `Careful 4+`, `Careful (4+)` or `4+ Careful` apart. Either may be empty.
func split(text string) (word, number string) {
	if text != "" && strings.TrimFunc(text, func(r rune) bool { return unicode.Is(unicode.Dash, r) }) == "" {
		return Dash, ""
	}
	trim := func(part string) string {
		return strings.TrimFunc(part, func(r rune) bool { return unicode.IsSpace(r) || r == '(' || r == ')' })
	}
	letter := strings.IndexFunc(text, unicode.IsLetter)
	digit := strings.IndexFunc(text, unicode.IsDigit)
	switch {
	case letter == 0 && digit < 0:
		return text, ""
	case letter == 0:
		return trim(text[:digit]), trim(text[digit:])
	case letter > 0 && digit == 0 && strings.Contains(text[:letter], "+"): // and so is no unit
		return trim(text[letter:]), trim(text[:letter])
	}
	return "", ""
}
