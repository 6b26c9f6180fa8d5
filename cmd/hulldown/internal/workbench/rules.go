package workbench

import (
	"fmt"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// A rulebook is the rules in force: the vocabulary from which the form is made, and the blocks to browse.
type rulebook struct {
	Plays      []term                 `json:"plays,omitempty"`
	Attributes map[string][]attribute `json:"attributes"` // by what has them
	Profiles   []card                 `json:"profiles,omitempty"`
	Blocks     []block                `json:"blocks"`
}

type term struct {
	Name string `json:"name"`
	Doc  string `json:"doc,omitempty"`
}

type attribute struct {
	term
	Type     string   `json:"type"`
	Choices  []string `json:"choices,omitempty"`
	Default  string   `json:"default,omitempty"`
	Derived  bool     `json:"derived,omitempty"`
	Required bool     `json:"required,omitempty"`
}

type card struct {
	term
	Settings map[string]string `json:"settings"`
	Weapons  []card            `json:"weapons,omitempty"`
}

type block struct {
	term
	Kind  grammar.Kind `json:"kind"`
	Lines []line       `json:"lines,omitempty"`
}

// A line is a line of a block, or the whole of a constant, which then has no name.
type line struct {
	term
	place
	Text    string `json:"text"`
	Amended bool   `json:"amended,omitempty"` // it was written outside its block
	// Amendment restates it as a house rule, for the player to alter.
	Amendment string `json:"amendment"`
}

func rulebookOf(rules *interpreter.Ruleset) *rulebook {
	v := rules.Vocabulary()
	book := &rulebook{Attributes: map[string][]attribute{
		"team": attributesOf(v.Team), "weapon": attributesOf(v.Weapon), "platoon": attributesOf(v.Platoon), "facts": attributesOf(v.Facts),
	}}
	for _, play := range v.Plays {
		book.Plays = append(book.Plays, term(play))
	}
	for _, profile := range v.Profiles {
		team := cardOf(profile.Card)
		for _, weapon := range profile.Weapons {
			team.Weapons = append(team.Weapons, cardOf(weapon))
		}
		book.Profiles = append(book.Profiles, team)
	}
	for _, b := range rules.Blocks() {
		book.Blocks = append(book.Blocks, block{term{b.Key(), b.Doc}, b.Kind, linesOf(b)})
	}
	return book
}

func attributesOf(declared []interpreter.Attribute) []attribute {
	attributes := make([]attribute, len(declared))
	for i, a := range declared {
		attributes[i] = attribute{term(a.Term), a.Type, a.Choices, a.Default, a.Derived, a.Required}
	}
	return attributes
}

func cardOf(declared interpreter.Card) card {
	c := card{term: term(declared.Term), Settings: map[string]string{}}
	for _, setting := range declared.Settings {
		c.Settings[setting.Attribute] = setting.Value
	}
	return c
}

func linesOf(b *grammar.Block) []line {
	if b.Constant != nil {
		text := b.Key() + " = " + b.Constant.Span.Text()
		return []line{{place: placeOf(b.Span), Text: text, Amendment: "replace " + text + "\n"}}
	}
	lines := make([]line, len(b.Lines))
	for i, l := range b.Lines {
		text, change := l.Name.Text, fmt.Sprintf("add new_%s after %[1]s", l.Name.Text) // a value of an enum
		if body := l.Body.Text(); body != "" {
			text += ": " + body
			change = "replace " + text
		}
		lines[i] = line{
			term: term{l.Name.Text, l.Doc}, place: placeOf(l.Span), Text: text, Amended: !contains(b.Span, l.Span),
			Amendment: fmt.Sprintf("amend %s {\n  %s\n}\n", b.Key(), change),
		}
	}
	return lines
}

func contains(outer, inner grammar.Span) bool {
	return outer.Source == inner.Source && outer.Start <= inner.Start && inner.End <= outer.End
}
