package scenario

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A swap puts other units in the place of a side or of an entry. They take over its situation, and not its ratings.
// Where the scenario leaves room for doubt, the swap is refused, and the hint spells out what it may mean.
type swap struct {
	*binder
	assignment
	leaving, staying, heirs []*entry

	old      []*entry    // those that leave, but for any that a side leaves out with a count of 0
	settings [][]setting // beside old
	mixed    []setting   // those in which they differ
}

// swapsSide reports whether an assignment is such as defenders=OTHER.
func (a assignment) swapsSide() bool {
	return a.owner.Text == "" && (a.key == attackers || a.key == defenders)
}

// swapSides applies those assignments. They come before all others, which are about the new units.
func (b *binder) swapSides(listed []*entry) []*entry {
	for i, a := range b.document.assignments {
		if !a.swapsSide() {
			continue
		}
		b.substituted[i] = true
		if a.value.blank() {
			b.fail(emptySide, a.Span, a.key)
		}
		s := b.newSwap(a, a.key, listed, func(e *entry) bool { return e.side == a.key })
		s.old = slices.DeleteFunc(slices.Clone(s.leaving), func(e *entry) bool {
			count, _ := b.countOf(e)
			return count == 0
		})
		s.handOver()
		listed = slices.Concat(s.staying, s.heirs)
		if a.key == attackers {
			listed = slices.Concat(s.heirs, s.staying)
		}
		nameApart(labelsOf(listed), nil)
	}
	return listed
}

// swapEntry gives the entries that take one's place. They still answer to its name.
func (b *binder) swapEntry(a assignment, old *entry, listed []*entry) []*entry {
	s := b.newSwap(a, old.side, listed, func(e *entry) bool { return e == old })
	s.old = s.leaving
	for _, heir := range s.heirs {
		heir.former = cmp.Or(old.former, old.name.Text)
		if a.ofEngine() {
			s.copyKey("name", heir)
		}
	}
	s.handOver()
	return s.heirs
}

func (b *binder) newSwap(a assignment, side string, listed []*entry, leaves func(*entry) bool) *swap {
	s := &swap{binder: b, assignment: a, heirs: b.entries(b.oneOrMore(a.value), side)}
	for _, e := range listed {
		if leaves(e) {
			s.leaving = append(s.leaving, e)
		} else {
			s.staying = append(s.staying, e)
		}
	}
	return s
}

func (s *swap) handOver() {
	s.applied[s.Span.Source] = true
	for _, e := range s.old {
		s.settings = append(s.settings, s.settingsOf(e))
	}
	s.vacate()
	if len(s.old) == 0 {
		return
	}
	var distinct []setting
	for _, setting := range slices.Concat(s.settings...) {
		if !slices.ContainsFunc(distinct, setting.hasSameKey) {
			distinct = append(distinct, setting)
		}
	}
	distinct = slices.DeleteFunc(distinct, s.staysWithPlatoon)
	for _, setting := range distinct {
		if s.roleOf(setting) == situation && !s.isShared(setting) {
			s.mixed = append(s.mixed, setting)
		}
	}
	for _, heir := range s.heirs {
		s.inherit(heir, distinct)
	}
}

// vacate takes out of `platoons` what is about no entry that stays.
func (s *swap) vacate() {
	var kept fields
	for _, platoon := range s.platoonKeys {
		isIn := func(e *entry) bool { return s.isAbout(platoon, e) }
		at := slices.IndexFunc(s.staying, isIn)
		if at < 0 && slices.ContainsFunc(s.leaving, isIn) {
			continue
		}
		// A newcomer may be the same ready-made platoon as one that stays, and is not what this was about.
		if at >= 0 && s.rosterOf(s.staying[at]) != nil && !s.staying[at].typed &&
			platoon.key == program.Fold(s.staying[at].stem) {
			platoon.Text = s.staying[at].bySide(platoon.Text)
			platoon.key = program.Fold(platoon.Text)
		}
		kept = append(kept, platoon)
	}
	s.platoonKeys = kept
}

// staysWithPlatoon reports whether a setting is a rating, such as the price, of a platoon that other entries keep up.
func (s *swap) staysWithPlatoon(setting setting) bool {
	return s.roleOf(setting) != situation && slices.ContainsFunc(s.platoonKeys, func(platoon field) bool {
		return slices.Contains(platoon.value.fields, setting.field)
	})
}

func (s *swap) inherit(heir *entry, settings []setting) {
	typed := *heir
	heir.swappedIn = true
	isSame := s.isSameUnit(heir)
	for _, setting := range settings {
		switch {
		case typed.fields.has(setting.key), !isSame && !s.keeps(&typed, setting):
		case setting.kind == program.Platoon:
			heir.ofPlatoon = heir.ofPlatoon.with(setting.field)
		default:
			heir.fields = heir.fields.with(setting.field)
		}
	}
	if len(s.heirs) == 1 && s.keepsCount(&typed) {
		s.copyKey("count", heir)
	}
	if isSame {
		s.copyKey("name", heir)
	}
	s.inheritPlatoon(heir)
}

// copyKey gives an heir a key of the first old entry, unless it has its own.
func (s *swap) copyKey(key string, heir *entry) {
	if f, given := s.old[0].fields.get(key); given && !heir.fields.has(key) {
		heir.fields = heir.fields.with(f)
		s.nameEntry(heir)
	}
}

// isSameUnit reports whether the swap names the very unit that is there, as one option of several often does.
func (s *swap) isSameUnit(heir *entry) bool {
	old, given := s.old[0].fields.get("profile")
	return given && len(s.old) == 1 && len(s.heirs) == 1 && heir.bare &&
		program.Fold(old.value.text) == program.Fold(heir.fields[0].value.text)
}

// keeps says whether an heir, as it was typed, takes over a setting. It reports any doubt.
// One that is typed in braces has just the ratings that it gives.
func (s *swap) keeps(heir *entry, setting setting) bool {
	role := s.roleOf(setting)
	oneForOne := len(s.old) == 1 && len(s.heirs) == 1
	isRoster := s.rosterOf(heir) != nil
	if setting.key == passengers && !setting.value.blank() && (s.swapsSide() || !oneForOne || isRoster) {
		role = unsure
	}
	switch {
	case setting.key == passengers && setting.value.blank():
	case role == rating && !s.isBesideCard(setting), role != situation && !heir.bare:
	case role != situation && isRoster && (setting.key == passengers || setting.key == "weapons"):
		s.doubt(doubtfulSetting, heir, setting.field, "For the platoon as it comes, write %s.", s.spell(heir))
	case role != situation:
		s.doubt(doubtfulSetting, heir, setting.field, "For the new unit as it comes, write %s. To keep this, write %s.",
			s.spell(heir), s.spellKeeping(heir, setting))
	case setting.key == "at" && !oneForOne:
		s.doubt(doubtfulSetting, heir, setting.field, "Give it one point for each team, as in %s.",
			s.spell(heir, "at: [[10, 4], [13, 4]]"))
	case s.cannotTell(setting), isRoster && setting.kind == program.Team && s.knows(program.Platoon, setting.Text):
		s.doubt(doubtfulSetting, heir, setting.field, "Give it this value or another, as in %s.",
			s.spellKeeping(heir, setting))
	case slices.ContainsFunc(s.mixed, setting.hasSameKey):
		s.doubt(mixedSituation, heir, setting.field, "Say which, as in %s, or swap one entry, as in `%s=%s`.",
			s.spellKeeping(heir, setting), s.old[0].name.Text, cmp.Or(heir.army, heir).name.Text)
	default:
		return true
	}
	return false
}

// isBesideCard reports whether a rating changes a card. Those of a team that is typed out in full are its card.
func (s *swap) isBesideCard(setting setting) bool {
	return setting.kind == program.Platoon || slices.ContainsFunc(s.old, func(e *entry) bool {
		return e.fields.has("profile") && e.fields.has(setting.key)
	})
}

// isShared reports whether all the old entries have a setting.
func (s *swap) isShared(wanted setting) bool {
	return !slices.ContainsFunc(s.settings, func(settings []setting) bool { return !s.agrees(settings, wanted) })
}

// keepsCount reports whether the count means the same for the heir. A count of teams is no count of platoons.
func (s *swap) keepsCount(heir *entry) bool {
	isTeam := func(e *entry) bool { return s.rosterOf(e) == nil }
	count, _ := s.countOf(s.old[0])
	switch {
	case len(s.old) == 1 && (count <= 1 || isTeam(s.old[0]) == isTeam(heir)):
		return true
	case !heir.bare:
	case len(s.old) == 1:
		f, _ := s.old[0].fields.get("count")
		s.doubt(doubtfulCount, heir, f, "Say how many, as in %s.", s.spell(heir, "count: 1"))
	case isTeam(heir) && slices.ContainsFunc(s.old, isTeam):
		f := field{Name: s.Name, key: "count"}
		s.doubt(severalCounts, heir, f, "Say how many, as in %s.", s.spell(heir, "count: 1"))
	}
	return false
}

// inheritPlatoon keeps a team with its fellows, and apart from those that were not.
// A ready-made platoon joins no other, and so takes only a name that has fallen free.
func (s *swap) inheritPlatoon(heir *entry) {
	first := s.old[0]
	isFriend := func(e *entry) bool { return e.side == heir.side }
	isFellow := func(e *entry) bool {
		return program.Fold(s.platoonOf(e).Text) == program.Fold(s.platoonOf(first).Text)
	}
	switch {
	case slices.ContainsFunc(s.old, func(e *entry) bool { return !isFellow(e) }):
	case s.rosterOf(heir) != nil && (len(s.heirs) > 1 || slices.ContainsFunc(s.staying, isFellow)):
	case s.rosterOf(first) == nil || s.rosterOf(heir) != nil:
		s.copyKey("platoon", heir)
	case !heir.fields.has("platoon") && slices.ContainsFunc(s.staying, isFriend):
		name := &node{shape: scalar, span: first.name.Span, text: first.name.Text}
		heir.fields = heir.fields.with(field{Name: first.name, key: "platoon", value: name})
	}
}

// doubt refuses the swap, unless another assignment gives the heir the key in question.
func (s *swap) doubt(f fault, heir *entry, about field, hint string, args ...any) {
	for _, a := range s.document.assignments {
		owner := program.Fold(a.owner.Text)
		gives := a.key == about.key
		if s.isRange(about.key) { // that of a single team would go to its weapon
			gives = s.isDistance(a.key) || gives && (owner == heir.side || s.rosterOf(heir) != nil)
		}
		if gives && (owner == heir.side || heir.answersTo(owner)) {
			return
		}
	}
	diagnostic := f.at(s.assignment.value.span, about.Text, cmp.Or(heir.army, heir).name.Text).WithHint(hint, args...)
	if about.Span != s.Span {
		diagnostic = diagnostic.WithNote(about.Span, "it is given here")
	}
	s.add(diagnostic)
}

// spell writes the assignment with the heir in braces, and with more keys.
func (s *swap) spell(heir *entry, more ...string) string {
	keys := append(namesOf(cmp.Or(heir.army, heir).fields, spellField), more...)
	text := "{" + strings.Join(keys, ", ") + "}"
	if len(s.oneOrMore(s.assignment.value)) > 1 {
		return "`" + text + "`"
	}
	return "`" + cmp.Or(s.owner.Text, s.Text) + "=" + text + "`"
}

func (s *swap) spellKeeping(heir *entry, setting setting) string {
	if setting.kind == program.Platoon && s.rosterOf(heir) == nil {
		return "`" + heir.side + "." + setting.Text + "=" + setting.value.text + "` beside it"
	}
	return s.spell(heir, spellField(setting.field))
}

func spellField(f field) string {
	if f.value.shape != scalar {
		return f.Text + ": [...]"
	}
	return f.Text + ": " + f.value.text
}
