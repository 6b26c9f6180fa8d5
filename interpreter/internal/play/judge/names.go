package judge

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// namesOf lists what a source may be called: by its team or its entry, each with its weapon or without.
func (p *Pool) namesOf(index int) []string {
	b := p.machine.Board
	source := &b.Sources[index]
	team := &b.Teams[source.Team]
	names := []string{team.Name, b.Entries[team.Entry]}
	if source.Weapon != program.None {
		for _, owner := range names[:2] {
			names = append(names, owner+"."+b.WeaponName(source.Weapon), owner+"."+b.Weapons[source.Weapon].Name)
		}
	}
	return names
}

// Spelling gives the shortest name that says just who scored a hit.
func (p *Pool) Spelling(hit int) string {
	source := p.Hits[hit].Source
	names := p.namesOf(source)
	if len(names) > 2 && p.sources[p.machine.Board.Sources[source].Team] > 1 {
		return names[2]
	}
	return names[0]
}

// Group gives a hit's spelling with the scorer's entry in place of its team.
func (p *Pool) Group(hit int) string {
	names := p.namesOf(p.Hits[hit].Source)
	return names[1] + strings.TrimPrefix(p.Spelling(hit), names[0])
}

// Write gives a deal as a scenario would, with the teams as listed.
func (p *Pool) Write(deal Deal) (allocation scenario.Allocation) {
	byTeam := map[program.Value][]grammar.Name{}
	for i, hit := range p.Hits {
		if deal[i] != allocate.Lost {
			team := hit.Teams[deal[i]]
			byTeam[team] = append(byTeam[team], grammar.Name{Text: p.Spelling(i)})
		}
	}
	for _, team := range slices.Sorted(maps.Keys(byTeam)) {
		name := grammar.Name{Text: p.machine.Board.Teams[team].Name}
		allocation.Teams = append(allocation.Teams, scenario.Struck{Team: name, By: byTeam[team]})
	}
	return allocation
}

// A claim is one hit as an allocation gives it.
type claim struct {
	by     grammar.Name
	target program.Value
	hits   []int // that it may stand for, with those that can reach its target first
	reach  int   // how many can
}

// read finds which hit each name in an allocation stands for.
func (p *Pool) read(given scenario.Allocation) (Deal, error) {
	claims, err := p.claimsIn(given)
	if err != nil {
		return nil, err
	}
	m := matching{claims: claims, owners: slices.Repeat([]int{unclaimed}, len(p.Hits))}
	left := m.matchAll(upTo(len(claims)), true)
	left = m.matchAll(left, false)
	if len(left) > 0 {
		by := claims[left[0]].by
		return nil, p.mismatch(by.Span, "`%s` has no more hits to allocate", by.Text)
	}
	deal := slices.Repeat(Deal{allocate.Lost}, len(p.Hits))
	for i, hit := range p.Hits {
		if owner := m.owners[i]; owner != unclaimed {
			deal[i] = slices.Index(hit.Teams, claims[owner].target)
		} else if hit.canLand() {
			return nil, p.mismatch(given.Span, "a hit by %s has been left out", p.Spelling(i))
		}
	}
	return deal, p.checkPlain(m, deal)
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

func (p *Pool) mismatch(at grammar.Span, format string, args ...any) error {
	var scorers []string
	counts := map[string]int{}
	for i := range p.Hits {
		name := p.Spelling(i)
		counts[name]++
		if counts[name] == 1 {
			scorers = append(scorers, name)
		}
	}
	for i, name := range scorers {
		scorers[i] = fmt.Sprintf("%d by %s", counts[name], name)
	}
	return grammar.Diagnostics{
		grammar.Errorf(at, "wrong-hits", format, args...).WithHint("The hits are %s.", strings.Join(scorers, ", ")),
	}
}

func (p *Pool) claimsIn(given scenario.Allocation) (claims []claim, err error) {
	hitsNamed := map[string][]int{}
	for i, hit := range p.Hits {
		for _, name := range p.namesOf(hit.Source) {
			if hits := hitsNamed[program.Fold(name)]; len(hits) == 0 || hits[len(hits)-1] != i {
				hitsNamed[program.Fold(name)] = append(hits, i)
			}
		}
	}
	for _, struck := range given.Teams {
		target, err := p.TeamNamed(struck.Team)
		if err != nil {
			return nil, err
		}
		for _, by := range struck.By {
			c := p.newClaim(by, target, hitsNamed[program.Fold(by.Text)])
			if len(c.hits) == 0 {
				return nil, p.mismatch(by.Span, "`%s` has scored no hit that could go to %s", by.Text, struck.Team.Text)
			}
			claims = append(claims, c)
		}
	}
	// The order in which the teams were typed must not decide which of two like hits goes where.
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(a.target, b.target) })
	return claims, nil
}

func (p *Pool) newClaim(by grammar.Name, target program.Value, named []int) claim {
	var reaching, others []int
	for _, i := range named {
		switch at := slices.Index(p.Hits[i].Teams, target); {
		case at < 0:
		case p.Hits[i].Offer.Allowed[at]:
			reaching = append(reaching, i)
		default:
			others = append(others, i)
		}
	}
	return claim{by, target, slices.Concat(reaching, others), len(reaching)}
}

// TeamNamed finds a team by its name.
func (p *Pool) TeamNamed(name grammar.Name) (program.Value, error) {
	b := p.machine.Board
	var names []string
	for _, team := range b.AllTeams {
		if program.Fold(b.Teams[team].Name) == program.Fold(name.Text) {
			return team, nil
		}
		names = append(names, b.Teams[team].Name)
	}
	fault := grammar.Errorf(name.Span, "wrong-hits", "there is no team `%s` to take a hit", name.Text)
	isNamed := func(entry string) bool { return program.Fold(entry) == program.Fold(name.Text) }
	if entry := slices.IndexFunc(b.Entries, isNamed); entry >= 0 {
		first := b.TeamsIn(program.Entry, program.Value(entry))[0]
		return 0, grammar.Diagnostics{fault.WithHint("Say which of them takes it, as in `%s`.", b.Teams[first].Name)}
	}
	return 0, grammar.Diagnostics{fault.Suggesting(name.Text, names)}
}

// checkPlain makes sure that no name stands for unlike hits which could as well have gone to each other's targets.
func (p *Pool) checkPlain(m matching, deal Deal) error {
	for i, owner := range m.owners {
		if owner == unclaimed {
			continue
		}
		c := &m.claims[owner]
		for _, other := range c.hits[:c.reach] {
			rival := m.owners[other]
			if deal[other] == deal[i] || rival == unclaimed || p.areAlike(p.Hits[i], p.Hits[other]) {
				continue
			}
			if slices.Contains(m.claims[rival].hits[:m.claims[rival].reach], i) {
				const format = "`%s` could be the hit by %s or the one by %s: say which"
				return p.mismatch(c.by.Span, format, c.by.Text, p.Spelling(i), p.Spelling(other))
			}
		}
	}
	return nil
}

func (p *Pool) areAlike(x, y Hit) bool {
	b := p.machine.Board
	first := b.Sources[x.Source].Weapon
	second := b.Sources[y.Source].Weapon
	sameWeapon := first == second ||
		first != program.None && second != program.None && b.Weapons[first].Name == b.Weapons[second].Name
	return x.Offer == y.Offer && sameWeapon
}

// NameOf gives the name of a team.
func (p *Pool) NameOf(team program.Value) string { return p.machine.Board.Teams[team].Name }

// IsScorer reports whether some hit answers to a name.
func (p *Pool) IsScorer(typed string) bool {
	isTyped := func(name string) bool { return program.Fold(name) == program.Fold(typed) }
	return slices.ContainsFunc(p.Hits, func(hit Hit) bool { return slices.ContainsFunc(p.namesOf(hit.Source), isTyped) })
}
