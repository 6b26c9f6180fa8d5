package narrate_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play"
	"github.com/hulldown/hulldown/interpreter/internal/play/narrate"
	"github.com/hulldown/hulldown/interpreter/internal/rules/compile"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

var update = flag.Bool("update", false, "rewrite the stories in testdata")

const storiesPath = "testdata/stories.txtar"

func TestStories(t *testing.T) {
	archive, err := txtar.ParseFile(storiesPath)
	must(t, err)
	var fight *board.Board
	var players narrate.Players
	for i, file := range archive.Files {
		if strings.HasSuffix(file.Name, ".yaml") {
			fight, players = layOut(t, file)
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			got := written(narrate.Play(t.Context(), fight, players, strings.HasSuffix(file.Name, "explained")))
			archive.Files[i].Data = []byte(got)
			if got != string(file.Data) && !*update {
				t.Errorf("the story is\n%s\nwant\n%s", got, file.Data)
			}
		})
	}
	if *update {
		must(t, os.WriteFile(storiesPath, txtar.Format(archive), 0o600))
	}
}

// However it is told, a play is the one that nobody watches, and its story shows every die in order.
func TestTellingChangesNothing(t *testing.T) {
	archive, err := txtar.ParseFile(storiesPath)
	must(t, err)
	for _, file := range archive.Files {
		if !strings.HasSuffix(file.Name, ".yaml") {
			continue
		}
		fight, _ := layOut(t, file)
		for seed := range uint64(20) {
			story, err := narrate.Play(t.Context(), fight, narrate.Players{Seed: seed}, seed%2 == 1)
			must(t, err)
			var shown []int
			for _, event := range story.Events {
				shown = append(shown, event.Dice...)
			}
			if !slices.Equal(shown, story.Dice) {
				t.Errorf("%s, seed %d: the story shows the dice %v, want %v", file.Name, seed, shown, story.Dice)
			}
			if !slices.Equal(story.State, unwatched(t, fight, story.Dice)) {
				t.Errorf("%s, seed %d: the play ends otherwise when nobody watches it", file.Name, seed)
			}
		}
	}
}

func TestHitsAreCountedByScorerAndTarget(t *testing.T) {
	fight, players := layOut(t, txtar.File{Name: "hits.yaml", Data: []byte(`
play: shooting
range: 10in
attackers: [{name: ann, weapons: [{name: rifle, shots: 3}, {name: pistol, range: 6in}]}]
defenders: [{name: left}, {name: right}]
dice: [6, 6, 6, 6, 6, 6, 6]`)})
	story, err := narrate.Play(t.Context(), fight, players, false)
	must(t, err)
	want := []narrate.Hits{{By: 0, Target: 1, Count: 2}, {By: 0, Target: 2, Count: 1}} // the pistol's is lost
	if !reflect.DeepEqual(story.Hits, want) {
		t.Errorf("the hits are %v, want %v", story.Hits, want)
	}
}

// layOut sets a scenario up on the game in testdata.
func layOut(t *testing.T, file txtar.File) (*board.Board, narrate.Players) {
	t.Helper()
	flat, problems := layer.Loader{ReadFile: os.ReadFile}.Load(layer.Ref{Name: "testdata/game.rules"})
	must(t, problems.Err())
	rules, problems := compile.Compile(flat)
	must(t, problems.Err())
	documents, problems := scenario.Parse(file.Name, file.Data)
	must(t, problems.Err())
	setup, problems := documents[0].Bind(rules, nil)
	must(t, problems.Err())
	fight, _, err := play.LayOut(t.Context(), rules, setup)
	must(t, err)
	return fight, narrate.Players{Answers: documents[0].Answers}
}

// unwatched gives the state in which a play with some dice ends.
func unwatched(t *testing.T, fight *board.Board, faces []int) []program.Value {
	t.Helper()
	game := play.NewGame(t.Context(), fight, func(*program.Line, int) int {
		face := faces[0]
		faces = faces[1:]
		return face
	})
	must(t, game.Play())
	return game.State
}

func written(story narrate.Story, err error) string {
	var text strings.Builder
	for _, event := range story.Events {
		fmt.Fprintf(&text, "%-11s%s%s", event.Kind, strings.Repeat("  ", event.Depth), event.Text)
		if len(event.Dice) > 0 {
			fmt.Fprintf(&text, "  %v", event.Dice)
		}
		text.WriteByte('\n')
	}
	if faults, ok := errors.AsType[grammar.Diagnostics](err); ok {
		fmt.Fprintf(&text, "%s: %s\n", faults[0].Code, faults[0].Message)
	} else if err != nil {
		fmt.Fprintln(&text, err)
	}
	return text.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
