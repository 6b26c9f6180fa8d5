package layer_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/internal/thorough"
)

const base = `let reach = 1
value score { a: 1 when x
  b: 2 when y
  c: 3
  d: plus 1 }
sequence play { a: one()
  b: two()
  c: three()
  d: four() }
`

// A club is a base and some random overlays on it. Few names are drawn on, so that edits often meet.
type club struct {
	*rand.Rand
	files    files
	overlays []string
}

func (c *club) pick(choices ...string) string { return choices[c.IntN(len(choices))] }

func (c *club) statement() string {
	if c.IntN(8) == 0 {
		return c.pick("replace reach = 2", "replace reach = 3", "remove reach", "let extra = 1", "let extra = 2",
			"replace play { a: one() }", "remove play")
	}
	block := "score"
	body := c.pick("4 when x", "5 when y", "plus 2", "at least 3")
	if c.IntN(3) == 0 {
		block = "play"
		body = c.pick("five()", "six()")
	}
	old := c.pick("a", "b", "c", "d")
	fresh := c.pick("p", "q", "r")
	place := c.pick(" before ", " after ") + c.pick("a", "b", "c", "d", "a", "b", "c", "d", "p")
	edit := c.pick("add "+fresh+": "+body, "add "+fresh+place+": "+body, "add "+fresh+place+": "+body,
		"replace "+old+": "+body, "remove "+old, "move "+old+place)
	return "amend " + block + " { " + edit + " }"
}

// write adds an overlay that loads by itself, unless the files that it uses clash.
func (c *club) write(name string, uses ...string) {
	text := ""
	for _, used := range uses {
		text += fmt.Sprintf("use %q\n", used)
	}
	for range 1 + c.IntN(3) {
		longer := text + c.statement() + "\n"
		c.files[name] = longer
		if _, problems := load(c.files.loader(), name); len(problems) == 0 {
			text = longer
		}
	}
	c.files[name] = text
	c.overlays = append(c.overlays, name)
}

// forClubs checks a property on many clubs, enough of which must load and enough of which must not.
func forClubs(t *testing.T, check func(t *testing.T, c *club)) {
	clubs := thorough.Cases(t, 200)
	loaded := 0
	for seed := range uint64(clubs) {
		c := &club{Rand: rand.New(rand.NewPCG(seed, 1)), files: files{"base.rules": base}}
		for i := range 2 + c.IntN(2) {
			uses := []string{"base.rules"}
			for _, earlier := range c.overlays {
				if c.IntN(4) == 0 {
					uses = append(uses, earlier)
				}
			}
			c.write(fmt.Sprintf("o%d.rules", i), uses...)
		}
		if _, problems := load(c.files.loader(), c.overlays...); len(problems) == 0 {
			loaded++
		}
		if !t.Run(fmt.Sprint(seed), func(t *testing.T) { check(t, c) }) {
			for _, name := range slices.Sorted(maps.Keys(c.files)) {
				t.Logf("-- %s --\n%s", name, c.files[name])
			}
			return
		}
	}
	if loaded < clubs/5 || loaded > clubs*4/5 {
		t.Errorf("%d of %d clubs load, which tests too little", loaded, clubs)
	}
}

// outcome is all that a user could see of a load.
func (c *club) outcome(t *testing.T, names ...string) string {
	flat, problems := load(c.files.loader(), names...)
	if len(problems) > 0 {
		return problems.Error()
	}
	_, rules, _ := strings.Cut(mustPrint(t, flat), "\n\n") // after the list of files
	return rules
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Fatalf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOrderOfOverlaysNeverDecides(t *testing.T) {
	forClubs(t, func(t *testing.T, c *club) {
		want := c.outcome(t, c.overlays...)
		c.Shuffle(len(c.overlays), func(i, j int) { c.overlays[i], c.overlays[j] = c.overlays[j], c.overlays[i] })
		same(t, c.outcome(t, c.overlays...), want)
		c.files["all.rules"] = `use "` + strings.Join(c.overlays, "\"\nuse \"") + `"`
		same(t, c.outcome(t, "all.rules"), want)
	})
}

func TestEmptyOrRepeatedOverlayChangesNothing(t *testing.T) {
	forClubs(t, func(t *testing.T, c *club) {
		want := c.outcome(t, c.overlays...)
		one := c.pick(c.overlays...)
		c.files["empty.rules"] = ""
		c.files["idle.rules"] = fmt.Sprintf("use %q\namend score {}", one)
		same(t, c.outcome(t, append([]string{"empty.rules", "idle.rules", "./" + one}, c.overlays...)...), want)
	})
}

// effect is what a set of overlays plays like, or just that they clash.
func (c *club) effect(names ...string) string {
	flat, problems := load(c.files.loader(), names...)
	if len(problems) > 0 {
		return "a clash"
	}
	var blocks []string
	for _, block := range flat.Blocks {
		var answers, adjustments []string
		run := 0 // where the latest adjustments of one form start; they can be taken in any order
		for _, line := range block.Lines {
			text := line.Syntax.Body.Text() + " as " + line.Syntax.Name.Text
			if !strings.HasPrefix(text, "plus") && !strings.HasPrefix(text, "at least") {
				answers = append(answers, text)
				continue
			}
			if len(adjustments) > 0 && adjustments[run][0] != text[0] {
				run = len(adjustments)
			}
			adjustments = append(adjustments, text)
			slices.Sort(adjustments[run:])
		}
		if constant := block.Syntax.Constant; constant != nil {
			answers = []string{constant.Span.Text()}
		}
		blocks = append(blocks, fmt.Sprintf("%s %q %q", block.Syntax.Key(), answers, adjustments))
	}
	slices.Sort(blocks)
	return strings.Join(blocks, "\n")
}

// Files are layered in the order of their names, which must decide no more than the order of the refs does.
func TestNamesOfOverlaysNeverDecide(t *testing.T) {
	forClubs(t, func(t *testing.T, c *club) {
		rename := strings.NewReplacer("o0", "o9", "o1", "o8", "o2", "o7").Replace
		renamed := &club{files: files{}}
		for name, text := range c.files {
			renamed.files[rename(name)] = rename(text)
		}
		same(t, renamed.effect(strings.Fields(rename(strings.Join(c.overlays, " ")))...), c.effect(c.overlays...))
	})
}

func TestCopyOfAnOverlayChangesNothing(t *testing.T) {
	forClubs(t, func(t *testing.T, c *club) {
		one := c.pick(c.overlays...)
		c.files["copy.rules"] = c.files[one]
		same(t, c.effect(one, "copy.rules"), c.effect(one))
	})
}

var firstRemedy = regexp.MustCompile("write there `([^`]*)`")

func TestFollowingTheHintsSettlesEveryClash(t *testing.T) {
	forClubs(t, func(t *testing.T, c *club) {
		c.files["all.rules"] = `use "` + strings.Join(c.overlays, "\"\nuse \"") + "\"\n"
		for range 10 {
			_, problems := load(c.files.loader(), "all.rules")
			if len(problems) == 0 {
				return
			}
			remedy := firstRemedy.FindStringSubmatch(problems[0].Hint)
			if remedy == nil {
				t.Fatal(problems)
			}
			c.files["all.rules"] += strings.Replace(remedy[1], "...", "a: one()", 1) + "\n"
		}
		t.Fatal("the clashes are never settled")
	})
}

func TestPrintedRulesetLoadsTheSame(t *testing.T) {
	forClubs(t, func(t *testing.T, c *club) {
		if flat, problems := load(c.files.loader(), c.overlays...); len(problems) == 0 {
			checkRoundTrip(t, flat)
		}
	})
}
