// Package referee reads what a player types in answer to a question of a play.
package referee

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// Answer gives a story's answers with one more, to its question. With no text it rolls the dice, or takes an option.
func Answer(story narrate.Story, option int, text string) (scenario.Answers, error) {
	q := story.Question
	answers := story.Answers
	text = strings.TrimSpace(text)
	var err error
	switch {
	case q.Dice != nil:
		var faces []int
		faces, err = readDice(q.Dice, text)
		answers.Dice = append(slices.Clip(answers.Dice), handfulOf(q.Dice, faces))
	case q.Pool != nil:
		allocation := q.Options[option].Allocation
		if text != "" {
			allocation, err = readAllocation(q, text)
		}
		answers.Allocations = append(slices.Clip(answers.Allocations), allocation)
	default:
		if text != "" {
			option, err = readOption(q.Options, text)
		}
		answers.Choices = append(slices.Clip(answers.Choices), grammar.Name{Text: q.Options[option].Spelling})
	}
	return answers, err
}

func slip(format string, args ...any) error {
	return grammar.Diagnostics{grammar.Errorf(grammar.Span{}, "wrong-answer", format, args...)}
}

// readOption takes an option's own words before its number, since those may be a number too.
func readOption(options []narrate.Offered, text string) (int, error) {
	typed := program.Fold(text)
	var texts []string
	var starting []int
	for i, option := range options {
		if typed == program.Fold(option.Spelling) || typed == program.Fold(option.Text) {
			return i, nil
		}
		if strings.HasPrefix(program.Fold(option.Text), typed) {
			starting = append(starting, i)
		}
		texts = append(texts, option.Text)
	}
	number, err := strconv.Atoi(text)
	switch {
	case typed == scenario.Usual:
		return 0, nil
	case err == nil && number >= 1 && number <= len(options) && !areNumbers(options):
		return number - 1, nil
	case err != nil && len(starting) == 1:
		return starting[0], nil
	}
	return 0, slip("`%s` is not one of %s", text, strings.Join(texts, ", "))
}

// areNumbers reports whether any option is itself a number, so that the options cannot be numbered.
func areNumbers(options []narrate.Offered) bool {
	return slices.ContainsFunc(options, func(option narrate.Offered) bool {
		_, err := strconv.Atoi(option.Spelling)
		return err == nil
	})
}
