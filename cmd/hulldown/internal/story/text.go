// Package story presents a play: as text for a player, and as JSON for a program.
package story

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/interpreter"
)

// The story takes textWidth columns, and the rule behind each line stands to the right of it.
// A terminal narrower than fullWidth has room for the rule's file and line, but not for its name.
const (
	textWidth  = 68
	fullWidth  = 120
	placeWidth = 22
	leastWidth = 40
)

// Write tells a play of the named scenario, and ends with its outcome if it has one.
// Columns is the width of the terminal, or 0 if there is none.
func Write(to io.Writer, name string, play *interpreter.Play, style terminal.Style, columns int) error {
	p := &printer{Writer: bufio.NewWriter(to), style: style, width: textWidth, files: shortNames(play.Trace)}
	if p.narrow = columns > 0 && columns < fullWidth; p.narrow {
		p.width = max(leastWidth, columns-placeWidth-2)
	}
	if play.Seeded {
		name += fmt.Sprintf(" (seed %d)", play.Seed)
	}
	fmt.Fprintln(p, style.Bold(terminal.Printable(name)))
	for _, event := range play.Trace {
		p.event(event)
	}
	if play.Outcomes != nil {
		p.outcome(play)
	}
	if play.CutShort {
		const stopped = "No outcome: the play had not ended. It never could, or it reached the limit on its length."
		fmt.Fprintf(p, "\n%s\n", style.Bold(stopped))
	}
	return p.Flush()
}

type printer struct {
	*bufio.Writer
	style  terminal.Style
	width  int
	narrow bool
	files  map[string]string
	cited  string // the rule beside the last line
}

// shortNames drops the folder from each file of a trace, unless that would make two look alike.
func shortNames(trace []interpreter.Event) map[string]string {
	short, sharing := map[string]string{}, map[string]int{}
	for _, event := range trace {
		if file := event.Span.Source.Name; short[file] == "" {
			short[file] = filepath.Base(file)
			sharing[short[file]]++
		}
	}
	for file, name := range short {
		if sharing[name] > 1 {
			short[file] = file
		}
	}
	return short
}

// cite gives the rule behind an event, unless it has just been given.
func (p *printer) cite(event interpreter.Event) string {
	if event.Rule == p.cited {
		return ""
	}
	p.cited = event.Rule
	at := event.Span.Position()
	place := terminal.Printable(fmt.Sprintf("%s:%d", p.files[at.File], at.Line))
	if p.narrow {
		return place
	}
	return place + " " + event.Rule
}

func (p *printer) event(event interpreter.Event) {
	if event.Depth == 0 {
		fmt.Fprintln(p)
	}
	indent, paint := strings.Repeat("  ", event.Depth), func(text string) string { return text }
	text := event.Text
	switch event.Kind {
	case interpreter.StepEvent:
		paint = p.style.Bold
	case interpreter.SubjectEvent, interpreter.StandingEvent:
		paint = p.style.Cyan
	case interpreter.ChangeEvent:
		paint, text = p.style.Yellow, "* "+text
	case interpreter.ReasonEvent, interpreter.SkipEvent:
		paint = p.style.Dim
	default: // plain text
	}
	source := p.cite(event)
	for i, line := range wrap(text, p.width-len(indent)) {
		if i > 0 || source == "" {
			fmt.Fprintln(p, indent+paint(line))
			continue
		}
		gap := strings.Repeat(" ", max(0, p.width-len(indent)-terminal.Width(line))+2)
		fmt.Fprintln(p, indent+paint(line)+gap+p.style.Dim(source))
	}
}

// wrap breaks text between words, and indents each line after the first.
func wrap(text string, width int) []string {
	var lines []string
	words := strings.Fields(terminal.Printable(text))
	// A verdict such as "→ strikes, 1 hit" stays in one piece.
	if arrow := slices.Index(words, "→"); arrow >= 0 && len(words)-arrow <= 4 {
		words = append(words[:arrow], strings.Join(words[arrow:], " "))
	}
	for _, word := range words {
		switch last := len(lines) - 1; {
		case last < 0:
			lines = append(lines, word)
		case terminal.Width(lines[last]+" "+word) > width:
			lines = append(lines, "   "+word)
		default:
			lines[last] += " " + word
		}
	}
	return lines
}

// outcome gives the totals, every state that changed, and the dice.
func (p *printer) outcome(play *interpreter.Play) {
	var totals, owners []string
	changes := map[string][]string{}
	for _, result := range play.Outcomes {
		if result.Owner == "" {
			totals = append(totals, result.Name+" "+result.Value)
		} else if result.Value != result.Start {
			if changes[result.Owner] == nil {
				owners = append(owners, result.Owner)
			}
			changes[result.Owner] = append(changes[result.Owner], Fate(result))
		}
	}
	fmt.Fprintf(p, "\n%s\n", p.style.Bold("Outcome: "+strings.Join(totals, ", ")))
	// Those that met the same fate share a line.
	var fates []string
	met := map[string][]string{}
	for _, owner := range owners {
		fate := strings.Join(changes[owner], ", ")
		if met[fate] == nil {
			fates = append(fates, fate)
		}
		met[fate] = append(met[fate], owner)
	}
	for _, fate := range fates {
		for _, line := range wrap(fate+": "+strings.Join(met[fate], ", "), p.width) {
			fmt.Fprintln(p, "  "+line)
		}
	}
	if len(play.Dice) > 0 {
		fmt.Fprintln(p, p.style.Dim("  dice: "+strings.ReplaceAll(strings.Trim(fmt.Sprint(play.Dice), "[]"), " ", ",")))
	}
}

// Fate puts the final value of a state in a word or two.
func Fate(result interpreter.Result) string {
	fate := result.Value
	switch {
	case fate == "true":
		fate = result.Attribute
	case fate == "false":
		fate = "not " + result.Attribute
	case strings.IndexAny(fate, "-0123456789") == 0:
		fate = result.Attribute + " " + fate
	}
	return strings.ReplaceAll(fate, "_", " ")
}
