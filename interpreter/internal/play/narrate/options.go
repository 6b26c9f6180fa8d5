package narrate

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// AsUsual stands for an option that is no one thing, such as each weapon's own usual target.
const AsUsual = "whatever is usual"

// Chooser gives the words that come before an option: whose choice it is, and the name of its line.
func Chooser(b *board.Board, chooser machine.Chooser) string {
	side := program.Type{Kind: program.Side}.Format(chooser.Side)
	who := "the " + strings.TrimSuffix(side, "s")
	if subject, found := machine.SubjectOf(chooser.Line); found && chooser.Subject != program.None {
		if name := nameOfLikes(b, subject.Type, chooser.Subject); name != side {
			who = name
		}
	}
	return who + " " + verbOf(chooser.Line)
}

// Occasion gives the comment on a table's choice as a clause, or nothing.
func Occasion(choice *program.Line) string {
	if choice.Doc == "" || choice.Block.Kind != grammar.Table {
		return ""
	}
	text := strings.TrimSuffix(sentence(choice), ".")
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToLower(first)) + text[size:]
}

// nameOfLikes names a thing, or the entry of a team that stands for others.
func nameOfLikes(b *board.Board, t program.Type, thing program.Value) string {
	if t.Kind == program.Team && b.HasLike(thing) {
		return b.Entries[b.Teams[thing].Entry]
	}
	return b.Format(t, thing)
}

func verbOf(choice *program.Line) string {
	switch {
	case choice.Block.Kind == grammar.Order:
		return "gives"
	case choice.OptionType().Kind == program.Flag:
		return Words(choice.Name) + ":"
	}
	return Words(choice.Name)
}

// Option puts an option in words. Targets are the teams whose hits an order's choice counts.
func Option(b *board.Board, choice *program.Line, option program.Value, targets []program.Value) string {
	switch t := choice.OptionType(); {
	case choice.Block.Kind == grammar.Order:
		return Counted(int(option), "hit", "hits") + " to " + Targets(b, choice, targets)
	case t.Kind == program.Flag:
		return either(option != 0, "yes", "no")
	case t.Kind == program.Word:
		return Words(t.Format(option))
	case t.Kind.Optional() && option == program.None:
		return AsUsual
	default:
		return b.Format(t, option)
	}
}

// Targets names the teams whose hits an order's choice counts, by their entries, or else quotes its condition.
func Targets(b *board.Board, choice *program.Line, targets []program.Value) string {
	var entries []string
	for _, team := range targets {
		if entry := b.Entries[b.Teams[team].Entry]; !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	if entries == nil {
		return fmt.Sprintf("the teams that %q favours", Words(choice.Name))
	}
	return Series(entries)
}

func goalText(goal *board.Goal) string {
	if goal.IsFlag() {
		return fmt.Sprintf("the attackers' chance of %q", Words(goal.Name))
	}
	return fmt.Sprintf("the attackers' mean %q", Words(goal.Name))
}

func worthText(goal *board.Goal, worth float64) string {
	if goal.IsFlag() {
		return fmt.Sprintf("%.1f%%", math.Abs(100*worth))
	}
	return hundredths(worth)
}
