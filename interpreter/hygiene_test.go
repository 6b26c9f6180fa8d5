package interpreter

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/rulesets"
)

// A club may have declared any name that the first release did not have, as any kind of thing. For each way to
// do so, one file takes every such name at once. It must load, and the built-in rules must mean what they do without it.
func TestAClubMayHaveAnyRecentName(t *testing.T) {
	for _, edition := range []string{"fow-v3", "fow-v4", "team-yankee"} {
		alone := loadClub(t, edition, "")
		n := namesBySpace(alone)
		free := func(spaces ...string) []string {
			return slices.DeleteFunc(slices.Clone(n.spellings), func(text string) bool {
				return slices.ContainsFunc(spaces, func(space string) bool { return n.released[space+"."+text] })
			})
		}
		clubs := map[string]string{
			"values":     each(free("block"), "value %s() { standard: [1in, 1in] }\n"),
			"plays":      each(free("block"), "sequence %s { step: nothing }\n"),
			"profiles":   each(free("block"), "profile %s { type: gun }\n"),
			"capitals":   each(capitals(free("block")), "profile %s { type: gun }\n"),
			"enums":      each(free("block", "type"), "enum %s { club_%[1]s }\n"),
			"constants":  each(free("block", "value"), "let %s = [1in, 1in]\n"),
			"words":      "enum club {\n" + each(free("value", "variable", "constant"), "%s\n") + "}\n",
			"parameters": each(free("value"), "value club_%s(%[1]s: size) { standard: %[1]s }\n"),
			"loops":      each(free("value"), "value club_%s() { standard: count %[1]s in teams }\n"),
			"rolls":      each(free("value"), "table club_%s { %[1]s: roll d6, row: otherwise -> nothing }\n"),
			"lines":      recentLines(alone, n),
		}
		for _, owner := range []string{"team", "weapon", "platoon", "facts"} {
			key := "attributes " + owner
			clubs[key] = "amend " + key + " {\n" + each(free(key, "member"), "add %s: size\n") + "}\n"
		}
		for way, text := range clubs {
			t.Run(edition+"/"+way, func(t *testing.T) {
				t.Parallel()
				club := loadClub(t, edition, text)
				if got, want := meaningOf(club, club.IsBuiltIn), meaningOf(alone, alone.IsBuiltIn); !maps.Equal(got, want) {
					t.Errorf("the built-in rules have changed:\n%s", firstDifference(got, want))
				}
				for _, attribute := range club.program.Attributes[program.EngineAttributes:] {
					if attribute.Used && !club.IsBuiltIn(attribute.Span.Source) {
						t.Errorf("the built-in rules read the club's %s", attribute.Name)
					}
				}
				// One of the enums hides the type `side`, which two files can do and one cannot.
				if way == "enums" || edition != "team-yankee" {
					return
				}
				flat, err := club.Show(ShowOptions{})
				if err != nil {
					t.Fatal(err)
				}
				again, err := Loader{ReadFile: func(string) ([]byte, error) { return []byte(flat), nil }}.Load("flat.rules")
				if err != nil {
					t.Fatalf("what `show` prints does not load: %v", err)
				}
				all := func(*grammar.Source) bool { return true }
				if got, want := meaningOf(again, all), meaningOf(club, all); !maps.Equal(got, want) {
					t.Errorf("what `show` prints means something else:\n%s", firstDifference(got, want))
				}
			})
		}
	}
}

// A house rule for the third edition may be played with the fourth, which removes some of the third's recent names.
func TestAClubMayHaveANameThatAnEditionRemoves(t *testing.T) {
	later := loadClub(t, "fow-v4", "")
	released, text := namesBySpace(later).released, "use \"fow-v3\"\n"
	for _, change := range later.flat.Changes {
		if change.Verb == grammar.Remove && change.Line == "" && !released["block."+change.Block] {
			text += fmt.Sprintf("let %s = 1\n", change.Block)
		}
	}
	club, err := Loader{ReadFile: func(string) ([]byte, error) { return []byte(text), nil }}.Load("club.rules", "fow-v4")
	if err != nil || len(club.program.Constants) == len(later.program.Constants) {
		t.Fatalf("%s: %v", text, err)
	}
	if got, want := meaningOf(club, club.IsBuiltIn), meaningOf(later, later.IsBuiltIn); !maps.Equal(got, want) {
		t.Error(firstDifference(got, want))
	}
}

func TestReleasedNamesAreStillTaken(t *testing.T) {
	for _, text := range []string{
		"profile sherman { type: tank }",
		"value aim_point() { standard: 1 }",
		"amend attributes team { add remount: bool }",
		"amend to_hit { add night: plus 1 }",
		"let veteran = 1",
	} {
		_, err := Loader{ReadFile: func(string) ([]byte, error) { return []byte("use \"fow-v4\"\n" + text), nil }}.Load("club.rules")
		if err == nil || !strings.Contains(err.Error(), "[duplicate-name]") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func loadClub(t *testing.T, edition, text string) *Ruleset {
	t.Helper()
	ruleset, err := Loader{ReadFile: func(string) ([]byte, error) { return fmt.Appendf(nil, "use %q\n%s", edition, text), nil }}.Load("club.rules")
	if err != nil {
		t.Fatal(err)
	}
	return ruleset
}

func each(names []string, format string) string {
	var text strings.Builder
	for _, name := range names {
		fmt.Fprintf(&text, format, name)
	}
	return text.String()
}

func capitals(names []string) []string {
	return strings.Fields(strings.ToUpper(strings.Join(names, " ")))
}

type shippedNames struct {
	spellings []string        // of the blocks, attributes, enum values and variables
	released  map[string]bool // as space.name, with those that the language itself has always reserved
}

func namesBySpace(r *Ruleset) shippedNames {
	n := shippedNames{released: map[string]bool{}}
	for space, names := range map[string]string{
		"block":  "report require distance bearing has len min max",
		"type":   "team weapon platoon hit bool int score distance angle dice size",
		"value":  "teams attackers defenders platoons hits facts positioned",
		"member": "name count profile at base platoon weapons passengers carrier mounted facing hits_taken team teams",
		// The owner is a variable in an attribute's default.
		"variable": "platoon weapon",
	} {
		for name := range strings.FieldsSeq(names) {
			n.released[space+"."+name] = true
		}
	}
	for row := range strings.Lines(rulesets.FirstRelease) {
		columns := strings.Split(row, ":")
		if !slices.ContainsFunc(r.flat.Files, func(f *grammar.File) bool { return f.Source.Name == columns[0]+".rules" }) {
			continue
		}
		key, params, _ := strings.Cut(strings.Trim(columns[1], " )"), "(")
		n.released["block."+key] = true
		for param := range strings.SplitSeq(params, ",") {
			n.released["variable."+param] = true
		}
		for line := range strings.FieldsSeq(columns[2]) {
			n.released[key+"."+line] = true
		}
	}
	for _, block := range r.Blocks() {
		key := block.Key()
		n.released["constant."+key] = block.Kind == grammar.Let && n.released["block."+key]
		n.spellings = append(n.spellings, block.Name.Text)
		for _, param := range block.Params {
			n.spellings = append(n.spellings, param.Name.Text)
		}
		for _, line := range block.Lines {
			text := line.Name.Text
			space := map[bool]string{true: "value", false: "variable"}[block.Kind == grammar.Enum]
			if block.Kind == grammar.Enum || line.Form == grammar.Roll {
				n.released[space+"."+text] = n.released[space+"."+text] || n.released[key+"."+text]
			} else if block.Kind != grammar.Attributes {
				text = key[strings.LastIndex(key, " ")+1:]
			}
			n.spellings = append(n.spellings, text)
			for _, loop := range line.Loops {
				n.spellings = append(n.spellings, loop.Name.Text)
			}
		}
	}
	n.spellings = slices.Compact(slices.Sorted(slices.Values(n.spellings)))
	return n
}

// recentLines adds, to each released block, a line that does nothing for each of its recent ones.
func recentLines(r *Ruleset, n shippedNames) string {
	idle := map[grammar.Kind]string{
		grammar.Sequence: ": nothing", grammar.Table: ": when false -> nothing", grammar.Order: ": only true", grammar.Placement: ": within 99in",
		grammar.Report: ": count team in teams when false", grammar.Require: `: "never" when false`, grammar.Enum: "",
	}
	var text strings.Builder
	for _, block := range r.Blocks() {
		key := block.Key()
		body, possible := idle[block.Kind]
		if block.Kind == grammar.Value {
			body, possible = idleAnswer(r, key)
		}
		anchor := slices.IndexFunc(block.Lines, func(line *grammar.Line) bool { return n.released[key+"."+line.Name.Text] })
		for _, line := range block.Lines {
			if !possible || anchor < 0 || n.released[key+"."+line.Name.Text] {
				continue
			}
			where := " before " + block.Lines[anchor].Name.Text
			if block.Kind == grammar.Enum {
				where = ""
			}
			fmt.Fprintf(&text, "amend %s { add %s%s%s }\n", key, line.Name.Text, where, body)
		}
	}
	return text.String()
}

func idleAnswer(r *Ruleset, value string) (string, bool) {
	t := r.program.Blocks[slices.IndexFunc(r.program.Blocks, func(b *program.Block) bool { return b.Name == value })].Type
	if t.Kind == program.Team {
		return ": first club_team in teams when false", true
	}
	return ": " + t.Format(0) + " when false", t.Kind == program.Flag || t.Kind == program.Number || t.Kind == program.Score || t.Kind == program.Length
}

// meaningOf describes what the lines, defaults and cards of some files were compiled to, by their usual names.
func meaningOf(r *Ruleset, chosen func(*grammar.Source) bool) map[string]string {
	meaning := map[string]string{}
	usual := strings.NewReplacer(layer.AsidePrefix, "")
	whose := func(name string, at grammar.Span) string { return fmt.Sprint(name, chosen(at.Source)) }
	describe := func(key string, at grammar.Span, node program.Node) {
		var text strings.Builder
		for e := range program.All[*program.Expr](node) {
			fmt.Fprint(&text, " ", e.Op, e.Type, e.Slot)
			if e.Op == program.Const && e.Type.Kind != program.Text {
				fmt.Fprint(&text, "=", e.Value)
			}
			if e.Attribute != nil {
				text.WriteString(whose(e.Attribute.Name, e.Attribute.Span))
			}
			if e.Block != nil {
				text.WriteString(whose(e.Block.Name, e.Block.Span))
			}
		}
		for action := range program.All[*program.Action](node) {
			if action.Block != nil {
				text.WriteString(whose(action.Block.Name, action.Block.Span))
			}
			if action.Attribute != nil {
				text.WriteString(whose(action.Attribute.Name, action.Attribute.Span))
			}
		}
		if chosen(at.Source) {
			meaning[usual.Replace(key)] = usual.Replace(text.String())
		}
	}
	for _, line := range r.program.Lines {
		describe(line.Rule(), line.Span, line)
	}
	for _, attribute := range r.program.Attributes {
		if attribute.Default != nil {
			describe(fmt.Sprint(attribute.Owner, attribute.Name), attribute.Span, attribute.Default)
		}
	}
	for _, block := range r.program.Blocks {
		if block.Report != nil {
			meaning[usual.Replace(block.Report.Name)] = usual.Replace(whose(block.Name, block.Span))
		}
	}
	for i, card := range slices.DeleteFunc(r.program.Cards(), func(card program.Card) bool { return !chosen(card.Span.Source) }) {
		for _, s := range card.Settings {
			if chosen(s.Span.Source) {
				key := fmt.Sprint(i, card.Name, s.Attribute.Name)
				meaning[usual.Replace(key)] = usual.Replace(fmt.Sprint(whose(s.Attribute.Name, s.Attribute.Span), s.Value))
			}
		}
	}
	for _, notations := range r.program.Notations {
		for _, notation := range notations {
			for _, part := range notation.Parts {
				meaning["notation "+notation.Name] += usual.Replace(whose(part.Name, part.Span))
			}
		}
	}
	return meaning
}

func firstDifference(got, want map[string]string) string {
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got))) {
		if got[key] != want[key] {
			return fmt.Sprintf("%s was %q, and is %q", key, want[key], got[key])
		}
	}
	return ""
}
