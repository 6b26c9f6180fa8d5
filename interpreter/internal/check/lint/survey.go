package lint

import (
	"slices"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A survey adds to a ruleset's index what only the checks need to know.
type survey struct {
	*usage.Index

	plays []*program.Block
	live  map[*program.Block]bool // it can run, or its author is still to call it

	leastOnCards map[*program.Attribute]program.Value
	switches     map[string]bool // the constants that are flags
	orphaned     map[string]bool // the words of all that overlays removed or replaced
}

func newSurvey(index *usage.Index) *survey {
	x := &survey{
		Index:        index,
		leastOnCards: map[*program.Attribute]program.Value{},
		switches:     map[string]bool{},
		orphaned:     map[string]bool{},
	}
	for _, change := range x.Rules.Changes {
		x.addOrphans(change)
	}
	for _, constant := range x.Program.Constants {
		x.switches[constant.Name] = constant.Type.Kind == program.Flag
	}
	for _, card := range x.Program.Cards() {
		for _, rating := range card.Ratings {
			if least, set := x.leastOnCards[rating.Attribute]; !set || rating.Value < least {
				x.leastOnCards[rating.Attribute] = rating.Value
			}
		}
	}
	x.plays = slices.DeleteFunc(x.Program.Plays(), func(play *program.Block) bool {
		return x.orphaned[play.Name] && len(play.Params) == 0
	})
	x.live = x.Reached(append(x.roots(), x.unusedBlocks()...)...)
	return x
}

// isAsked reports whether some `has` asks if an attribute was given.
func (x *survey) isAsked(attribute *program.Attribute) bool {
	return slices.ContainsFunc(x.Reads(attribute), usage.Site.Asks)
}

// steers reports whether one does so outside `require`, so that giving the attribute changes the play.
func (x *survey) steers(attribute *program.Attribute) bool {
	return slices.ContainsFunc(x.Reads(attribute), func(at usage.Site) bool {
		return at.Asks() && (at.Line == nil || at.Block().Kind != grammar.Require)
	})
}

func (x *survey) addOrphans(change *layer.Change) {
	var old string
	if change.OldLine != nil {
		old = grammar.Canonical(change.OldLine.Body)
	} else if change.OldBlock != nil {
		old = strings.Replace(grammar.Canonical(change.OldBlock.Span), " "+change.OldBlock.Name.Text, " ", 1)
	}
	isSign := func(r rune) bool { return r != '_' && !unicode.In(r, unicode.L, unicode.N, unicode.M) }
	for word := range strings.FieldsFuncSeq(old, isSign) {
		x.orphaned[word] = true
	}
}

func (x *survey) builtIn(at grammar.Span) bool { return x.Rules.IsBuiltIn(at.Source) }

func (x *survey) blocksOf(kind grammar.Kind) []*program.Block {
	return slices.DeleteFunc(slices.Clone(x.Program.Blocks), func(block *program.Block) bool {
		return block.Kind != kind
	})
}

// roots lists what runs without being called. The defaults stand as nil.
func (x *survey) roots() []*program.Block {
	return slices.Concat(x.plays, x.blocksOf(grammar.Report), x.blocksOf(grammar.Require), []*program.Block{nil})
}

// Coverable lists the lines that a scenario could make act: those of every block that something can reach,
// but for requirements. Goals never act.
func Coverable(index *usage.Index) []*program.Line {
	x := newSurvey(index)
	reached := x.Reached(x.roots()...)
	return slices.DeleteFunc(x.Program.WrittenLines(), func(line *program.Line) bool {
		return !reached[line.Block] || line.Block.Kind == grammar.Require
	})
}
