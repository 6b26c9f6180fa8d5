package interpreter

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A club may have declared any name that the first release did not have, as any kind of thing. For each way to do so,
// one file takes every such name at once. Once upgraded, it must compile just as it would with names of its own.
func TestAClubMayHaveTakenEveryNewerName(t *testing.T) {
	first := readRelease(t, "1")
	ways := waysToTakeNames(first)
	// A house rule for the first edition meets the later ones' names from the side, where they clash or merge.
	sideways := []string{"values", "words", "team", "weapon"}
	for base, chosen := range map[string][]string{lastEdition: slices.Collect(maps.Keys(ways)), "fow-v3": sideways} {
		for _, way := range chosen {
			t.Run(base+"/"+way, func(t *testing.T) {
				t.Parallel()
				marked := disk{
					"house.rules": fmt.Sprintf("use %q\n%s", base, ways[way]),
					"both.rules":  fmt.Sprintf("use \"house.rules\"\nuse %q\n", lastEdition),
				}
				after := marked.with(asStored).upgraded(t)
				if len(after) > len(marked) {
					t.Fatalf("it was pinned: %v", after.paths())
				}
				got := meaningOf(t, after)
				want := meaningOf(t, marked)
				if !slices.Equal(got, want) {
					t.Errorf("it compiles to\n%.2000s\nand not to\n%.2000s", onlyIn(got, want), onlyIn(want, got))
				}
			})
		}
	}
}

func onlyIn(some, others []string) string {
	isShared := func(one string) bool { return slices.Contains(others, one) }
	return strings.Join(slices.DeleteFunc(slices.Clone(some), isShared), "\n")
}

// lastEdition has the most names.
const lastEdition = "team-yankee"

// each writes a row for each of some names, but for those that were taken.
func each(format string, names []string, taken ...string) string {
	var text strings.Builder
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if !slices.Contains(taken, name) {
			fmt.Fprintf(&text, format+"\n", mine+name)
		}
	}
	return text.String()
}

func waysToTakeNames(first *pastRelease) map[string]string {
	newer := newerNames(first, lastEdition)
	taken := namesByKind(first.blocks[lastEdition])
	// The language has gained these.
	predeclared := strings.Fields("abs any all count filter map none sum side friends enemies latest_hits platoons " +
		"army as_usual cautions choose entries entry goals usually weighing")
	attributes := slices.Concat(newer["team"], newer["weapon"], newer["platoon"], newer["facts"], predeclared)
	names := slices.Concat(newer["block"], newer["word"], attributes)
	// It has always had these.
	blocks := append(strings.Fields("report require distance bearing has len min max"), taken["block"]...)
	types := append(strings.Fields("team weapon platoon hit bool int score angle dice size side"), blocks...)
	words := append(strings.Fields("teams attackers defenders platoons hits facts positioned"), taken["word"]...)
	members := strings.Fields("name count profile at base platoon weapons passengers carrier mounted facing team teams")
	capitals := strings.Fields(strings.ToUpper(strings.Join(newer["block"], " ")))
	const table = "table of_%s { %[1]s: roll d6, row: when %[1]s > 3 -> nothing, rest: otherwise -> nothing }"
	ways := map[string]string{
		"values":     each("value %s() { standard: [1in, 1in] }", names, blocks...),
		"plays":      each("sequence %s { step: nothing }", names, blocks...),
		"profiles":   each("profile %s { type: gun }", names, blocks...),
		"capitals":   each("profile %s { type: gun }", capitals),
		"enums":      each("enum %s { of_%[1]s }", names, types...),
		"constants":  each("let %s = 1\nvalue of_%[1]s() { standard: %[1]s }", names, slices.Concat(blocks, words)...),
		"words":      "enum club {\n" + each("%s", names, words...) + "}\n",
		"parameters": each("value of_%s(%[1]s: size) { standard: %[1]s }", names, words...),
		"loops":      each("value of_%s() { standard: count %[1]s in teams when %[1]s.moved }", names, words...),
		"rolls":      each(table, names, words...),
		"measures":   "amend report {\n" + each("add %s: len(teams)", newer["any"], taken["in report"]...) + "}\n",
	}
	for _, owner := range []string{"team", "weapon", "platoon", "facts"} {
		rows := each("add %s: bool = false", attributes, slices.Concat(taken[owner], members)...)
		ways[owner] = "amend attributes " + owner + " {\n" + rows + "}\n"
	}
	for _, block := range (Loader{}).Outline(lastEdition) {
		if slices.Contains(taken["block"], block.Key()) {
			takeNamesIn(block, newer, ways)
		}
	}
	return ways
}

// idleLines are lines that do nothing, with a place for their condition.
var idleLines = map[grammar.Kind]string{
	grammar.Sequence: "nothing when %s", grammar.Table: "when %s -> nothing", grammar.Order: "only true when %s",
}

// takeNamesIn adds to the ways in which a club may have put lines into a built-in block.
func takeNamesIn(block *grammar.Block, newer map[string][]string, ways map[string]string) {
	idle := idleLines[block.Kind]
	anchor := slices.IndexFunc(block.Lines, func(line *grammar.Line) bool {
		return !slices.Contains(newer["in "+block.Key()], line.Name.Text)
	})
	if idle == "" || anchor < 0 {
		return
	}
	add := func(way, name, body string) {
		const layout = "amend %s { add %s before %s: %s }\n"
		ways[way] += fmt.Sprintf(layout, block.Key(), name, block.Lines[anchor].Name.Text, body)
	}
	for _, name := range newer["in "+block.Key()] {
		add("lines", mine+name, fmt.Sprintf(idle, "positioned"))
	}
	var words []string
	for _, line := range block.Lines {
		words = append(words, someName.FindAllString(line.Span.Text(), -1)...)
	}
	for _, word := range newer["word"] {
		if !slices.Contains(words, word) {
			continue
		}
		if block.Kind == grammar.Table {
			add("inner rolls", mine+word, "roll d6")
			add("inner rolls", "of_"+word, fmt.Sprintf(idle, mine+word+" == 1"))
		}
		constant := fmt.Sprintf("let %s = 1\n", mine+word)
		if !strings.Contains(ways["inner constants"], constant) {
			ways["inner constants"] += constant
		}
		add("inner constants", "of_"+word, fmt.Sprintf(idle, mine+word+" == len(teams)"))
	}
}

// meaningOf describes what every line and default of both.rules was compiled to. A name of the club's
// is told from a built-in one by the file that declares it.
func meaningOf(t *testing.T, d disk) []string {
	r, err := d.loader().Load("both.rules")
	if err != nil {
		t.Fatal(err)
	}
	unmarked := strings.NewReplacer(mine, "", "own_", "")
	meanings := map[string]bool{}
	describe := func(name string, at grammar.Span, node program.Node) {
		var text strings.Builder
		cite := func(name string, at grammar.Span) { fmt.Fprint(&text, " ", name, r.IsBuiltIn(at.Source)) }
		cite(name, at)
		for e := range program.All[*program.Expr](node) {
			fmt.Fprint(&text, " ", e.Op, e.Type, e.Slot)
			if e.Op == program.Const && e.Type.Kind != program.Text {
				fmt.Fprint(&text, "=", e.Value)
			}
			if e.Attribute != nil {
				cite(e.Attribute.Name, e.Attribute.Span)
			}
			if e.Block != nil {
				cite(e.Block.Name, e.Block.Span)
			}
		}
		for action := range program.All[*program.Action](node) {
			if action.Block != nil {
				cite(action.Block.Name, action.Block.Span)
			}
			if action.Attribute != nil {
				cite(action.Attribute.Name, action.Attribute.Span)
			}
		}
		meanings[unmarked.Replace(text.String())] = true
	}
	for _, line := range r.program.Lines {
		describe(line.Rule(), line.Span, line)
	}
	for _, attribute := range r.program.Attributes {
		if attribute.Default != nil {
			describe(fmt.Sprint(attribute.Owner, attribute.Name), attribute.Span, attribute.Default)
		}
	}
	return slices.Sorted(maps.Keys(meanings))
}
