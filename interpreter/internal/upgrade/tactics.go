package upgrade

import (
	"context"
	"fmt"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A Tester works out a scenario's odds, and holds them to its `expect` if it has one.
type Tester func(context.Context, *folder.Game, *scenario.Document, Method) Verdict

// A Method says how odds are worked out. The zero Method is that of `hulldown test`.
type Method struct {
	Budget float64
	Trials int
}

// A Verdict is what a [Tester] finds.
type Verdict uint8

// The verdicts.
const (
	Holds Verdict = iota
	Fails
	Stops // with an error
	TooLarge
)

// keepUsualTactics adds `tactics: usual` to the scenarios of a group that best play would break.
func (d *draft) keepUsualTactics(ctx context.Context, group []string, test Tester) {
	reasons := map[*scenario.Document]string{}
	for _, g := range d.Fork(group).Games() {
		for _, document := range g.Scenarios {
			if g.Program == nil || reasons[document] != "" || ctx.Err() != nil {
				continue
			}
			if reason := whyUsual(ctx, g, document, test); reason != "" {
				reasons[document] = reason
			}
		}
	}
	for _, path := range group {
		d.addUsualTactics(d.File(path), reasons)
	}
}

func (d *draft) addUsualTactics(file *folder.File, reasons map[*scenario.Document]string) {
	var patches []grammar.Patch
	var steps []string
	for _, document := range file.Scenarios {
		if reasons[document] == "" {
			continue
		}
		where := ""
		if len(file.Scenarios) > 1 {
			where = fmt.Sprintf(" in `%s`", document.Name)
		}
		patches = append(patches, document.AddingUsualTactics())
		steps = append(steps, fmt.Sprintf("has `tactics: usual`%s, since %s", where, reasons[document]))
	}
	patched := d.Fork(d.Paths)
	patched.Apply(patches...)
	if len(patched.File(file.Path).Scenarios) == len(file.Scenarios) { // YAML has forms that no patch foresees
		d.Folder = patched
		d.steps[d.Key(file.Path)] = append(d.steps[d.Key(file.Path)], steps...)
	}
}

// whyUsual says why a scenario needs the usual tactics, or gives "" if it does not.
func whyUsual(ctx context.Context, g *folder.Game, document *scenario.Document, test Tester) string {
	b, checks, err := layOut(ctx, g.Program, document)
	if err != nil || !checks.MayRestOnUsualTactics {
		return ""
	}
	// With nothing to hold the odds to, only errors are sought, and a rehearsal finds those of a large fight.
	method := Method{Budget: 0.05}
	if document.HasExpect() {
		method = Method{}
	}
	best := test(ctx, g, document, method)
	if best == Holds {
		return ""
	}
	asUsual := document.WithUsualTactics()
	usual := test(ctx, g, asUsual, method)
	switch {
	case usual == Stops:
	case best == Stops || best == TooLarge && stopsByChoice(ctx, b):
		return "best play tries an option that stops with an error"
	case !document.HasExpect():
	case usual == Holds && best == Fails:
		return "its `expect` does not hold under best play"
	case usual == Holds, usual == TooLarge && hasChoices(ctx, b) && test(ctx, g, asUsual, Method{Trials: 2000}) == Holds:
		return "best play is past the budget"
	}
	return ""
}

func stopsByChoice(ctx context.Context, b *board.Board) bool {
	_, err := rehearseChoices(ctx, b)
	return err != nil && playOften(ctx, b, choiceRehearsals, nil) == nil
}

func hasChoices(ctx context.Context, b *board.Board) bool {
	chooses, _ := rehearseChoices(ctx, b)
	return chooses
}
