package workbench

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/amend"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// A rulebook is the rules in force: the vocabulary from which the form is made, and the blocks to browse.
type rulebook struct {
	Plays      []play                 `json:"plays,omitempty"`
	Attributes map[string][]attribute `json:"attributes"` // by what has them
	Profiles   []card                 `json:"profiles,omitempty"`
	Platoons   []platoon              `json:"platoons,omitempty"`
	Armies     []army                 `json:"armies,omitempty"`
	Blocks     []block                `json:"blocks"`
}

// A play comes with the attributes that it can read, which the form shows first.
type play struct {
	interpreter.Term
	Reads   interpreter.Reads `json:"reads"`
	Choices bool              `json:"choices,omitempty"` // it leaves something to a player
}

type attribute struct {
	interpreter.Attribute
	Asked bool `json:"asked,omitempty"` // the rules can tell whether it is left out
}

type platoon struct {
	card
	Members []member `json:"members"`
}

type army struct {
	card
	Points int `json:"points,omitempty"`
}

type member struct {
	Unit     string            `json:"unit"`
	Count    int               `json:"count"`
	Settings map[string]string `json:"settings"`
}

type card struct {
	interpreter.Term
	Title    string            `json:"title,omitempty"`
	Nation   string            `json:"nation,omitempty"`
	Kind     string            `json:"kind,omitempty"`
	Settings map[string]string `json:"settings"`
	Weapons  []card            `json:"weapons,omitempty"`
}

type block struct {
	interpreter.Term
	Kind   grammar.Kind `json:"kind"`
	Params string       `json:"params,omitempty"` // as they are declared, in their brackets
	Lines  []line       `json:"lines,omitempty"`
}

// A line is a line of a block, or the whole of a constant, which then has no name.
type line struct {
	interpreter.Term
	place
	Text      string `json:"text"`
	Body      string `json:"body,omitempty"`      // what follows its colon or its equals sign
	Amended   bool   `json:"amended,omitempty"`   // it was written outside its block
	Otherwise bool   `json:"otherwise,omitempty"` // so no line can follow it
	Score     bool   `json:"score,omitempty"`     // its body starts with one, such as 4+
	// Model is the body of a line like it, from which the player can write a new one.
	Model string `json:"model,omitempty"`
}

func rulebookOf(rules *interpreter.Ruleset) *rulebook {
	v := rules.Vocabulary()
	book := &rulebook{Attributes: map[string][]attribute{}}
	blocks := rules.Blocks()
	asked := askedAfter(blocks)
	declared := map[string][]interpreter.Attribute{
		"team": v.Team, "weapon": v.Weapon, "platoon": v.Platoon, "facts": v.Facts,
	}
	for owner, attributes := range declared {
		book.Attributes[owner] = result.Map(attributes, func(a interpreter.Attribute) attribute {
			return attribute{a, asked[a.Name]}
		})
	}
	for _, name := range v.Plays {
		book.Plays = append(book.Plays, play{name, rules.Reads(name.Name), hasChoices(name.Name, blocks)})
	}
	for _, roster := range v.Platoons {
		p := platoon{card: cardOf(roster.Card), Members: []member{}}
		for _, m := range roster.Members {
			p.Members = append(p.Members, member{m.Base, m.Count, cardOf(m.Card).Settings})
		}
		book.Platoons = append(book.Platoons, p)
	}
	for _, a := range v.Armies {
		book.Armies = append(book.Armies, army{cardOf(a.Card), a.Points})
	}
	for _, profile := range v.Profiles {
		team := cardOf(profile.Card)
		for _, weapon := range profile.Weapons {
			team.Weapons = append(team.Weapons, cardOf(weapon))
		}
		book.Profiles = append(book.Profiles, team)
	}
	book.Blocks = result.Map(blocks, blockOf)
	return book
}

// rulebookFor gives the rules in force, if any have loaded. A house rule that has an error still shows in
// their blocks, as far as it can be read, so that the page's buttons act on the lines that it has.
func (s *server) rulebookFor(b *bench) *rulebook {
	if b.inForce() == nil {
		return nil
	}
	book := *b.inForce().book()
	if b.after != nil || b.err == nil || b.isOtherGame {
		return &book
	}
	around := s.surroundingsOf(editing{b.work, b.opening})
	around.house = filepath.FromSlash(b.house)
	around.text = b.opening + b.work.House.Text
	// If its `use` is at fault, the outline has nothing from any other file.
	isOthers := func(other *grammar.Block) bool { return other.Span.Source.Name != around.house }
	if blocks := around.InForce(); slices.ContainsFunc(blocks, isOthers) || b.isPlayedBy && len(blocks) > 0 {
		book.Blocks = result.Map(blocks, blockOf)
	}
	return &book
}

func blockOf(b *grammar.Block) block {
	return block{interpreter.Term{Name: b.Key(), Doc: b.Doc}, b.Kind, paramsOf(b), linesOf(b)}
}

func cardOf(declared interpreter.Card) card {
	c := card{Term: declared.Term, Title: declared.Title, Nation: declared.Nation, Kind: declared.Kind}
	c.Settings = map[string]string{}
	for _, setting := range declared.Settings {
		c.Settings[setting.Attribute] = setting.Value
	}
	return c
}

func paramsOf(b *grammar.Block) string {
	if len(b.Params) == 0 {
		return ""
	}
	return "(" + strings.Join(result.Map(b.Params, grammar.Param.String), ", ") + ")"
}

func linesOf(b *grammar.Block) []line {
	if b.Constant != nil {
		body := b.Constant.Span.Text()
		return []line{{place: placeOf(b.Span), Text: b.Key() + " = " + body, Body: body}}
	}
	lines := make([]line, len(b.Lines))
	for i, l := range b.Lines {
		lines[i] = line{
			Term:      interpreter.Term{Name: l.Name.Text, Doc: l.Doc},
			place:     placeOf(l.Span),
			Text:      l.Name.Text,
			Body:      l.Body.Text(),
			Amended:   !b.Span.Contains(l.Span),
			Otherwise: l.Otherwise,
			Score:     startsWithScore(l),
			Model:     modelOf(b, l),
		}
		if lines[i].Body != "" {
			lines[i].Text += ": " + lines[i].Body
		}
	}
	return lines
}

func startsWithScore(l *grammar.Line) bool {
	found := false
	grammar.Walk(l, func(node grammar.Node) bool {
		if e, ok := node.(*grammar.Expr); ok && e.Shape == grammar.ScoreExpr && e.Span.Start == l.Body.Start {
			found = true
		}
		return !found
	})
	return found
}

// modelOf gives a line's body. Where a copy above the line would always be chosen in its place,
// the copy has a condition to fill in.
func modelOf(b *grammar.Block, l *grammar.Line) string {
	const condition = "when " + amend.Condition
	body := l.Body.Text()
	switch {
	case l.When != nil:
		text := l.Body.Source.Text
		return text[l.Body.Start:l.When.Span.Start] + amend.Condition + text[l.When.Span.End:l.Body.End]
	case l.Otherwise:
		return strings.Replace(body, "otherwise", condition, 1)
	case b.Kind.Like() == grammar.Value:
		return body + " " + condition
	default:
		return body
	}
}
