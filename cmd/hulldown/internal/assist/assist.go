// Package assist completes and explains the names in a rule file that is being typed, for the language server
// and the workbench alike. It knows no protocol and reads no file: see [Surroundings].
//
// The line being typed seldom parses, so it is read as bare tokens: see [cursor]. All that surrounds
// it comes from the real parser and the real layering, which carry on past errors. One function,
// [cursor.findCandidates], says which names could stand at a place. Completion lists them, and an explanation
// or a declaration is of the one that does stand there, so the three cannot disagree.
package assist

import (
	"fmt"
	"path/filepath"

	"github.com/hulldown/hulldown/grammar"
)

// Surroundings are the other files, as the one that is being typed sees them.
type Surroundings interface {
	// InForce gives the file's rules, with the rest of any ruleset that it is a part of.
	InForce() []*grammar.Block
	// OutlineOf gives the rules that the file would have with another text.
	OutlineOf(text string) []*grammar.Block
	// IsBuiltIn tells the source of one of those blocks from a file of the user's.
	IsBuiltIn(source *grammar.Source) bool
	// List names what is in a folder. The name of a folder ends with a slash.
	List(folder string) []string
}

// A Kind is a sort of name.
type Kind uint8

// The kinds.
const (
	Keyword  Kind = iota
	Variable      // a parameter, or the item of a loop
	Attribute
	Constant
	Enum
	EnumValue
	Card     // or the attributes or the notation of cards
	Callable // any other block
	Line
	Ruleset // one that is built in
	Folder
	File
)

// A Name is one that could stand at a place.
type Name struct {
	Text   string `json:"text"`
	Kind   Kind   `json:"-"`
	Detail string `json:"detail,omitempty"` // a few words to show beside it
	Doc    string `json:"doc,omitempty"`    // its comment
}

// An Explanation says what a name is.
type Explanation struct {
	Text   string `json:"text,omitempty"` // its declaration, as a rule file has it
	Kind   Kind   `json:"-"`
	Doc    string `json:"doc,omitempty"`
	Origin string `json:"origin,omitempty"` // a sentence that says where it is declared
}

// Triggers lists the characters after which an editor should offer names, though no letter has been typed.
func Triggers() []string { return []string{".", `"`, "/"} }

// A Caret is a place in a file where a name could stand.
type Caret struct{ c *cursor }

// At reports false where there can be no name, as in a comment. The source's name is its path.
func At(around Surroundings, source *grammar.Source, offset int) (Caret, bool) {
	c := cursorAt(around, source, offset)
	return Caret{c}, c != nil
}

// Word gives the name or the quoted text at the caret, which a completion replaces. It may be empty.
func (at Caret) Word() grammar.Span { return at.c.word }

// Complete lists the names that could stand at the caret, the likeliest first, whatever has been typed of one.
func (at Caret) Complete() []Name {
	if at.c.before.back(1).is("/") {
		return nil // a slash asks for what is in a folder, but not when it starts a comment
	}
	var names []Name
	offered := map[string]bool{}
	for _, s := range at.c.candidates() {
		if !offered[s.name] {
			offered[s.name] = true
			names = append(names, Name{Text: s.name, Kind: s.kind, Detail: s.detail, Doc: s.doc})
		}
	}
	return names
}

// Declaration finds where the word is declared, if that is in a file.
func (at Caret) Declaration() (grammar.Span, bool) {
	declared := at.c.meaning().at
	return declared, declared.Source != nil && declared.Source != engine().Source
}

// Explain reports false if there is nothing to say of the word.
func (at Caret) Explain() (Explanation, bool) {
	found := at.c.meaning()
	origin := ""
	if found.at.Source != nil {
		origin = at.c.origin(found)
	} else {
		found = at.c.keyword()
	}
	explanation := Explanation{Text: found.text, Kind: found.kind, Doc: found.doc, Origin: origin}
	return explanation, origin != "" || found.doc != ""
}

// origin says where a symbol is declared and, for a block, where other lines came from.
func (c *cursor) origin(s symbol) string {
	if s.at.Source == engine().Source {
		return "Built into the language."
	}
	text := "From " + c.describe(s.at)
	if s.block != nil {
		declared := s.block.Span
		for _, line := range s.block.Lines {
			if at := line.Span; at.Source != declared.Source || at.Start > declared.End {
				text += fmt.Sprintf("; %s from %s", line.Name.Text, c.describe(at))
			}
		}
	}
	return text + "."
}

func (c *cursor) describe(at grammar.Span) string {
	place := at.Position()
	if c.IsBuiltIn(at.Source) {
		return fmt.Sprintf("%s:%d (built in)", place.File, place.Line)
	}
	return fmt.Sprintf("%s:%d", RelativeTo(c.path(), place.File), place.Line)
}

// RelativeTo names a file as it would be named from another.
func RelativeTo(from, path string) string {
	if relative, err := filepath.Rel(filepath.Dir(from), path); err == nil {
		return filepath.ToSlash(relative)
	}
	return path
}
