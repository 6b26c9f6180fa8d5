package compile

import (
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A reset is the `during` of a local attribute.
type reset struct {
	attribute *program.Attribute
	sequence  grammar.Name
}

func (c *compiler) declareReset(attribute *program.Attribute, sequence *grammar.Name) {
	switch {
	case sequence == nil:
	case attribute.Local:
		c.resets = append(c.resets, reset{attribute, *sequence})
	default:
		c.report(duringNeedsLocal(*sequence, attribute))
	}
}

func (c *compiler) isReset(attribute *program.Attribute) bool {
	return attribute.Local && slices.ContainsFunc(c.resets, func(r reset) bool { return r.attribute == attribute })
}

// addResets tells a sequence which locals last only until it ends.
func (c *compiler) addResets(sequence *program.Block) {
	for _, r := range c.resets {
		if r.sequence.Text == sequence.Name {
			sequence.Resets = append(sequence.Resets, r.attribute)
			sequence.Effects.Writes = sequence.Effects.Writes.With(r.attribute.ID)
		}
	}
}

func (c *compiler) checkResets() {
	for _, r := range c.resets {
		c.sequenceNamed(r.sequence)
	}
}
