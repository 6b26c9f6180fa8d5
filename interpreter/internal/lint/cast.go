package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/program"
)

// A cast is one small scenario: an attacker, a defender and perhaps its passenger, each in a platoon of its own
// and with at most one weapon. In a crowd, each has twins in its platoon, which the scenario describes alike.
// It allows only what can happen, and gives up on whatever it cannot be sure of.
type cast struct {
	*trial
	crowded bool
	playing bool             // and not just sketching a route
	changed map[string]value // the states that the play has set
	scored  []source
	hits    []string
	angle   string // the one angle that has been measured, since two might not fit together

	sought  *program.Block
	onFound func(*frame)
}

// The names of the cast. A weapon's and a platoon's name is its team's with a suffix.
const (
	attacker, defender, passenger = "attacker", "defender", "passenger"
	weaponSuffix, platoonSuffix   = "'s weapon", "'s platoon"
	twinMark                      = "′"
)

// largestPlatoon is the most teams that a crowd has of one kind.
const largestPlatoon = 30

// leadOf gives the name of the team that another is the twin of, or likewise of its weapon. Any other name stays as it is.
func leadOf(thing string) string { return strings.ReplaceAll(thing, twinMark, "") }

// A source is who scored a hit.
type source struct{ team, weapon string }

func (s source) hitOn(target string) string { return s.team + ">" + s.weapon + ">" + target }

func (w *cast) admitsDoubt() bool { return false }

func (w *cast) guess(_ string, t program.Type) value {
	insist(t.Kind == program.Dice)
	return value{count: 1, sides: 6}
}

func (w *cast) someone(name string, t program.Type) value {
	switch t.Kind {
	case program.Team:
		return w.oneIn(w.leads(program.Teams, ""))
	case program.Weapon:
		return w.oneIn(w.items(program.WeaponsOf, attacker))
	case program.Platoon:
		return w.oneIn(w.items(program.Platoons, ""))
	case program.Hit:
		weapons := append(w.items(program.WeaponsOf, attacker), "")
		return value{thing: source{attacker, w.oneIn(weapons).thing}.hitOn(w.oneIn(w.leads(program.Defenders, "")).thing)}
	case program.Side:
		return w.oneOf(name, 2, 0)
	case program.Dice, program.Size, program.Text:
		return w.guess(name, t)
	default:
		return w.free(name, t, anyNumber)
	}
}

func (w *cast) oneIn(things []string) value { return value{thing: things[w.chooseWay(len(things))]} }

func (w *cast) pick(e *program.Expr, f *frame) value {
	if e.Op == program.Hits {
		return w.someone("", program.Type{Kind: program.Hit})
	}
	return w.oneIn(w.leads(e.Op, w.ownerOfList(e, f)))
}

func (w *cast) list(e *program.Expr, f *frame) []string { return w.items(e.Op, w.ownerOfList(e, f)) }

func (w *cast) things(e *program.Expr, f *frame) ([]string, bool) { return w.list(e, f), true }

func (w *cast) ownerOfList(e *program.Expr, f *frame) string {
	if len(e.Args) == 0 {
		return ""
	}
	if e.Args[0].Type.Kind == program.Side {
		return [...]string{attacker, defender}[w.side(e.Args[0], f)]
	}
	return w.present(e.Args[0], f)
}

// leads gives a list without the twins, and so leaves their number open.
func (w *cast) leads(op program.Op, owner string) []string {
	defer func(was bool) { w.crowded = was }(w.crowded)
	w.crowded = false
	return w.items(op, owner)
}

func (w *cast) withTwins(lead string) []string {
	teams := []string{lead}
	if w.crowded {
		for i := range w.oneOf("twins of "+lead, largestPlatoon, 0).constant {
			teams = append(teams, teams[i]+twinMark)
		}
	}
	return teams
}

func (w *cast) items(op program.Op, owner string) (items []string) {
	switch op {
	case program.Attackers:
		items = w.withTwins(attacker)
	case program.Defenders:
		items = slices.Insert(w.withTwins(defender), 1, w.items(program.PassengersOf, defender)...)
	case program.Teams:
		items = append(w.withTwins(attacker), w.items(program.Defenders, "")...)
	case program.Platoons:
		for _, team := range w.leads(program.Teams, "") {
			items = append(items, team+platoonSuffix)
		}
	case program.TeamsOn:
		items = w.items(teamsOn[program.FlagOf(owner == defender)], "")
	case program.PlatoonsOn:
		for _, team := range w.leads(program.TeamsOn, owner) {
			items = append(items, team+platoonSuffix)
		}
	case program.TeamsOf:
		items = w.withTwins(strings.TrimSuffix(owner, platoonSuffix))
	case program.PassengersOf:
		if owner == defender && w.flag("there is a passenger") {
			items = w.withTwins(passenger)
		}
	case program.WeaponsOf:
		if !w.flag(leadOf(owner) + " is unarmed") {
			items = []string{owner + weaponSuffix}
		}
	default:
		if w.moment != nil {
			items = w.hits
		}
	}
	return items
}

func (w *cast) present(e *program.Expr, f *frame) string {
	thing := w.eval(e, f).thing
	insist(thing != "")
	return thing
}

func (w *cast) state(attribute *program.Attribute, owner string) value {
	name := owner + "." + attribute.Name
	if v, set := w.changed[name]; set {
		return v
	}
	if later := fmt.Sprint(name, w.moment.of(attribute.ID)); !w.playing && w.moment[attribute.ID] > 0 && w.flag("changed "+later) {
		return w.free(later, attribute.Type, anyNumber)
	}
	return w.listed(attribute, owner)
}

func (w *cast) ask(e *program.Expr, f *frame) value {
	switch e.Op {
	case program.Exists:
		return flagOf(w.eval(e.Args[0], f).thing != "")
	case program.Same, program.OneOf:
		item := w.eval(e.Args[0], f).thing
		return flagOf(slices.ContainsFunc(e.Args[1:], func(other *program.Expr) bool { return w.eval(other, f).thing == item }))
	case program.Contains:
		return flagOf(slices.Contains(w.list(e.Args[1], f), w.eval(e.Args[0], f).thing))
	case program.Len:
		return fixed(program.Value(len(w.list(e.Args[0], f))))
	case program.Distance, program.AheadOf, program.AheadOfCentre, program.Bearing:
		return w.measure(e, f)
	default:
		return w.member(e, w.present(e.Args[0], f))
	}
}

func (w *cast) member(e *program.Expr, owner string) value {
	switch e.Op {
	case program.HitBy, program.HitWeapon, program.HitTarget:
		return value{thing: strings.Split(owner, ">")[e.Op-program.HitBy]}
	case program.TeamOf:
		return value{thing: strings.TrimSuffix(owner, weaponSuffix)}
	case program.PlatoonOf:
		return value{thing: leadOf(owner) + platoonSuffix}
	case program.CarrierOf:
		return value{thing: map[string]string{passenger: defender}[leadOf(owner)]}
	case program.Mounted:
		return flagOf(leadOf(owner) == passenger && (w.moment == nil || w.changed["placed "+owner].constant == 0))
	case program.SideOf:
		return flagOf(!strings.HasPrefix(owner, attacker))
	case program.LatestHitsOn:
		if w.moment != nil && !w.playing {
			return w.free("latest hits on "+owner, e.Type, notNegative)
		}
		return fixed(program.Value(len(slices.DeleteFunc(slices.Clone(w.hits), func(hit string) bool { return !strings.HasSuffix(hit, ">"+owner) }))))
	case program.HitsTakenBy:
		return w.hitsTaken(owner)
	case program.FacingOf:
		if owner == passenger || !w.positioned() {
			insist(!w.positioned())
			return fixed(0)
		}
		return w.free(owner+" facing", e.Type, wholeTurn)
	default:
		return w.name(owner)
	}
}

func (w *cast) hitsTaken(team string) value {
	switch {
	case w.moment == nil:
		return fixed(0)
	case w.playing:
		return w.changed["hits on "+team]
	}
	return w.free("hits on "+team, program.Type{Kind: program.Number}, notNegative)
}

// name gives a thing a name of its own, or one that the rules mention and nothing else has.
func (w *cast) name(thing string) value {
	return w.settle("name of "+thing, func() value {
		text := program.Value(w.choose(len(w.program.Texts)+1) - 1)
		if text < 0 {
			return fixed(-program.Value(len(w.atoms)) - 1)
		}
		insist(w.settle(fmt.Sprint("text ", text), func() value { return value{thing: thing} }).thing == thing)
		return fixed(text)
	})
}

func (w *cast) measure(e *program.Expr, f *frame) value {
	const tableLength = 1000 * program.Inch
	a, b := w.present(e.Args[0], f), w.present(e.Args[1], f)
	enemies := (leadOf(a) == attacker) != (leadOf(b) == attacker)
	switch {
	case e.Op == program.Distance && enemies:
		return w.free("range", e.Type, bounds{most: tableLength})
	case e.Op == program.Distance:
		return fixed(0)
	}
	name := fmt.Sprint(e.Op, a, b)
	if e.Op == program.AheadOfCentre {
		name += fmt.Sprint(w.eval(e.Args[2], f))
	}
	insist(enemies && w.positioned() && (w.angle == "" || w.angle == name))
	w.angle = name
	return w.free(name, e.Type, halfTurn)
}

func (w *cast) findNothing(line *program.Line, f *frame) {
	insist(w.visit(line.Loops, f, w.list, func() bool { return !w.holds(line.When, f) }))
}

func (w *cast) gather(line *program.Line, f *frame) (answer value, matches bool) {
	finished := w.visit(line.Loops, f, w.list, func() bool {
		switch holds := w.holds(line.When, f); {
		case line.Form == grammar.All:
			return holds
		case !holds:
			return true
		case line.Form == grammar.Any:
			return false
		case !matches:
			answer, matches = w.eval(line.Operands[0], f), true
		case line.Form == grammar.Minus:
			answer = w.apply(program.Add, answer, w.eval(line.Operands[0], f))
		default:
			answer = w.combine(line, answer, w.eval(line.Operands[0], f))
		}
		return line.Form != grammar.First
	})
	if line.Form == grammar.Any || line.Form == grammar.All {
		return flagOf(finished == (line.Form == grammar.All)), true
	}
	return answer, matches || opOf[line.Form] == program.Add
}
