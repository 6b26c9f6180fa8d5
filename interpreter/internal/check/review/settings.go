package review

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A setting is one attribute that one key of the scenario gives to some owners.
type setting struct {
	at        grammar.Span
	attribute *program.Attribute
	value     program.Value
	ratings   []usage.Rating
	on        usage.Sides
}

// findSettings lists what was typed.
func (f *Fight) findSettings() (all []*setting) {
	type key struct {
		at        grammar.Span
		attribute *program.Attribute
	}
	index := map[key]*setting{}
	for r := range usage.Ratings(f.Board) {
		given := r.Given(f.Board)
		if !given.Set || !f.typed(given.Span) {
			continue
		}
		s := index[key{given.Span, r.Attribute}]
		if s == nil {
			s = &setting{at: given.Span, attribute: r.Attribute, value: given.Value}
			index[key{given.Span, r.Attribute}] = s
			all = append(all, s)
		}
		s.ratings = append(s.ratings, r)
		s.on |= r.Side(f.Board)
	}
	return all
}

// idleSettings warns of each key of which nothing is read. Seen is nil if no play was followed.
// In a play that stands still nearly nothing is read, and that has been said.
func (f *Fight) idleSettings(seen *usage.Footprint) (warnings grammar.Diagnostics) {
	standsStill := len(f.standstill) > 0
	effective := map[grammar.Span]bool{} // one key may give several attributes
	for _, s := range f.settings {
		warning, isIdle := f.neverRead(s)
		isWatched := seen != nil && f.used.Reads[s.attribute]&s.on != 0 && !isResult(s.attribute)
		if isWatched && f.isMeant(s) && (!standsStill || f.isOverride(s)) && !f.readOfAny(s, seen) {
			warning = f.unreached(s, seen)
			isIdle = true
		}
		if isIdle {
			warnings = append(warnings, warning)
		} else {
			effective[s.at] = true
		}
	}
	return slices.DeleteFunc(warnings, func(d grammar.Diagnostic) bool { return effective[d.Span] })
}

// readOfAny reports whether a setting was read, or the same one on another team of its side.
// To put a whole force in cover is no slip, even if a part of it is never shot at.
func (f *Fight) readOfAny(s *setting, seen *usage.Footprint) bool {
	if slices.ContainsFunc(s.ratings, seen.Read) {
		return true
	}
	return f.isCircumstance(s) && slices.ContainsFunc(f.settings, func(other *setting) bool {
		same := other.attribute == s.attribute && other.value == s.value && other.on == s.on
		return same && slices.ContainsFunc(other.ratings, seen.Read)
	})
}

// isResult reports whether an attribute counts though no rule reads it.
// The engine reads points and the size of a base, and a total that starts higher ends higher.
func isResult(attribute *program.Attribute) bool {
	return attribute.IsForEngine() || attribute.IsReported() && attribute.Type.Kind != program.Flag
}

// isMeant tells what was typed to change this fight from the ratings that spell out a unit,
// such as a shooter's own armour.
func (f *Fight) isMeant(s *setting) bool {
	return !f.isUsual(s) && (f.isAlteration(s) || f.isCircumstance(s) || f.isOverride(s))
}

// isAlteration reports whether a setting changes something ready-made, or comes from outside the scenario's file.
func (f *Fight) isAlteration(s *setting) bool {
	isFromCard := func(given scenario.Given) bool { return given.Set && f.inRules(given.Span) }
	return s.at.Source != f.Span.Source || slices.ContainsFunc(s.ratings, func(r usage.Rating) bool {
		return slices.ContainsFunc(f.Record(s.attribute.Owner, r.Owner).Given, isFromCard)
	})
}

// neverRead gives the warning for a setting that the play could not read in any fight,
// unless it is a rating that is merely carried.
func (f *Fight) neverRead(s *setting) (warning grammar.Diagnostic, isIdle bool) {
	attribute := s.attribute
	if f.used.Reads[attribute]&s.on != 0 || isResult(attribute) || f.isUsual(s) {
		return warning, false
	}
	wanted := f.namesake(s)
	if wanted != nil {
		return mistaken(s, f.Play, wanted), true
	}
	readers := slices.DeleteFunc(f.Program.Plays(), func(play *program.Block) bool {
		return f.index.Of(play).Reads[attribute] == 0
	})
	switch {
	case f.used.Reads[attribute] != 0:
		return wrongSide(s, f.Play), f.isMeant(s)
	case len(readers) > 0:
		return wrongPlay(s, f.Play, readers), f.isMeant(s)
	}
	return unread(s), true
}

// namesake finds an attribute of the same name, of a weapon in place of a team or the reverse, that the play reads.
// A unit that is spelt out may well have both.
func (f *Fight) namesake(s *setting) *program.Attribute {
	others := map[program.Kind]program.Kind{program.Team: program.Weapon, program.Weapon: program.Team}
	wanted := f.Program.Attribute(others[s.attribute.Owner], s.attribute.Name)
	on := f.used.Reads[wanted] & s.on
	isGiven := slices.ContainsFunc(f.settings, func(s *setting) bool { return s.attribute == wanted && s.on&on != 0 })
	if on != 0 && (!isGiven || f.isAlteration(s)) {
		return wanted
	}
	return nil
}

// isUsual reports whether a setting says only what its default would. A rating beside a profile never does,
// since its author means it to take the place of the card's.
func (f *Fight) isUsual(s *setting) bool {
	usual := s.attribute.Default
	if usual == nil || usual.Op != program.Const {
		return false
	}
	isRating := s.attribute.Type.Kind != program.Flag && s.attribute.Owner != program.Facts
	return usual.Value == s.value && (!isRating || !f.isAlteration(s))
}

// isCircumstance tells a fact of this fight from a rating that a unit carries into any.
// Numbers, words and all that a weapon has are ratings, and so is whatever some profile of the ruleset gives.
func (f *Fight) isCircumstance(s *setting) bool {
	isRating := func(attribute *program.Attribute) bool {
		return attribute.Type.Kind != program.Flag || attribute.Owner == program.Weapon || f.Program.IsOnCard(attribute)
	}
	followsRating := func(e *program.Expr) bool {
		return e.Op == program.Call || e.Attribute != nil && isRating(e.Attribute)
	}
	return s.attribute.Owner == program.Facts || !isRating(s.attribute) && !s.attribute.Default.Mentions(followsRating)
}

// isOverride reports whether a setting takes the place of what the rules would do by themselves, as hits that are
// already scored do. Such a one has no default, the rules ask whether it was given, and it is on none of the
// ruleset's profiles, though there are some.
func (f *Fight) isOverride(s *setting) bool {
	if s.attribute.Default != nil || len(f.Program.Profiles) == 0 || f.Program.IsOnCard(s.attribute) {
		return false
	}
	return slices.ContainsFunc(f.used.Within(f.index.Reads(s.attribute)), usage.Site.Asks)
}
