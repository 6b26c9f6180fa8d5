// Package narrate plays a scenario once and tells the story of it.
package narrate

import (
	"context"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/board"
	"github.com/hulldown/hulldown/interpreter/internal/machine"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"math/rand/v2"
)

// A Cup holds the dice of a play.
type Cup struct {
	Seed  uint64
	Given bool
	Faces []int
	Span  grammar.Span
}

// An Event is one line of a story.
type Event struct {
	Kind  string
	Depth int
	Text  string
	Dice  []int
	Line  *program.Line
}

// Hits are those that one team scored and another took.
type Hits struct {
	By, Target program.Value
	Count      int
}

// A Story is a play and its telling.
type Story struct {
	Events []Event
	Dice   []int
	Hits   []Hits
	State  []program.Value
	Acted  []bool
}

// Play plays a board once.
func Play(ctx context.Context, b *board.Board, cup Cup, _ bool) (Story, error) {
	story, random := Story{Dice: []int{}}, rand.New(rand.NewPCG(cup.Seed, 0))
	game := play.NewGame(ctx, b, func(roll *program.Line, sides int) int {
		face := 1 + random.IntN(sides)
		if cup.Given {
			if len(story.Dice) == len(cup.Faces) {
				machine.Stop(grammar.Errorf(cup.Span, "dice-ran-out", "the dice ran out at `%s`", roll.Rule()))
			}
			if face = cup.Faces[len(story.Dice)]; face < 1 || face > sides {
				machine.Stop(grammar.Errorf(cup.Span, "no-such-face", "a d%d has no face %d", sides, face))
			}
		}
		story.Dice = append(story.Dice, face)
		return face
	})
	game.Machine.TracksOrders = true
	err := game.Play()
	if err == nil && len(story.Dice) < len(cup.Faces) {
		err = grammar.Diagnostics{grammar.Errorf(cup.Span, "dice-left-over", "some dice are left over")}
	}
	story.State, story.Acted = game.State, game.Machine.Acted
	return story, err
}
