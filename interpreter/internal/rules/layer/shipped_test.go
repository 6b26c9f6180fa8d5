package layer_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/compile"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/rulesets"
)

var (
	editions   = []string{"fow-v3", "fow-v4", "team-yankee"}
	otherGames = []string{"axis-allies", "risk", "wh40k"}
	houseRules = []string{
		"house/as-translated", "house/immobilised", "house/no-firepower", "house/second-bail-destroys",
		"house/spare-the-bailed",
	}
)

func TestBuiltInListsWholeRulesets(t *testing.T) {
	var names []string
	for _, summary := range layer.BuiltIn() {
		names = append(names, summary.Name)
		if !strings.HasSuffix(summary.Description, ".") {
			t.Errorf("%s is described as %q, which is not a whole sentence", summary.Name, summary.Description)
		}
	}
	if want := slices.Concat(editions, otherGames, houseRules); !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}

func TestShippedRulesetsCompileAndPrint(t *testing.T) {
	for _, edition := range editions {
		sets := [][]string{{edition}, append([]string{edition}, houseRules...)}
		for _, house := range houseRules {
			sets = append(sets, []string{edition, house})
		}
		for _, names := range sets {
			t.Run(strings.Join(names, "+"), func(t *testing.T) {
				flat := mustLoad(t, layer.Loader{}, names...)
				forms := []*layer.Ruleset{flat}
				if len(names) != 2 {
					forms = append(forms, checkRoundTrip(t, flat))
				}
				for _, ruleset := range forms {
					// A house rule may leave one of a later edition's changes with nothing to do.
					mayWarn := edition != editions[0] && len(names) > 1
					if _, problems := compile.Compile(ruleset); problems.Err() != nil || len(problems) > 0 && !mayWarn {
						t.Fatal(problems)
					}
				}
			})
		}
	}
}

func TestCopiesLoadAsTheBuiltInFilesDo(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, rulesets.Files()))
	for _, name := range slices.Concat(editions, otherGames, houseRules) {
		original := mustLoad(t, layer.Loader{}, name)
		copied := mustLoad(t, layer.Loader{}, filepath.Join(folder, name+".rules"))
		if meaning(copied) != meaning(original) || len(copied.Changes) != len(original.Changes) {
			t.Errorf("the copy of %s differs", name)
		}
		top := func(r *layer.Ruleset) *grammar.Source { return r.Files[len(r.Files)-1].Source }
		if !original.IsBuiltIn(top(original)) || copied.IsBuiltIn(top(copied)) {
			t.Errorf("%s and its copy are not told apart", name)
		}
	}
}

func TestHouseRulesApplyToAnUneditedCopy(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, rulesets.Files()))
	flat := mustLoad(t, layer.Loader{}, filepath.Join(folder, "fow-v3.rules"), "house/immobilised")
	same(t, meaning(flat), meaning(mustLoad(t, layer.Loader{}, "house/immobilised")))
}

func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		mustLoad(b, layer.Loader{}, "fow-v3")
	}
}

// BenchmarkParse is the part of BenchmarkLoad that belongs to the grammar.
func BenchmarkParse(b *testing.B) {
	files := mustLoad(b, layer.Loader{}, "fow-v3").Files
	for b.Loop() {
		for _, f := range files {
			if _, problems := grammar.Parse(f.Source); problems != nil {
				b.Fatal(problems)
			}
		}
	}
}
