package interpreter

import (
	"maps"
	"slices"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// Warnings lists what the scenario gives to no effect, where that looks like a slip.
func (f *Fight) Warnings() grammar.Diagnostics {
	var warnings grammar.Diagnostics
	for _, at := range f.board.Overridden {
		warnings = append(warnings, grammar.Warningf(at, "idle-setting", "`%s` has no effect, because a later setting overrides it", at.Source.Text))
	}
	p := f.board.Program
	// This walks the whole play, which few scenarios call for.
	reads := sync.OnceValue(func() map[*program.Attribute]sides {
		return readsOf(f.board, func(line *program.Line) bool { return line.Block != p.Require })
	})
	for _, ofTeam := range p.AttributesOf[program.Team] {
		i := slices.IndexFunc(p.AttributesOf[program.Weapon], func(a *program.Attribute) bool { return a.Name == ofTeam.Name })
		if i < 0 {
			continue
		}
		ofWeapon := p.AttributesOf[program.Weapon][i]
		if len(f.typedAt(ofTeam, eitherSide))+len(f.typedAt(ofWeapon, eitherSide)) > 0 {
			warnings = slices.Concat(warnings, f.mistakenFor(ofTeam, ofWeapon, reads()), f.mistakenFor(ofWeapon, ofTeam, reads()))
		}
	}
	return warnings.Sorted()
}

// mistakenFor warns of an attribute that the play never reads, if it does read one of the same name that nobody was given.
func (f *Fight) mistakenFor(given, wanted *program.Attribute, reads map[*program.Attribute]sides) (warnings grammar.Diagnostics) {
	if given.State || reads[given] != 0 || len(f.typedAt(wanted, reads[wanted])) > 0 {
		return nil
	}
	for _, at := range f.typedAt(given, reads[wanted]) {
		warnings = append(warnings, grammar.Warningf(at, "idle-setting", "`%s` does not read the `%s` of a %s, so this has no effect", f.board.Play.Name, given.Name, given.Owner).
			WithHint("It reads the `%s` of a %s.", wanted.Name, wanted.Owner))
	}
	return warnings
}

// typedAt finds where the scenario itself, and not a profile, gives an attribute on some sides.
func (f *Fight) typedAt(attribute *program.Attribute, on sides) []grammar.Span {
	return slices.DeleteFunc(slices.Collect(maps.Keys(givenAt(f.board, attribute, on))), func(at grammar.Span) bool {
		return at.Source == nil || slices.ContainsFunc(f.ruleset.flat.Files, func(file *grammar.File) bool { return file.Source == at.Source })
	})
}
