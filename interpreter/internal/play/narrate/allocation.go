package narrate

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/tabletop"
)

// A share is the hits of one volley that went to one target for one reason.
type share struct {
	target, reason, count int
}

// A volley is the hits of one source, under an order.
type volley struct {
	machine.Volley
	allocator *machine.Allocator
	teams     []program.Value
	quota     *allocate.Quota // if a player has picked a total
}

func (v volley) siteFor(line *program.Line, target int) site {
	f := make(machine.Frame, v.allocator.Order.Slots)
	f[0] = board.HitOf(v.Source, v.teams[target])
	return site{line: line, frame: f}
}

func (n *narrator) dealt(allocator *machine.Allocator, dealings []machine.Dealing) {
	isPeoples := n.settle(allocator, dealings)
	n.atAllocation = append(n.atAllocation[:0], n.game.State...)
	n.lastOffer = nil
	var batches []*batch
	aimed := n.aimedHits()
	if len(dealings)+len(aimed) == 0 && !n.isBrief && n.listening() {
		n.tell(Event{Kind: Allocation, Line: n.acting().line, Text: "There are no hits."})
	}
	for _, dealing := range dealings {
		targets := dealing.Targets
		reasons := slices.Repeat([]int{byName}, len(targets))
		if !isPeoples {
			reasons = allocate.Explain(dealing.Problem, targets)
		}
		for _, dealt := range dealing.Volleys {
			v := volley{dealt, allocator, dealing.Teams, dealing.Problem.Quota}
			shares := sharesOf(targets[:dealt.Count], reasons)
			n.countHits(v, shares)
			if n.isBrief {
				batches = n.addShares(batches, v, shares)
			} else if n.listening() {
				n.tellVolley(v, shares)
			}
			targets = targets[dealt.Count:]
			reasons = reasons[dealt.Count:]
		}
	}
	for _, a := range aimed {
		shares := []share{{reason: byName, count: a.Count}}
		n.countHits(a, shares)
		if n.isBrief {
			batches = n.addShares(batches, a, shares)
		} else if n.listening() {
			n.tell(n.shareEvent(a, shares[0]))
		}
	}
	n.mixedFire = slices.ContainsFunc(batches, func(b *batch) bool { return b.from != batches[0].from })
	for _, b := range batches {
		n.tellBatch(b, allocator)
	}
}

// byName is the reason why a hit goes to the team that it was scored on, or that people gave it to.
const byName = min(allocate.OnlyChoice, allocate.Tie) - 1

// aimedHits lists the hits that wait on named teams, as volleys with one target each.
func (n *narrator) aimedHits() (volleys []volley) {
	if !n.board.Play.Effects.Aims {
		return nil
	}
	for _, team := range n.game.Machine.InOrder(n.board.AllTeams) {
		sources := n.game.Machine.HitLists.Sources(n.game.State[n.board.CellsOf[team].Aimed])
		for i, source := range sources {
			if i == 0 || source != sources[i-1] {
				volleys = append(volleys, volley{Volley: machine.Volley{Source: int(source)}, teams: []program.Value{team}})
			}
			volleys[len(volleys)-1].Count++
		}
	}
	return volleys
}

// A batch is the hits that one entry or its weapons of one name gave to another, which a brief story tells together.
type batch struct {
	from, to string // to is empty for hits that were lost
	count    int
	reason   int // the first criterion that placed any of them, or less than 0
}

func (n *narrator) addShares(batches []*batch, v volley, shares []share) []*batch {
	source := &n.board.Sources[v.Source]
	for _, s := range shares {
		from := n.entryOfSource(source)
		to := ""
		if s.target != allocate.Lost {
			to = n.entryOf(program.Team, v.teams[s.target])
		}
		i := slices.IndexFunc(batches, func(b *batch) bool { return b.from == from && b.to == to })
		if i < 0 {
			i = len(batches)
			batches = append(batches, &batch{from: from, to: to, reason: s.reason})
		}
		b := batches[i]
		b.count += s.count
		if s.reason >= 0 && (b.reason < 0 || s.reason < b.reason) {
			b.reason = s.reason
		}
	}
	return batches
}

func (n *narrator) tellBatch(b *batch, allocator *machine.Allocator) {
	if b.to == "" {
		n.tell(n.lostEvent(b.from, b.count))
		return
	}
	text := b.from + arrow + b.to + ", " + Counted(b.count, "hit", "hits") + "."
	event := Event{Kind: Allocation, Line: n.acting().line, Text: text}
	if b.reason >= 0 {
		event.Line = allocator.Criteria[b.reason]
		if n.isFirst(event.Line.ID) {
			event.Text += " " + criterionText(event.Line)
		}
	}
	n.tell(event)
}

func (n *narrator) lostEvent(from string, hits int) Event {
	text := from + ": " + Counted(hits, "hit is", "hits are") + " lost, with no team to go to."
	return Event{Kind: Lost, Line: n.acting().line, Text: text}
}

func sharesOf(targets, reasons []int) []share {
	var shares []share
	index := map[share]int{}
	for hit, target := range targets {
		key := share{target: target, reason: reasons[hit]}
		if _, known := index[key]; !known {
			index[key] = len(shares)
			shares = append(shares, key)
		}
		shares[index[key]].count++
	}
	return shares
}

func (n *narrator) countHits(v volley, shares []share) {
	for _, s := range shares {
		if s.target == allocate.Lost {
			continue
		}
		pair := exchange{n.board.Sources[v.Source].Team, v.teams[s.target]}
		if _, known := n.hitsIndex[pair]; !known {
			n.hitsIndex[pair] = len(n.hits)
			n.hits = append(n.hits, Hits{By: pair.by, Target: pair.target})
		}
		n.hits[n.hitsIndex[pair]].Count += s.count
	}
}

func (n *narrator) tellVolley(v volley, shares []share) {
	depth := 0
	for _, s := range shares {
		depth = n.tell(n.shareEvent(v, s))
		if s.target != allocate.Lost && s.reason >= 0 {
			if line := v.allocator.Criteria[s.reason]; line.Form == grammar.Prefer {
				n.addReason(depth+1, line, n.news(n.preference(v.siteFor(line, s.target))))
			}
		}
	}
	isNew := v.Offer != n.lastOffer || n.board.Positioned
	n.lastOffer = v.Offer
	if isNew && n.thorough {
		n.tellOffer(v, depth+1)
	} else if isNew && shares[0].reason == allocate.OnlyChoice {
		n.tellNearestMiss(v, depth+1, shares[0].target == allocate.Lost)
	}
}

func (n *narrator) shareEvent(v volley, s share) Event {
	source := &n.board.Sources[v.Source]
	from := n.board.FormatSource(source)
	if s.target == allocate.Lost {
		return n.lostEvent(from, s.count)
	}
	target := v.teams[s.target]
	event := Event{Kind: Allocation, Line: n.acting().line, Text: from + arrow + n.board.Teams[target].Name}
	var details []string
	if s.count > 1 {
		details = append(details, Counted(s.count, "hit", "hits"))
	}
	if n.board.Positioned {
		apart := program.LengthOf(tabletop.Distance(n.baseOf(source.Team), n.baseOf(target)))
		details = append(details, n.name(program.Type{Kind: program.Length}, apart))
	} else if n.ownRanges {
		details = append(details, n.name(program.Type{Kind: program.Length}, n.board.RangeBetween(source.Team, target)))
	}
	if len(details) > 0 {
		event.Text += " (" + strings.Join(details, ", ") + ")"
	}
	switch s.reason {
	case byName:
		event.Text += "."
	case allocate.OnlyChoice:
		event.Text += ". It is the only target."
	case allocate.Tie:
		event.Text += ". It is listed before its equals."
	default:
		if v.quota != nil && v.quota.Criterion == s.reason {
			event.Text += ", by choice"
		} else if v.makesWay(s) {
			event.Text += ", to make way for other hits"
		}
		event.Line = v.allocator.Criteria[s.reason]
		event.Text += ". " + criterionText(event.Line)
	}
	return event
}

// makesWay reports whether some hits went against the very preference that placed them,
// which they do for the sake of others.
func (v volley) makesWay(s share) bool {
	for target, allowed := range v.Offer.Allowed {
		if allowed && v.costOf(target, s.reason) < v.costOf(s.target, s.reason) {
			return v.allocator.Criteria[s.reason].Form == grammar.Prefer
		}
	}
	return false
}

func (v volley) costOf(target, criterion int) int64 {
	return v.Offer.Costs[target*len(v.allocator.Criteria)+criterion]
}

func criterionText(line *program.Line) string {
	if line.Doc == "" {
		return title(line.Name) + ": " + oneLine(line.Body.Text()) + "."
	}
	return sentence(line)
}

func (n *narrator) preference(s site) []fact {
	if !n.shadow.Holds(s.line.When, s.frame) {
		return n.because(s.line.When, s)
	}
	return n.because(s.line.Operands[0], s)
}

// exclusion explains the `only` line that keeps a volley from a target.
func (n *narrator) exclusion(v volley, target int) (Event, []fact) {
	s := v.siteFor(nil, target)
	s.line = v.allocator.Forbidding(n.shadow, s.frame)
	facts := n.because(s.line.Operands[0], s)
	return Event{Kind: Reason, Line: s.line, Text: "not " + n.board.Teams[v.teams[target]].Name + as(facts)}, facts
}

// tellNearestMiss says why a volley had no choice, if a measurement decided it or the hits were lost.
func (n *narrator) tellNearestMiss(v volley, depth int, lost bool) {
	var nearest Event
	var best []fact
	for target, allowed := range v.Offer.Allowed {
		if allowed {
			continue
		}
		if event, facts := n.exclusion(v, target); nearest.Line == nil || isNearer(facts, best) {
			nearest = event
			best = facts
		}
	}
	nearest.Depth = depth
	if nearest.Line != nil && (lost || slices.ContainsFunc(best, isMeasured)) {
		n.add(nearest)
	}
}

// tellOffer says how each line of the order sees each target.
func (n *narrator) tellOffer(v volley, depth int) {
	var allowed []int
	for target, isAllowed := range v.Offer.Allowed {
		if isAllowed {
			allowed = append(allowed, target)
			continue
		}
		event, _ := n.exclusion(v, target)
		event.Kind = Skip
		event.Depth = depth
		n.add(event)
	}
	for c, line := range v.allocator.Criteria {
		differs := func(target int) bool { return v.costOf(target, c) != v.costOf(allowed[0], c) }
		if !slices.ContainsFunc(allowed, differs) {
			continue
		}
		scores := make([]string, len(allowed))
		for i, target := range allowed {
			scores[i] = n.board.Teams[v.teams[target]].Name + " " + n.scoreOf(v.siteFor(line, target))
		}
		n.add(Event{Kind: Reason, Depth: depth, Line: line, Text: Words(line.Name) + ": " + listed(scores)})
	}
}

func (n *narrator) scoreOf(s site) string {
	switch {
	case !n.shadow.Holds(s.line.When, s.frame):
		return "not counted"
	case s.line.Form != grammar.Prefer:
		return n.valueOf(s.line.Operands[0], s)
	case n.shadow.Holds(s.line.Operands[0], s.frame):
		return "yes"
	}
	return "no"
}
