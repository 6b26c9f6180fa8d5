// Package judge holds an allocation that people have made to the lines of its order.
//
// It matches their names to the hits that were scored (names.go), and leaves the rest to [allocate.Judge].
// So it knows no game: what binds is whatever the order says.
package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// An Illegal is the error of an allocation that breaks a line of its order.
type Illegal struct {
	Line       *program.Line
	Words      string // the line's own, with its mark of origin
	Nearest    scenario.Allocation
	Diagnostic grammar.Diagnostic
}

func (e *Illegal) Error() string { return e.Diagnostic.String() }

// Unwrap lets it be shown like any fault of a file.
func (e *Illegal) Unwrap() error { return grammar.Diagnostics{e.Diagnostic} }

// A Pool is the hits of one allocation, as they have been dealt but before they land.
type Pool struct {
	Hits []Hit // in tie order, dealing after dealing

	machine   *machine.Machine
	allocator *machine.Allocator
	dealings  []machine.Dealing
	sources   map[program.Value]int // by team: how many of its sources have scored
}

// A Hit is one of a pool.
type Hit struct {
	Source  int
	Offer   *allocate.Offer
	Teams   []program.Value // that its offer is about
	dealing int
}

// NewPool gathers the hits of some dealings. The machine must stay in the state that they were dealt in.
func NewPool(m *machine.Machine, allocator *machine.Allocator, dealings []machine.Dealing) *Pool {
	p := &Pool{machine: m, allocator: allocator, dealings: dealings, sources: map[program.Value]int{}}
	for i, dealing := range dealings {
		for _, volley := range dealing.Volleys {
			p.sources[m.Board.Sources[volley.Source].Team]++
			for range volley.Count {
				p.Hits = append(p.Hits, Hit{volley.Source, volley.Offer, dealing.Teams, i})
			}
		}
	}
	return p
}

// Reach lists the teams that a hit may go to.
func (h Hit) Reach() (teams []program.Value) {
	for i, team := range h.Teams {
		if h.Offer.Allowed[i] {
			teams = append(teams, team)
		}
	}
	return slices.Sorted(slices.Values(teams))
}

func (h Hit) canLand() bool { return slices.Contains(h.Offer.Allowed, true) }

// Landing lists the hits that have a team to go to.
func (p *Pool) Landing() (hits []int) {
	for i, hit := range p.Hits {
		if hit.canLand() {
			hits = append(hits, i)
		}
	}
	return hits
}

// IsForced reports whether no hit has more than one team to go to.
func (p *Pool) IsForced() bool {
	return !slices.ContainsFunc(p.Hits, func(hit Hit) bool { return len(hit.Reach()) > 1 })
}

// A Deal gives, for each hit of a pool, the index of its target among its teams, or else [allocate.Lost].
type Deal []int

// Lands reports whether any hit has a target.
func (d Deal) Lands() bool {
	return slices.ContainsFunc(d, func(target int) bool { return target != allocate.Lost })
}

// Dealt gives the deal that the dealings have.
func (p *Pool) Dealt() (deal Deal) {
	for _, dealing := range p.dealings {
		deal = append(deal, dealing.Targets...)
	}
	return deal
}

// WithTotal gives the usual deal of those with some total under the order's choice.
func (p *Pool) WithTotal(choice *machine.Choice, total program.Value) (deal Deal) {
	var solver allocate.Solver
	for _, dealing := range p.dealings {
		problem := dealing.Problem
		if slices.Contains(dealing.Teams, choice.Targets[0]) {
			problem.Quota = &allocate.Quota{Criterion: slices.Index(p.allocator.Criteria, choice.Line), Hits: int(total)}
		}
		deal = append(deal, solver.Solve(problem, nil)...)
	}
	return deal
}

// Apply gives the dealings another deal.
func (p *Pool) Apply(deal Deal) {
	for i := range p.dealings {
		copy(p.dealings[i].Targets, p.share(deal, i))
	}
}

func (p *Pool) share(deal Deal, dealing int) []int {
	for _, earlier := range p.dealings[:dealing] {
		deal = deal[len(earlier.Targets):]
	}
	return deal[:len(p.dealings[dealing].Targets)]
}

// Judge gives the deal that an allocation stands for. The error is an [*Illegal] if that breaks a line, and
// otherwise says why the allocation is none of these hits. It may also stop as a machine does.
func (p *Pool) Judge(given scenario.Allocation) (Deal, error) {
	deal, err := p.read(given)
	if err != nil {
		return nil, err
	}
	if line, hit := p.forbidden(deal); line != nil {
		target := p.machine.Board.Teams[p.Hits[hit].Teams[deal[hit]]].Name
		return nil, p.illegal(given, deal, line, fmt.Sprintf("the hit by %s cannot go to %s", p.Spelling(hit), target))
	}
	for i := range p.dealings {
		broken, err := p.judgeOf(i).FirstBroken(p.share(deal, i))
		if err != nil {
			order := p.allocator.Order
			const format = "this allocation cannot be judged, since `%s` leaves too many to search"
			return nil, grammar.Diagnostics{grammar.Errorf(given.Span, "limit", format, order.Name).
				WithHint("A law is quick to judge if it comes above the lines that are left to a player.")}
		}
		if broken != allocate.Legal {
			return nil, p.illegal(given, deal, p.allocator.Criteria[broken], "this allocation is illegal")
		}
	}
	return deal, nil
}

// forbidden finds the first `only` line that some hit breaks, and that hit.
func (p *Pool) forbidden(deal Deal) (first *program.Line, culprit int) {
	lines := p.allocator.Order.Lines
	for i, hit := range p.Hits {
		if deal[i] == allocate.Lost || hit.Offer.Allowed[deal[i]] {
			continue
		}
		f := make(machine.Frame, p.allocator.Order.Slots)
		f[0] = board.HitOf(hit.Source, hit.Teams[deal[i]])
		line := p.allocator.Forbidding(p.machine, f)
		if first == nil || slices.Index(lines, line) < slices.Index(lines, first) {
			first = line
			culprit = i
		}
	}
	return first, culprit
}

func (p *Pool) judgeOf(dealing int) *allocate.Judge {
	j := &allocate.Judge{Problem: p.dealings[dealing].Problem}
	j.Quota = nil
	for _, line := range p.allocator.Criteria {
		j.Bindings = append(j.Bindings, bindingOf(line))
	}
	return j
}

func bindingOf(line *program.Line) allocate.Binding {
	switch {
	case line.Choice != nil:
		return allocate.Counted
	case line.Once:
		return allocate.Once
	case line.Usually:
		return allocate.Free
	}
	return allocate.Law
}

func (p *Pool) illegal(given scenario.Allocation, deal Deal, line *program.Line, what string) *Illegal {
	var nearest Deal
	for i := range p.dealings {
		nearest = append(nearest, p.judgeOf(i).Nearest(p.share(deal, i))...)
	}
	e := &Illegal{Line: line, Words: strings.Join(strings.Fields(cmp.Or(line.Doc, line.Body.Text())), " ")}
	e.Nearest = p.Write(nearest)
	e.Diagnostic = grammar.Errorf(given.Span, "illegal-allocation", "%s: %s", what, e.Words).
		WithNote(line.Span, "it breaks the rule `%s`", line.Rule())
	if len(e.Nearest.Teams) > 0 {
		e.Diagnostic = e.Diagnostic.WithHint("The nearest legal allocation is %s.", e.Nearest)
	}
	return e
}

// Targets lists the teams of each side that the hits are on, as listed.
func (p *Pool) Targets() (teams []program.Value) {
	for _, hit := range p.Hits {
		if !slices.Contains(teams, hit.Teams[0]) {
			teams = append(teams, hit.Teams...)
		}
	}
	slices.Sort(teams)
	return teams
}
