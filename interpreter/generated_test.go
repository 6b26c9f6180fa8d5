package interpreter

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/hulldown/hulldown/internal/thorough"
)

// A phrasebook makes random text. Each of its sections lists phrases, one a line, except that those in
// capitals are a single phrase. <name> in a phrase stands for a phrase of that section, and <#> for a fresh number.
type phrasebook map[string][]string

func readPhrasebook(t *testing.T, path string) phrasebook {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	book := phrasebook{}
	for _, section := range txtar.Parse(data).Files {
		text := strings.TrimSuffix(string(section.Data), "\n")
		book[section.Name] = strings.Split(text, "\n")
		if section.Name == strings.ToUpper(section.Name) {
			book[section.Name] = []string{text}
		}
	}
	return book
}

var blank = regexp.MustCompile(`<([a-zA-Z_#]+)>`)

func (book phrasebook) write(section string, random *rand.Rand) string {
	numbers := 0
	var fill func(string) string
	fill = func(name string) string {
		name = strings.Trim(name, "<>")
		if name == "#" {
			numbers++
			return strconv.Itoa(numbers)
		}
		phrase := book[name][random.IntN(len(book[name]))]
		return blank.ReplaceAllStringFunc(strings.ReplaceAll(phrase, `\n`, "\n"), fill)
	}
	return fill(section)
}

func TestEnginesMatchEveryPlayOfGeneratedFights(t *testing.T) {
	for sort, all := range map[string]int{"games": 400, "house-rules": 150, "loops": 150, "platoons": 300} {
		t.Run(sort, func(t *testing.T) {
			t.Parallel()
			book := readPhrasebook(t, "testdata/"+sort+".txtar")
			fights := thorough.Cases(t, all)
			tested := 0
			for seed := range uint64(fights) {
				random := rand.New(rand.NewPCG(seed, 1))
				rules := book.write("RULES", random)
				scenario := book.write("SCENARIO", random)
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					t.Logf("\n%s\n%s", rules, scenario)
					if holdToOracle(t, setUpText(t, rules, scenario), 3000) {
						tested++
					}
				})
			}
			t.Logf("%d fights were tested", tested)
			if tested < fights/3 {
				t.Error("too many of the fights were certain, or too long to enumerate")
			}
		})
	}
}

func TestEnginesMatchEveryPlayInCorners(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/corners.txtar")
	if err != nil {
		t.Fatal(err)
	}
	games := archive.Files[:len(archive.Files)-1]
	scenario := archive.Files[len(archive.Files)-1]
	for _, game := range games {
		t.Run(game.Name, func(t *testing.T) {
			fight := setUpText(t, string(game.Data), string(scenario.Data))
			if plays := enumerate(t.Context(), fight, 100); len(plays.faults) > 0 || plays.tooMany {
				t.Fatalf("the plays cannot be enumerated: %v", plays.faults)
			}
			holdToOracle(t, fight, 100)
		})
	}
}
