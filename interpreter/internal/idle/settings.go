package idle

import (
	"context"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/usage"
)

// A setting is one attribute that one key of the scenario gives to some owners.
type setting struct {
	at        grammar.Span
	attribute *program.Attribute
	value     program.Value
	owners    []program.Value
	on        usage.Sides
}

// settings lists what was typed.
func (f Fight) settings() (all []*setting) {
	type key struct {
		at        grammar.Span
		attribute *program.Attribute
	}
	index := map[key]*setting{}
	for _, kind := range board.Owners {
		for owner := range f.Count(kind) {
			for i, given := range f.Record(kind, owner).Given {
				if !given.Set {
					continue
				}
				k := key{given.Span, f.Program.AttributesOf[kind][i]}
				if index[k] == nil {
					index[k] = &setting{at: k.at, attribute: k.attribute, value: given.Value}
					all = append(all, index[k])
				}
				index[k].owners = append(index[k].owners, owner)
				index[k].on |= usage.SideOf(f.Board, kind, owner)
			}
		}
	}
	return slices.DeleteFunc(all, func(s *setting) bool { return !f.typed(s.at) })
}

// idleSettings warns of each key of which nothing is read. In a play that stands still nearly nothing is, and that has been said.
func (f Fight) idleSettings(acted []bool, standsStill bool) (warnings grammar.Diagnostics) {
	used, settings := f.Usage.Of(f.Play), f.settings()
	var consulted consulted
	effective := map[grammar.Span]bool{} // one key may give several attributes
	for _, s := range settings {
		warning, isIdle := f.neverRead(s, settings)
		if !isIdle && acted != nil && used.Reads[s.attribute]&s.on != 0 && (f.isOverride(s) || f.isCircumstance(s) && !standsStill) {
			if consulted == nil {
				consulted = f.consulted(acted)
			}
			if isIdle = !f.readOfAny(s, settings, consulted); isIdle {
				warning = unreached(s, f.barrierBefore(s, acted))
			}
		}
		if effective[s.at] = effective[s.at] || !isIdle; isIdle {
			warnings = append(warnings, warning)
		}
	}
	return slices.DeleteFunc(warnings, func(d grammar.Diagnostic) bool { return effective[d.Span] })
}

// readOfAny reports whether a setting was read, or the same one on another team of its side.
// To put a whole force in cover is no slip, even if a part of it is never shot at.
func (f Fight) readOfAny(s *setting, all []*setting, read consulted) bool {
	return slices.ContainsFunc(all, func(other *setting) bool {
		same := other == s || f.isCircumstance(s) && other.attribute == s.attribute && other.value == s.value && other.on == s.on
		return same && slices.ContainsFunc(other.owners, func(owner program.Value) bool { return read[f.sharedInput(s.attribute, owner)] })
	})
}

// neverRead gives the warning for a setting that the play could not read in any fight, unless it is a rating that is merely carried.
func (f Fight) neverRead(s *setting, all []*setting) (warning grammar.Diagnostic, isIdle bool) {
	attribute, used := s.attribute, f.Usage.Of(f.Play)
	// The engine reads points and the size of a base, and a total that starts higher ends higher.
	if used.Reads[attribute]&s.on != 0 || attribute.IsForEngine() || attribute.State && attribute.Type.Kind != program.Flag || isUsual(s) {
		return warning, false
	}
	if wanted := f.namesake(s, all); wanted != nil {
		return mistaken(s, f.Play, wanted), true
	}
	readers := slices.DeleteFunc(f.Program.Plays(), func(play *program.Block) bool { return f.Usage.Of(play).Reads[attribute] == 0 })
	switch {
	case used.Reads[attribute] != 0:
		return wrongSide(s, f.Play), f.isCircumstance(s) || f.isOverride(s)
	case len(readers) > 0:
		return wrongPlay(s, f.Play, readers), f.isCircumstance(s) || f.isOverride(s)
	}
	return unread(s), true
}

// namesake finds an attribute of the same name, of a weapon in place of a team or the reverse, that the play reads and nobody was given.
func (f Fight) namesake(s *setting, all []*setting) *program.Attribute {
	other := map[program.Kind]program.Kind{program.Team: program.Weapon, program.Weapon: program.Team}[s.attribute.Owner]
	for _, wanted := range f.Program.AttributesOf[other] {
		on := f.Usage.Of(f.Play).Reads[wanted] & s.on
		if wanted.Name == s.attribute.Name && on != 0 && !slices.ContainsFunc(all, func(s *setting) bool { return s.attribute == wanted && s.on&on != 0 }) {
			return wanted
		}
	}
	return nil
}

// isUsual reports whether a setting says only what its default would.
func isUsual(s *setting) bool {
	usual := s.attribute.Default
	return usual != nil && usual.Op == program.Const && usual.Value == s.value
}

// isCircumstance tells a fact of this fight from a rating that a unit carries into any, such as a shooter's own armour.
// Numbers, words and all that a weapon has are ratings, and so is whatever some profile of the ruleset gives.
func (f Fight) isCircumstance(s *setting) bool {
	attribute := s.attribute
	isFlag := attribute.Type.Kind == program.Flag && attribute.Owner != program.Weapon && (attribute.Default == nil || attribute.Default.Op == program.Const)
	return !isUsual(s) && (attribute.Owner == program.Facts || isFlag && !f.onSomeProfile(attribute))
}

// isOverride reports whether a setting takes the place of what the rules would do by themselves, as hits that are already scored
// do. Such a one has no default, the rules ask whether it was given, and it is on none of the ruleset's profiles, though there are some.
func (f Fight) isOverride(s *setting) bool {
	asked := slices.ContainsFunc(f.Usage.Of(f.Play).Sites[s.attribute], func(at usage.Site) bool { return at.Expr.Op == program.Given })
	return asked && s.attribute.Default == nil && len(f.Program.Profiles) > 0 && !f.onSomeProfile(s.attribute)
}

func (f Fight) onSomeProfile(attribute *program.Attribute) bool {
	gives := func(card program.Card) bool {
		return slices.ContainsFunc(card.Settings, func(s program.Setting) bool { return s.Attribute == attribute })
	}
	return slices.ContainsFunc(f.Program.Cards(), gives)
}

// consulted says, by [Fight.sharedInput], what some play read.
type consulted []bool

// sharedInput numbers an owner's attribute as that of the first of its like teams, since the engines let one of them stand for the rest.
func (f Fight) sharedInput(attribute *program.Attribute, owner program.Value) int {
	if team := f.TeamBehind(attribute.Owner, owner); attribute.Owner == program.Weapon {
		owner = f.WeaponsOf[f.FirstTwin(team)][slices.Index(f.WeaponsOf[team], owner)]
	} else if team != program.None {
		owner = program.Value(f.FirstTwin(team))
	}
	return f.Input(attribute, owner)
}

// consulted adds to what the plays read all that its defaults were worked out from.
func (f Fight) consulted(acted []bool) consulted {
	m := play.NewGame(context.Background(), f.Board, nil).Machine
	copy(m.Acted, acted)
	read, shared := machine.Consulted(f.Board, m.Acted), make(consulted, f.Inputs())
	followed := make([]bool, len(read))
	for more := true; more; {
		more = false
		for _, attribute := range f.Program.Attributes[program.EngineAttributes:] {
			for owner := range f.Count(attribute.Owner) {
				input := f.Input(attribute, owner)
				derived := attribute.Default != nil && attribute.Default.Op != program.Const && !f.Entry(attribute, owner).Given
				if followed[input] || !read[input] && (!derived || !usage.AlwaysWorkedOut(attribute)) {
					continue
				}
				followed[input], shared[f.sharedInput(attribute, owner)] = true, true
				if derived {
					more = true
					m.Reset()
					_ = machine.Catch(func() { m.Eval(attribute.Default, machine.Frame{owner}) }) // only what it reads is wanted
				}
			}
		}
	}
	return shared
}
