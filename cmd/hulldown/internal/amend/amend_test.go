package amend

import (
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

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
		selected := Write(grammar.NewSource("", test.text), test.edit)
		got := selected.Source.Patched([]grammar.Patch{selected.Before("«"), selected.After("»")})
		if got != test.want {
			t.Errorf("%+v in %q gives\n%s\nwant\n%s", test.edit, test.text, got, test.want)
		}
	}
}
