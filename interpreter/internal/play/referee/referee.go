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
			option, err = readOption(q, text)
		}
		answers.Choices = append(slices.Clip(answers.Choices), grammar.Name{Text: q.Options[option].Spelling})
	}
	return answers, err
}

func slip(format string, args ...any) error {
	return grammar.Diagnostics{grammar.Errorf(grammar.Span{}, "wrong-answer", format, args...)}
}

// Keys gives a number to each option of a choice, and a letter to each of an allocation.
// A key is empty where it could be taken for an option's own words, or for a team.
func Keys(q *narrate.Question) []string {
	keys := make([]string, len(q.Options))
	for i := range keys {
		letter := string(rune('a' + i))
		switch {
		case q.Pool == nil && !areNumbers(q.Options):
			keys[i] = strconv.Itoa(i + 1)
		case q.Pool != nil && letter <= "z" && !isTeam(q.Pool, letter):
			keys[i] = letter
		}
	}
	return keys
}

func readOption(q *narrate.Question, text string) (int, error) {
	typed := program.Fold(text)
	var texts []string
	var starting []int
	for i, option := range q.Options {
		if typed == program.Fold(option.Spelling) || typed == program.Fold(option.Text) {
			return i, nil
		}
		if strings.HasPrefix(program.Fold(option.Text), typed) {
			starting = append(starting, i)
		}
		texts = append(texts, option.Text)
	}
	_, err := strconv.Atoi(text)
	keyed := slices.Index(Keys(q), text)
	switch {
	case typed == scenario.Usual:
		return 0, nil
	case keyed >= 0:
		return keyed, nil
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
