package script

import (
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// Seek finds the [Choice], the [Allocation] or the landmark that a trail leads to, from the first node of a script.
// The trail says how each fork on the way was answered, so only those branches are built.
// The choice must be one that is weighed, unless the board keeps every choice.
func Seek(node Node, trail machine.Trail) Node {
	for len(trail) > 0 {
		site := node.Place()
		rest, passes := trail.After(site.trail)
		passes = passes && site.trail != nil
		next := site.Next
		switch node := node.(type) {
		case *Step:
			if passes && len(rest) == 0 && node.isLandmark {
				return node
			}
		case *Allocation:
			if passes && len(rest) == 0 {
				return node
			}
		case *Choice:
			if passes && len(rest) == 0 {
				return node
			}
			if passes {
				next = node.fork.Branch(nextOn(rest))
			}
		case *Fork:
			if passes && node.answerOn != nil {
				next = node.Branch(node.answerOn(rest))
			}
		}
		node = next
	}
	return node
}

// landmark adds a step that does nothing, if a play may be taken up just before an action.
func (b *builder) landmark(at scope, line *program.Line, action *program.Action) {
	if !b.board.KeepsEveryChoice || !machine.IsLandmark(action) {
		return
	}
	step := b.newStep(bookkeepingFor(line, at.before(line.Effects), func(*machine.Machine, machine.Frame) {}), 1)
	step.isLandmark = true
	b.nodes = append(b.nodes, step)
}

// Trail gives the trail that leads to a node, if choices are weighed.
func (s *Site) Trail() machine.Trail { return s.trail }

func always(answer program.Value) func(machine.Trail) program.Value {
	return func(machine.Trail) program.Value { return answer }
}

func nextOn(rest machine.Trail) program.Value { return rest[0].Value }

// timesOn leaves out the times that are done already.
func timesOn(rest machine.Trail) program.Value { return 1 + nextOn(rest) }

// itemsOn likewise.
func (s *shared) itemsOn(rest machine.Trail) program.Value {
	return s.numberOf(rest[1:][:nextOn(rest)].Values())
}

// rowOn gives what is left of a row, as [shared.startRow] would if it had been cut at the action that is running.
func (s *shared) rowOn(rest machine.Trail, f machine.Frame) program.Value {
	row := s.board.Program.Lines[rest[0].Value]
	left := append(rest[:2].Values(), f[:len(row.Block.Params)]...)
	if action := row.Actions[rest[1].Value]; action.Times == nil {
		left = append(left, rest[3:][:len(action.Operands)].Values()...)
	}
	return s.numberOf(left)
}
