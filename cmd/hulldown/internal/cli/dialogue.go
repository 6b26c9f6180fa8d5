package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
	"github.com/hulldown/hulldown/interpreter"
)

// A dialogue is the referee's side of one fight. Every answer replays the fight from its start.
type dialogue struct {
	env     *env
	fight   *interpreter.Fight
	options interpreter.RefereeOptions
	advises bool
	random  *rand.Rand
	out     *render.Serial
	keep    func(*interpreter.Ruling) error // is given each ruling that stands

	in           *lineReader
	ruling       *interpreter.Ruling
	illegal      *interpreter.IllegalError // the last answer's fault, while its nearest allocation is on offer
	isPastBudget bool
	isKept       bool // keep has taken the ruling
}

const refereeHelp = `Dice: their faces, as in 4 2 6 or 426. Enter rolls them.
A choice: its number, or its first letters. Enter takes the one that is marked.
An allocation: a letter, or a team's number or name for each hit, as in 1 1 3.
  Or say who hit each team, as in "tank-1: scouts, scouts; tank-2: guns".
undo: take back the last answer, as often as you like.
quit: stop, and list the answers so far.`

// hold goes on from some answers until the players stop. However that comes about, they are left with their answers.
func (d *dialogue) hold(answers interpreter.Answers) (err error) {
	d.in = newLineReader(d.env.ctx, d.env.stdin)
	if d.env.stdinIsTerminal {
		d.out.Note("Enter rolls the dice or takes the marked option. Or type undo, help or quit.")
	}
	if d.ruling, err = d.fight.Referee(d.env.ctx, answers, d.options); err != nil {
		d.out.Tell(d.ruling)
		return err
	}
	for err = d.goOn(); err == nil; {
		err = d.exchange()
	}
	if d.isUnfinished() || !d.isKept {
		fmt.Fprintln(d.out)
		d.out.Note("Stopped. With these lines, the scenario goes on from here:")
		d.out.List(d.ruling.Answers)
	}
	// Once the fight is over, Ctrl-C is just another way to leave.
	if errors.Is(err, io.EOF) || errors.Is(err, context.Canceled) && !d.isUnfinished() {
		return nil
	}
	return err
}

func (d *dialogue) isUnfinished() bool { return d.ruling.Question != nil }

// goOn tells what is new of the ruling, and puts its question.
func (d *dialogue) goOn() error {
	d.illegal = nil
	err := d.keep(d.ruling)
	d.isKept = err == nil
	if err != nil {
		return err
	}
	d.out.Tell(d.ruling)
	if d.ruling.Question == nil {
		if d.env.stdinIsTerminal {
			fmt.Fprintln(d.out)
			d.out.Note("That is the end. Enter leaves, and undo goes back.")
		}
		return nil
	}
	if err := d.advise(); err != nil {
		return err
	}
	d.out.TellOutlook(d.ruling.Outlook)
	d.out.Ask(d.ruling)
	return nil
}

// advise adds best play to the ruling, and says so if that takes a while.
func (d *dialogue) advise() error {
	if !d.advises {
		return nil
	}
	if err := d.out.Flush(); err != nil {
		return err
	}
	options := d.options
	options.Advice = true
	done := d.env.whileWaiting("Working out best play… (--no-advice does without it)")
	advised, err := d.fight.Referee(d.env.ctx, d.ruling.Answers, options)
	done()
	if err != nil {
		return err
	}
	d.ruling = advised
	if advised.Outlook == nil && !d.isPastBudget {
		fmt.Fprintln(d.out)
		d.out.Note("Best play is past the budget, so there are no odds to show. Enter follows standing orders.")
	}
	d.isPastBudget = advised.Outlook == nil
	return nil
}

// whileWaiting shows a message on a terminal, if some work is slow, until the function that it gives is called.
func (e *env) whileWaiting(message string) (done func()) {
	if !e.stderr.isTerminal {
		return func() {}
	}
	shown := make(chan struct{})
	timer := time.AfterFunc(time.Second/2, func() {
		fmt.Fprint(e.stderr, e.stderr.style.Dim(message))
		close(shown)
	})
	return func() {
		if !timer.Stop() {
			<-shown
			fmt.Fprint(e.stderr, "\r\x1b[K")
		}
	}
}

// exchange takes one line from the players. It gives [io.EOF] once they stop.
func (d *dialogue) exchange() error {
	text, err := d.listen()
	word := strings.ToLower(text)
	switch {
	case errors.Is(err, io.EOF) && d.illegal != nil && !d.env.stdinIsTerminal:
		return d.stopAtIllegal()
	case err != nil:
		return err
	case word == "quit" || word == "exit" || text == "" && d.ruling.Question == nil:
		return io.EOF
	case word == "help" || word == "?":
		d.out.Note(refereeHelp)
		return nil
	case d.illegal != nil && (text == "" || word == "yes" || word == "y"):
		return d.answer(d.illegal.Nearest.String())
	case d.illegal != nil && !d.env.stdinIsTerminal:
		return d.stopAtIllegal()
	case d.illegal != nil && word == "undo":
		return d.goOn() // the refused allocation is all that there is to take back
	case word == "undo":
		return d.undo()
	case text == "":
		return d.answer(d.byDefault())
	}
	return d.answer(text)
}

func (d *dialogue) listen() (string, error) {
	const prompt = "? "
	if d.env.stdinIsTerminal {
		fmt.Fprint(d.out, d.env.stdout.style.Bold(prompt))
	}
	if err := d.out.Flush(); err != nil {
		return "", err
	}
	text, err := d.in.next()
	switch {
	case d.env.stdinIsTerminal && err != nil:
		fmt.Fprintln(d.out) // Ctrl-C and Ctrl-D end no line
	case !d.env.stdinIsTerminal && err == nil && (text != "" || d.ruling.Question != nil):
		fmt.Fprintln(d.out, strings.TrimSpace(prompt+terminal.Printable(text)))
	}
	return text, err
}

// byDefault gives the answer that Enter stands for, and says what it is.
func (d *dialogue) byDefault() string {
	q := d.ruling.Question
	if q.Kind != interpreter.DiceQuestion {
		d.out.Note("Taken: " + q.Options[q.Best].Text)
		return q.Options[q.Best].Answer
	}
	var numbers, faces []string
	for range q.Dice {
		face := d.random.IntN(len(q.Faces))
		numbers = append(numbers, strconv.Itoa(face+1))
		faces = append(faces, q.Faces[face])
	}
	d.out.Note("Rolled: " + strings.Join(faces, " "))
	return strings.Join(numbers, " ")
}

func (d *dialogue) answer(text string) error {
	answers, err := d.ruling.Answer(text)
	if illegal, is := errors.AsType[*interpreter.IllegalError](err); is {
		d.illegal = illegal
		d.out.Refuse(d.ruling.Question, illegal)
		return nil
	}
	if err != nil {
		return d.slip(err)
	}
	ruling, err := d.fight.Referee(d.env.ctx, answers, d.options)
	if err != nil {
		return d.slip(err)
	}
	d.ruling = ruling
	return d.goOn()
}

func (d *dialogue) undo() error {
	answers, wasAny := d.ruling.Undo()
	if !wasAny {
		return d.slip(errors.New("there is no answer to undo"))
	}
	ruling, err := d.fight.Referee(d.env.ctx, answers, d.options)
	if err != nil {
		return err
	}
	d.ruling = ruling
	d.out.Note("Undone.")
	d.out.Skip(ruling)
	return d.goOn()
}

// slip says what is wrong with an answer. On a pipe it stops, since every later line would answer the wrong question.
func (d *dialogue) slip(err error) error {
	if d.env.ctx.Err() != nil {
		return err
	}
	text := err.Error()
	if faults, placed := faultsIn(err); faults != nil && !placed {
		text = strings.TrimSpace(faults[0].Message + "\n  " + faults[0].Hint)
	}
	if !d.env.stdinIsTerminal {
		return fmt.Errorf("line %d of the answers: %s", d.in.number, text)
	}
	d.out.Warn("Not taken: " + text)
	return nil
}

func (d *dialogue) stopAtIllegal() error {
	message := fmt.Sprintf("an allocation breaks the rule `%s`", d.illegal.Rule)
	return hinted(message, "Mend it, or put `yes` on the next line to take the nearest legal one.")
}
