package narrate

import (
	"fmt"
	"slices"
	"strings"
)

// A fight has many turns, so its story is told in brief. It is first written down in full, and then condensed:
// the rolls that decide one thing share a line, and like teams that only roll share one too.

// A node is an event with those that belong to it.
type node struct {
	Event
	children []*node
	passage  passage // the rolls that it stands for, if it has been condensed
	subjects int     // how many made them, if they are named on its line
}

// condense shortens a story. Every die and every change of state stays in it, in order.
func condense(events []Event) []Event {
	root := &node{}
	path := []*node{root}
	for _, event := range events {
		path = append(path[:event.Depth+1], &node{Event: event})
		parent := path[event.Depth]
		parent.children = append(parent.children, path[event.Depth+1])
	}
	return flatten(nil, condensed(root.children), 0)
}

func flatten(events []Event, nodes []*node, depth int) []Event {
	for _, n := range nodes {
		n.Depth = depth
		if n.passage != nil {
			n.Text = n.passageText()
			n.Dice = n.passage.dice()
		}
		events = flatten(append(events, n.Event), n.children, depth+1)
	}
	return events
}

func condensed(nodes []*node) []*node {
	var short []*node
	for _, n := range gatherPassages(nodes) {
		if n.passage == nil {
			n.children = condensed(n.children)
			n = withItsPassage(n)
		}
		if last := len(short) - 1; last >= 0 && short[last].sharesLineWith(n) {
			short[last].passage = append(short[last].passage, n.passage...)
			short[last].subjects++
			continue
		}
		short = append(short, n)
	}
	return skipLulls(short)
}

// gatherPassages makes one node of each run of rolls, with the rows and reasons among them.
func gatherPassages(nodes []*node) []*node {
	var gathered []*node
	for len(nodes) > 0 {
		size := slices.IndexFunc(nodes, func(n *node) bool {
			return n.roll == nil && n.Kind != Row && n.Kind != Score && n.Kind != Reason
		})
		if size < 0 {
			size = len(nodes)
		}
		run := nodes[:max(size, 1)]
		nodes = nodes[len(run):]
		if slices.ContainsFunc(run, func(n *node) bool { return n.roll != nil }) {
			run = []*node{passageOf(run)}
		}
		gathered = append(gathered, run...)
	}
	return gathered
}

func passageOf(run []*node) *node {
	whole := &node{Event: Event{Kind: Roll}}
	var undecided *briefRoll // the latest roll, until a row has read it
	for _, n := range run {
		switch {
		case n.roll != nil:
			if whole.Line == nil {
				whole.Line = n.Line
			}
			whole.passage = append(whole.passage, n.roll)
			undecided = n.roll
			whole.children = append(whole.children, n.children...)
		case n.Kind == Reason:
			whole.children = append(whole.children, n)
		case n.Kind == Score && len(whole.passage) > 0:
			whole.passage[len(whole.passage)-1].hits += n.hits
		case n.Kind == Row && undecided != nil && n.Line.Block == undecided.line.Block:
			undecided.verdict = Words(n.Line.Name)
			undecided = nil
		}
	}
	// Two rolls may rest on the same lines.
	said := map[string]bool{}
	whole.children = slices.DeleteFunc(whole.children, func(reason *node) bool {
		repeated := said[reason.Text]
		said[reason.Text] = true
		return repeated
	})
	return whole
}

// withItsPassage puts a subject and its only passage, or the row that deals with it, on one line.
func withItsPassage(subject *node) *node {
	isPassage := func(n *node) bool { return n.passage != nil }
	if subject.label.short == "" || len(subject.children) == 0 {
		return subject
	}
	if subject.children[0].Kind == Row {
		row := subject.children[0]
		row.Text = subject.label.short + ": " + row.Text
		row.children = append(row.children, subject.children[1:]...)
		return row
	}
	if !isPassage(subject.children[0]) || slices.ContainsFunc(subject.children[1:], isPassage) {
		return subject
	}
	joined := subject.children[0]
	joined.label = subject.label
	joined.subjects = 1
	joined.children = append(joined.children, subject.children[1:]...)
	return joined
}

// sharesLineWith reports whether a like team made the same roll next, with nothing else to tell of either.
func (n *node) sharesLineWith(next *node) bool {
	return n.label.entry != "" && n.label.entry == next.label.entry && n.passage != nil && next.passage != nil &&
		n.Line == next.Line && len(next.children) == 0 && !n.changesState()
}

func (n *node) changesState() bool {
	return n.Kind == Change || slices.ContainsFunc(n.children, (*node).changesState)
}

func (n *node) passageText() string {
	text := n.passage.rolls()
	// After several rolls, a change of state says the rest.
	if verdict := n.passage.verdict(); verdict != "" && (len(n.passage) == 1 || !n.changesState()) {
		text += arrow + verdict
	}
	switch n.subjects {
	case 0:
		return title(text)
	case 1:
		return n.label.short + ": " + text
	}
	return fmt.Sprintf("%d %s: %s", n.subjects, n.label.entry, text)
}

// skipLulls tells only the start of a long run of turns in which nothing changes.
func skipLulls(nodes []*node) []*node {
	const told, long = 3, 10
	var kept []*node
	for len(nodes) > 0 {
		size := 0
		for size < len(nodes) && nodes[size].turn > 0 && !nodes[size].changesState() {
			size++
		}
		run := nodes[:max(size, 1)]
		nodes = nodes[len(run):]
		if size >= long {
			lull := &node{Event: Event{Kind: Cut, Line: run[0].Line}}
			from := strings.ToLower(run[told].Text)
			to := strings.ToLower(run[size-1].Text)
			lull.Text = fmt.Sprintf("Nothing changes from %s to %s.", from, to)
			for _, event := range flatten(nil, run[told:], 0) {
				lull.Dice = append(lull.Dice, event.Dice...)
			}
			run = append(run[:told:told], lull)
		}
		kept = append(kept, run...)
	}
	return kept
}
