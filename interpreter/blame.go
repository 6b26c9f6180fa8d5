package interpreter

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

// blame moves each finding that stands in a built-in file to the line of the user's that is most likely behind it.
// Nobody can edit the built-in rules, nor can an editor or a CI service mark them.
// A finding that no edit seems to have caused goes to the fallback, or if that is nowhere, to the user's last edit
// or `use`.
func blame(flat *layer.Ruleset, found grammar.Diagnostics, fallback grammar.Span) grammar.Diagnostics {
	found = slices.Clone(found)
	for i, d := range found {
		if !flat.IsBuiltIn(d.Span.Source) {
			continue
		}
		if cause := causeOf(flat, d, fallback); cause.Source != nil {
			notes := slices.DeleteFunc(slices.Clone(d.Notes), func(note grammar.Note) bool {
				return note.Span == cause
			})
			found[i].Span = cause
			found[i].Fix = nil // it would change the built-in file
			found[i].Notes = slices.Insert(notes, 0, grammar.Note{Span: d.Span, Message: showsHere})
		}
	}
	return found
}

const showsHere = "it shows here, in the rules that this builds on"

// blamed is [blame] for the findings in an error of a scenario's fight.
func (r *Ruleset) blamed(err error, s *Scenario) error {
	if found, placed := errors.AsType[grammar.Diagnostics](err); placed {
		return blame(r.flat, found, s.Span())
	}
	return err
}

// causeOf looks ever wider: at the places that the finding names, and then at the user's edits of
// what its message names, of what its line names, of its block, and of what its block names.
func causeOf(flat *layer.Ruleset, d grammar.Diagnostic, fallback grammar.Span) grammar.Span {
	for _, note := range d.Notes {
		if note.Span.Source != nil && !flat.IsBuiltIn(note.Span.Source) {
			return note.Span
		}
	}
	edits := slices.DeleteFunc(slices.Clone(flat.Changes), func(c *layer.Change) bool {
		return flat.IsBuiltIn(c.Span.Source)
	})
	slices.Reverse(edits) // the latest first
	around, _, _ := flat.PartsAt(d.Span)
	namedIn := func(text string) func(*layer.Change) bool {
		names := anyName.FindAllString(text, -1)
		return func(c *layer.Change) bool {
			// Other blocks can use the names of these lines.
			isInScope := flat.Has(c.Block, grammar.Attributes) || flat.Has(c.Block, grammar.Enum)
			isInScope = isInScope || c.Block == around.Block.Key()
			return slices.Contains(names, c.Block) || slices.Contains(names, c.Line) && isInScope
		}
	}
	for _, suspect := range []func(*layer.Change) bool{
		namedIn(d.Span.Text() + " " + strings.Join(quotedText.FindAllString(d.Message, -1), " ")),
		namedIn(d.Span.Source.Line(d.Span.Position().Line)),
		func(c *layer.Change) bool { return c.Block == around.Block.Key() },
		namedIn(around.Span.Text()),
	} {
		if i := slices.IndexFunc(edits, suspect); i >= 0 {
			return edits[i].Span
		}
	}
	if fallback.Source != nil {
		return fallback
	}
	for _, edit := range edits {
		if edit.Line != "" || edit.Verb != grammar.Add { // a new block changes nothing by itself
			return edit.Span
		}
	}
	if len(edits) > 0 {
		return edits[0].Span
	}
	for _, file := range slices.Backward(flat.Files) {
		if !flat.IsBuiltIn(file.Source) && len(file.Uses) > 0 {
			return file.Uses[len(file.Uses)-1].Span
		}
	}
	return grammar.Span{}
}

var (
	anyName    = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
	quotedText = regexp.MustCompile("`[^`]*`")
)
