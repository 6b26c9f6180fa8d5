package machine

// This file checks a scenario against the ruleset's requirements, and finds the setting to blame for each that fails.

import (
	"cmp"
	"errors"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func (m *Machine) checkRequirements() (faults grammar.Diagnostics) {
	const mostReported = 20
	err := Catch(func() {
		for _, line := range m.Board.Program.Requirements(m.Board.Play) {
			f := make(Frame, line.Block.Slots)
			m.Visit(line, f, func() bool {
				if m.Holds(line.When, f) {
					faults = append(faults, m.unmet(line, f))
				}
				return len(faults) < mostReported
			})
		}
	})
	var stopped grammar.Diagnostics
	if err != nil && !errors.As(err, &stopped) {
		Halt(err)
	}
	return append(faults, stopped...)
}

// unmet reports a requirement at the setting that decided it, or else at the entry that it was checking.
func (m *Machine) unmet(line *program.Line, f Frame) grammar.Diagnostic {
	entry := m.Board.Span
	for _, loop := range line.Loops {
		if slices.Contains(program.Owners, loop.Type.Kind) {
			entry = cmp.Or(m.Board.Record(loop.Type.Kind, f[loop.Slot]).Span, entry)
		}
	}
	// A second machine has kept no answers, and so reads everything again.
	again := m.Second(m.World)
	again.Line = line
	again.inquiry = &inquiry{line: line, scenario: entry.Source}
	again.Holds(line.When, f)
	blamed := cmp.Or(again.inquiry.direct, again.inquiry.distance, again.inquiry.indirect, setting{at: entry})

	message := m.Board.Format(line.Operands[0].Type, line.Operands[0].Value)
	fault := grammar.Errorf(blamed.at, "requirement", "%s", message)
	fault.Missing = blamed.missing
	return fault.WithNote(line.Span, "the rule `%s` asks for this", line.Rule())
}

// An inquiry holds the last settings that a condition read on its way to its answer, the likeliest cause first.
type inquiry struct {
	line     *program.Line
	scenario *grammar.Source // what a card gives is no setting

	direct   setting // read by the line itself
	distance setting // measured by a value that it calls
	indirect setting // read by such a value
}

// A setting is a place in the scenario or, if a key is missing, what lacks it.
type setting struct {
	at      grammar.Span
	missing string
}

func (m *Machine) noteRating(attribute *program.Attribute, owner program.Value) {
	if !m.Board.Rating(attribute, owner).Given {
		return
	}
	key := m.Board.Record(attribute.Owner, owner).Given[attribute.Index].Span
	switch q := m.inquiry; {
	case key.Source != q.scenario:
	case m.Line == q.line:
		q.direct = setting{at: key}
	default:
		q.indirect = setting{at: key}
	}
}

func (m *Machine) noteDistance(first, second program.Value) {
	b := m.Board
	var found setting
	switch {
	case b.Positioned:
		found.at = b.Teams[first].AtSpan
	case b.Teams[first].Attacker == b.Teams[second].Attacker:
		return // friends are always together
	default:
		found.at = b.RangeFor(first, second).Span
	}
	if found.at.Source == nil {
		found = setting{at: b.Span, missing: "range"}
	}
	m.inquiry.distance = found
	if m.Line == m.inquiry.line {
		m.inquiry.direct = found
	}
}
