package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// bookkeeping finds the state that a story does not tell of: the locals and, in a fight, each flag that
// no die decides and that some step clears as a matter of course, such as a mark on the teams that have fired.
func bookkeeping(b *board.Board) map[*program.Attribute]bool {
	hidden := map[*program.Attribute]bool{}
	if b.Play.Effects.Open {
		var telling program.AttributeSet // what dice decide, or a measure reads
		for _, line := range b.Program.Lines {
			if line.Block.Kind == grammar.Table {
				telling = telling.Union(line.Effects.Writes)
			}
			if line.Block.Kind == grammar.Report {
				telling = telling.Union(line.Effects.Reads)
			}
		}
		for _, line := range b.Program.Lines {
			for _, action := range line.Actions {
				if line.When == nil && len(line.Loops) > 0 && isPhases(line.Block) && clearsFlag(action) {
					hidden[action.Attribute] = !telling.Has(action.Attribute.ID)
				}
			}
		}
	}
	for _, attribute := range b.Program.Attributes {
		hidden[attribute] = hidden[attribute] || attribute.Local || attribute.Temporary
	}
	return hidden
}

func clearsFlag(action *program.Action) bool {
	if action.Act != grammar.Set {
		return false
	}
	value := action.Operands[1]
	return value.Op == program.Const && value.Type.Kind == program.Flag && value.Value == 0
}

// isPublic reports whether a fact is about something other than bookkeeping.
func (n *narrator) isPublic(f fact) bool {
	return f.state == nil || !n.hidden[n.board.Cells[f.state.Cell].Attribute]
}

// tellQuietStep stands in for a change that is not reported. Such a change matters to a player only if it comes from
// a step that has words of its own and does not always apply, so that step is told, perhaps with whom and why.
func (n *narrator) tellQuietStep(withReason bool) {
	for _, step := range slices.Backward(n.lines) {
		if step.isCall || !hasHeading(step.line) {
			continue
		}
		isNews := step.run.announced != step.line || step.subject != "" && !step.told
		switch {
		case !isNews || step.line.Doc == "" || step.line.When == nil:
		case withReason:
			depth := n.open(func(t *lineRun) bool { return t == step })
			n.addReason(depth, step.line, only(step.facts, n.isPublic))
		default:
			n.open(func(*lineRun) bool { return false })
		}
		return
	}
}

// tellStanding says how each entry stands at the end of a turn, if that is news.
func (n *narrator) tellStanding(loop *program.Line) {
	b := n.board
	changed := n.changedAttributes()
	if len(changed) == 0 && n.standing == nil {
		return
	}
	members := make([][]program.Value, len(b.Entries))
	for _, team := range b.AllTeams {
		members[b.Teams[team].Entry] = append(members[b.Teams[team].Entry], team)
	}
	standing := make([]string, len(members))
	for entry, teams := range members {
		standing[entry] = b.Entries[entry] + ": " + n.census(teams, changed)
	}
	if slices.Equal(standing, n.standing) {
		return
	}
	n.standing = standing
	depth := n.tell(Event{Kind: Step, Line: loop, Text: "After " + strings.ToLower(n.acting().heading) + ":"})
	for _, text := range standing {
		n.add(Event{Kind: Standing, Depth: depth + 1, Line: loop, Text: text})
	}
}

// changedAttributes lists the states that a story tells of, and in which some team is not as it began.
func (n *narrator) changedAttributes() (changed []*program.Attribute) {
	b := n.board
	for _, attribute := range b.Program.AttributesOf[program.Team] {
		hasChanged := func(team program.Value) bool {
			rating := b.Rating(attribute, team)
			return n.game.State[rating.Cell] != rating.Value
		}
		isTold := attribute.State && !attribute.Temporary && !n.hidden[attribute]
		if isTold && slices.ContainsFunc(b.AllTeams, hasChanged) {
			changed = append(changed, attribute)
		}
	}
	return changed
}

// census counts some teams by their state, as in "7 active, 1 bailed".
func (n *narrator) census(teams []program.Value, attributes []*program.Attribute) string {
	slices.SortFunc(teams, func(a, b program.Value) int {
		for _, attribute := range attributes {
			first := n.game.State[n.board.Rating(attribute, a).Cell]
			second := n.game.State[n.board.Rating(attribute, b).Cell]
			if first != second {
				return cmp.Compare(first, second)
			}
		}
		return 0
	})
	var states []string
	times := map[string]int{}
	for _, team := range teams {
		state := n.describe(team, attributes)
		times[state]++
		if times[state] == 1 {
			states = append(states, state)
		}
	}
	if len(teams) == 1 {
		return strings.TrimPrefix(states[0], "with ")
	}
	for i, state := range states {
		states[i] = fmt.Sprintf("%d %s", times[state], state)
	}
	return strings.Join(states, ", ")
}

func (n *narrator) describe(team program.Value, attributes []*program.Attribute) string {
	var parts []string
	for _, attribute := range attributes {
		rating := n.board.Rating(attribute, team)
		value := n.game.State[rating.Cell]
		kind := attribute.Type.Kind
		switch {
		case kind == program.Word:
			parts = append(parts, n.name(attribute.Type, value))
		case kind != program.Flag:
			parts = append(parts, "with "+Words(attribute.Name)+" "+n.name(attribute.Type, value))
		case value != 0:
			parts = append(parts, Words(attribute.Name))
		case len(attributes) == 1 || rating.Value != 0:
			parts = append(parts, "not "+Words(attribute.Name))
		}
	}
	return cmp.Or(strings.Join(parts, " and "), "as at the start")
}
