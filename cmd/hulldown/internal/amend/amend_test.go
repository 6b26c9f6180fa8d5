package amend

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

const game = `attributes team { n: int = 0 }
value luck(team) { a: plus 1, b: plus 2, c: plus 3, d: 4 when team.n > 1 }
profile base { n: 1 }
profile heir like base {}
`

// over loads a house rule that builds on the game.
func over(text string) interpreter.Loader {
	files := map[string]string{"game.rules": game, "house.rules": "use \"game.rules\"\n" + text}
	return interpreter.Loader{ReadFile: func(path string) ([]byte, error) { return []byte(files[path]), nil }}
}

func outline(text string) []*grammar.Block { return over(text).Outline("house.rules") }

// marked makes an edit, and shows what it selects.
func marked(text string, e Edit) string {
	selected := Write(grammar.NewSource("", text), e, outline)
	return selected.Source.Patched([]grammar.Patch{{Span: selected, Text: "«" + selected.Text() + "»"}})
}

func TestWrite(t *testing.T) {
	replace := Edit{Verb: grammar.Replace, Block: "save", Line: "usual", Body: "5+ when team.moved"}
	add := Edit{Verb: grammar.Add, Block: "save", Anchor: "before usual", Body: "5+", Taken: []string{"new_line"}}
	move := Edit{Verb: grammar.Move, Block: "save", Line: "usual", Anchor: "after other"}
	constant := Edit{Verb: grammar.Replace, Block: "reach", Body: "16in"}
	fog := Declaring(grammar.Undeclared{Owner: "facts", Name: "fog"})
	fog.NewBlock = true
	weary := Declaring(grammar.Undeclared{Owner: "entry", Name: "weary"})
	goal := Edit{Verb: grammar.Replace, Block: "goals charge", Line: "win", Body: "true"}
	const replaced = "amend save {\n  replace usual: «5+» when team.moved\n}\n"
	for _, test := range []struct {
		text string
		edit Edit
		want string
	}{
		{"", replace, replaced},
		{"// amend save { replace usual: 1 }  \n", replace, "// amend save { replace usual: 1 }\n\n" + replaced},
		{"amend save { }", replace, replaced[:len(replaced)-1]},
		{"amend save {\n  remove x // é }\n}", move, "amend save {\n  remove x // é }\n  move usual after «other»\n}"},
		{"amend save { remove x, replace usual: a }", replace, "amend save { remove x, replace usual: «a» }"},
		{"oops\namend save {\n  replace usual:\n}", replace, "oops\namend save {\n  replace usual:«»\n}"},
		{"amend save {\n  replace usual: 3+ when (", replace, "amend save {\n  replace usual: «3+» when ("},
		{"amend save {\n  remove x", replace, "amend save {\n  remove x\n\n" + replaced},
		{"value save(team) {\n  usual: 2+\n}", replace, "value save(team) {\n  usual: «2+»\n}"},
		{
			"amend save {\n  add new_line_2: 1\n}", add,
			"amend save {\n  add new_line_2: 1\n  add «new_line_3» before usual: 5+\n}",
		},
		{"", constant, "replace reach = «16in»\n"},
		{"replace reach = 3in // near", constant, "replace reach = «3in» // near"},
		{"replace reach =", constant, "replace reach =«»"},
		{"", fog, "attributes facts { fog: «bool = false» }\n"},
		{"attributes entry {}", weary, "attributes entry {\n  weary: «local bool = false»\n}"},
		{"amend goals charge { remove a }", goal, "amend goals charge { remove a\n  replace win: «true»\n}"},
		{"attributes facts {}", fog, "attributes facts {\n  fog: «bool = false»\n}"},
	} {
		if got := marked(test.text, test.edit); got != test.want {
			t.Errorf("%+v in %q gives\n%s\nwant\n%s", test.edit, test.text, got, test.want)
		}
	}
}

func TestAReplacementSelectsJustTheValue(t *testing.T) {
	unmarked := strings.NewReplacer("«", "", "»", "")
	for _, body := range []string{
		"«3+» when team.n > 2", "«team.save» when team.n > 2", "«team.save»", "«-1» when team.moved",
		"plus «1» when range > 16in", "minus «team.n» when team.moved", "at most «6+»", "«16\"/40cm»",
		"roll «4+» reroll 1", "roll «needed(team, 2)» on 2d6", "«max(1, team.n - 1)» when\n    team.moved",
		"«Careful 4+»", "«7/4/1»", "state int = «3»", "«5» sherman", "weapon { range: «32in», rof: 2 }",
		"when «aim and team.n > 2» -> set team.n = 1", "otherwise -> set team.n = «1»", "otherwise -> «nothing»",
		"count team in teams when «team.moved»", "«fire(team)» for team in teams when team.n > 2",
	} {
		e := Edit{Verb: grammar.Replace, Block: "x", Line: "y", Body: unmarked.Replace(body)}
		want := "amend x {\n  replace y: " + body + "\n}\n"
		for _, text := range []string{"", unmarked.Replace(want)} {
			if got := marked(text, e); got != want {
				t.Errorf("%q gives\n%s\nwant\n%s", text, got, want)
			}
		}
	}
}

func TestEditsOfALineThatIsAlreadyChanged(t *testing.T) {
	remove := func(line string) Edit { return Edit{Verb: grammar.Remove, Block: "luck", Line: line} }
	move := func(line, anchor string) Edit {
		return Edit{Verb: grammar.Move, Block: "luck", Line: line, Anchor: anchor}
	}
	replace := func(line string) Edit { return Edit{Verb: grammar.Replace, Block: "luck", Line: line, Body: "1"} }
	luck := func(edits ...string) string { return "amend luck {\n  " + strings.Join(edits, "\n  ") + "\n}\n" }
	for _, test := range []struct {
		text string
		edit Edit
		want string
	}{
		{luck("replace a: 5"), remove("a"), luck("remove a«»")},
		{luck("replace a: 5 when (", "remove b"), remove("a"), luck("remove b", "remove a«»")},
		{luck("// Mine.", "replace a: 5 // too", "move a after b", "remove c"), remove("a"), luck("remove c", "remove a«»")},
		{"let n = 1\n\n" + luck("add x before a: 5"), remove("x"), "let n = 1\n«»"},
		{luck("add x: 5") + "\nlet n = 1\n", remove("x"), "«»let n = 1\n"},
		{luck("add x before a: 5", "add y after x: 6"), remove("x"), "amend luck {\n«»  add y before a: 6\n}\n"},
		{"amend luck { remove b, add x: max(1, 2) }", remove("x"), "«»amend luck { remove b }"},
		{"amend luck { add x: 5, remove b }", remove("x"), "«»amend luck { remove b }"},
		{luck("remove a"), remove("a"), luck("remove a«»")},
		{"replace value luck(team) { a: 1, b: 2 }", remove("a"), "«»replace value luck(team) { b: 2 }"},
		{"amend heir { replace n: 2 }", Edit{Verb: grammar.Remove, Block: "heir", Line: "n"}, "«»"},
		{luck("replace a: 5"), move("a", "after b"), luck("replace a: 5", "move a after «b»")},
		{luck("move a after b"), move("a", "after c"), luck("move a after «c»")},
		{luck("move a after b // why"), move("a", "after c"), luck("move a after «c» // why")},
		{luck("move a after b"), move("a", "before b"), "«»"},
		{luck("add x before a: 5"), move("x", "after a"), luck("add x after «a»: 5")},
		{luck("add x: 5"), move("x", "before d"), luck("add x before «d»: 5")},
		{luck("add new_line: 5 when CONDITION"), replace("new_line"), luck("add new_line: «5» when CONDITION")},
		{luck("move a after b"), replace("a"), luck("move a after b", "replace a: «1»")},
		{luck("remove a"), replace("a"), luck("replace a: «1»")},
	} {
		if got := marked(test.text, test.edit); got != test.want {
			t.Errorf("%+v in %q gives\n%s\nwant\n%s", test.edit, test.text, got, test.want)
		}
	}
}

// The same edits are made to a plain list of names.
func TestEditsInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		text := ""
		want := []string{"a", "b", "c", "d"}
		for step := 0; step < 12 && len(want) > 2; step++ {
			i := random.IntN(len(want) - 1)
			side := random.IntN(2)
			anchor := []string{"before ", "after "}[side]
			e := Edit{Block: "luck", Line: want[i]}
			switch random.IntN(5) {
			case 0:
				if want[i] == "d" {
					continue // it gives the value's answer
				}
				e.Verb = grammar.Remove
				want = slices.Delete(want, i, i+1)
			case 1:
				e.Verb = grammar.Replace
				e.Body = "7 when team.n > 0"
			case 2:
				e = Edit{Verb: grammar.Add, Block: "luck", Anchor: anchor + want[i], Body: "plus 8"}
				e.Line = e.freeName(grammar.NewSource("", text))
				want = slices.Insert(want, i+side, e.Line)
			default:
				e = Edit{Verb: grammar.Move, Block: "luck", Line: want[i+1-side], Anchor: anchor + want[i+side]}
				slices.Reverse(want[i : i+2])
			}
			before := text
			text = Write(grammar.NewSource("", text), e, outline).Source.Text
			_, err := over(text).Load("house.rules")
			if got, _ := e.linesIn(outline(text)); err != nil || !slices.Equal(got, want) {
				t.Fatalf("%+v in\n%s\ngives\n%s\nwith lines %v, want %v\n%v", e, before, text, got, want, err)
			}
		}
	}
}
