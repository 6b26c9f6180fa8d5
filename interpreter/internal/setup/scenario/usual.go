package scenario

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// DirectsPlayers reports whether the scenario has a key that says how its players choose, or what for.
func (d *Document) DirectsPlayers() bool {
	return slices.ContainsFunc([]string{tacticsKey, "goal", "choices", "allocations", "dice"}, d.fields.has)
}

// WithUsualTactics returns a copy in which both sides play as usual.
func (d *Document) WithUsualTactics() *Document {
	usual, _ := d.Set(tacticsKey + "=usual") // which any scenario takes
	return usual
}

// JSON needs no space after a colon.
var tightValue = regexp.MustCompile(`^:\S`)

// AddingUsualTactics gives the patch that writes `tactics: usual` ahead of the scenario's `expect`,
// or else of its attackers, in the style of that key.
func (d *Document) AddingUsualTactics() grammar.Patch {
	expect, _ := d.fields.get("expect")
	side, _ := d.fields.get(attackers)
	key := cmp.Or(expect.Span, side.Span, d.fields[0].Span)
	text := key.Source.Text

	quote := ""
	if strings.ContainsAny(text[key.Start:key.Start+1], `"'`) {
		quote = text[key.Start : key.Start+1]
	}
	space := " "
	if quote != "" && tightValue.MatchString(text[key.End:]) {
		space = ""
	}
	added := quote + tacticsKey + quote + ":" + space + quote + "usual" + quote

	row := startOfRow(text, key.Start)
	indent := text[row:key.Start]
	if strings.TrimSpace(indent) != "" {
		return key.Before(added + "," + space)
	}
	if strings.HasPrefix(d.Span.Text(), "{") {
		added += ","
	}
	// The comments above a key are about it, but those above the first are about the whole scenario.
	for row > d.Span.Start && strings.HasPrefix(text[startOfRow(text, row-1):], indent+"#") {
		row = startOfRow(text, row-1)
	}
	return grammar.Patch{Span: grammar.Span{Source: key.Source, Start: row, End: row}, Text: indent + added + "\n"}
}

func startOfRow(text string, offset int) int { return strings.LastIndex(text[:offset], "\n") + 1 }
