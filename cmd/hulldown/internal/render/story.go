package render

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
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

// WriteStory tells a play of the named scenario, and ends with its outcome if it has one.
// Columns is the width of the terminal, or 0 if there is none.
func WriteStory(to io.Writer, name string, play *interpreter.Play, style terminal.Style, columns int) error {
	p := newTeller(to, style, columns)
	p.files = shortNames(play.Trace)
	if play.Seeded {
		name += fmt.Sprintf(" (seed %d)", play.Seed)
	}
	fmt.Fprintln(p, style.Bold(terminal.Printable(name)))
	if play.Tactics == interpreter.StandingOrders {
		fmt.Fprintln(p, style.Dim("Best play is past the budget, so the players follow standing orders."))
	}
	for _, event := range play.Trace {
		p.event(event)
	}
	p.ending(play)
	return p.Flush()
}

// A teller writes one story.
type teller struct {
	*bufio.Writer
	style  terminal.Style
	width  int
	narrow bool
	files  map[string]string
	cited  string // the rule beside the last line
}

func newTeller(to io.Writer, style terminal.Style, columns int) *teller {
	p := &teller{Writer: bufio.NewWriter(to), style: style, width: textWidth}
	p.narrow = columns > 0 && columns < fullWidth
	if p.narrow {
		p.width = max(leastWidth, columns-placeWidth-2)
	}
	return p
}

// shortNames drops the folder from each file of a trace, unless that would make two look alike.
func shortNames(trace []interpreter.Event) map[string]string {
	short := map[string]string{}
	sharing := map[string]int{}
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
func (p *teller) cite(event interpreter.Event) string {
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

func (p *teller) event(event interpreter.Event) {
	if event.Depth == 0 {
		fmt.Fprintln(p)
	}
	indent := strings.Repeat("  ", event.Depth)
	paint := func(text string) string { return text }
	text := event.Text
	switch event.Kind {
	case interpreter.StepEvent:
		paint = p.style.Bold
	case interpreter.SubjectEvent, interpreter.StandingEvent:
		paint = p.style.Cyan
	case interpreter.ChangeEvent:
		paint = p.style.Yellow
		text = "* " + text
	case interpreter.ChoiceEvent:
		paint = p.style.Green
		text = "> " + text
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

func (p *teller) ending(play *interpreter.Play) {
	if play.Outcomes != nil {
		p.outcome(play)
	}
	if play.CutShort {
		const stopped = "No outcome: the play had not ended. It never could, or it reached the limit on its length."
		fmt.Fprintf(p, "\n%s\n", p.style.Bold(stopped))
	}
}

// outcome gives the totals, every state that changed, and what it takes to replay it.
func (p *teller) outcome(play *interpreter.Play) {
	var totals []string
	var changes []interpreter.Result
	for _, final := range play.Outcomes {
		if final.Owner == "" {
			totals = append(totals, final.Name+" "+final.Value)
		} else if final.Value != final.Start {
			changes = append(changes, final)
		}
	}
	fmt.Fprintf(p, "\n%s\n", p.style.Bold("Outcome: "+strings.Join(totals, ", ")))
	// Those that met the same fate share a line.
	byOwner := result.GroupBy(changes, func(final interpreter.Result) string { return final.Owner })
	fateOf := func(own []interpreter.Result) string { return strings.Join(result.Map(own, Fate), ", ") }
	for _, met := range result.GroupBy(byOwner, fateOf) {
		owners := result.Map(met, func(own []interpreter.Result) string { return own[0].Owner })
		for _, line := range wrap(fateOf(met[0])+": "+strings.Join(owners, ", "), p.width) {
			fmt.Fprintln(p, "  "+line)
		}
	}
	if len(play.Dice) > 0 || len(play.Choices) > 0 || len(play.Allocations) > 0 {
		p.answers(play.Replay)
	}
}

// answers are not indented, so that they can be pasted into a scenario.
func (p *teller) answers(answers interpreter.Answers) {
	fmt.Fprintln(p)
	for line := range strings.Lines(answers.String()) {
		fmt.Fprintln(p, p.style.Dim(terminal.Printable(strings.TrimSuffix(line, "\n"))))
	}
}

// Fate puts the final value of a state in a word or two.
func Fate(final interpreter.Result) string {
	fate := final.Value
	switch {
	case final.Flag && fate == "true":
		fate = final.Attribute
	case final.Flag:
		fate = "not " + final.Attribute
	case strings.IndexAny(fate, "-0123456789") == 0: // a number, a length or a score
		fate = final.Attribute + " " + fate
	}
	return strings.ReplaceAll(fate, "_", " ")
}

// A Story is a play in the form that `run --format json` prints.
type Story struct {
	Name        string                   `json:"name"`
	Seed        *uint64                  `json:"seed"` // null if the dice were given
	Dice        []int                    `json:"dice"`
	Choices     []string                 `json:"choices,omitempty"`
	Allocations []interpreter.Allocation `json:"allocations,omitempty"`
	Tactics     interpreter.Tactics      `json:"tactics,omitempty"`  // left out unless standing orders were followed
	Outcomes    map[string]any           `json:"outcomes,omitempty"` // left out if an error stopped the play
	CutShort    bool                     `json:"cut_short,omitempty"`
	Positions   map[string][2]float64    `json:"positions,omitempty"`
	Trace       []StoryEvent             `json:"trace"`
}

// A StoryEvent is one event of a story's trace.
type StoryEvent struct {
	Kind  interpreter.EventKind `json:"kind"`
	Depth int                   `json:"depth"`
	Text  string                `json:"text"`
	Dice  []int                 `json:"dice,omitempty"`
	Rule  string                `json:"rule"`
	File  string                `json:"file"`
	Line  int                   `json:"line"`
}

// StoryOf puts a play of the named scenario in a form that is ready for encoding/json.
func StoryOf(name string, play *interpreter.Play) Story {
	story := Story{
		Name: name, Dice: play.Dice, Choices: play.Choices, Allocations: play.Allocations, CutShort: play.CutShort,
		Trace: make([]StoryEvent, len(play.Trace)), Outcomes: map[string]any{}, Positions: map[string][2]float64{},
	}
	if play.Seeded {
		story.Seed = &play.Seed
	}
	if play.Tactics == interpreter.StandingOrders {
		story.Tactics = play.Tactics
	}
	for _, final := range play.Outcomes {
		story.Outcomes[final.Name] = final.Value
		if final.Numeric || final.Flag {
			story.Outcomes[final.Name] = json.RawMessage(final.Value)
		}
	}
	for team, at := range play.Positions {
		story.Positions[team] = [2]float64{at.X, at.Y}
	}
	for i, event := range play.Trace {
		at := event.Span.Position()
		story.Trace[i] = StoryEvent{event.Kind, event.Depth, event.Text, event.Dice, event.Rule, at.File, at.Line}
	}
	return story
}
