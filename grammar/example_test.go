package grammar_test

import (
	"fmt"

	"github.com/hulldown/hulldown/grammar"
)

func Example() {
	source, err := grammar.Decode("club.rules", []byte(`
value save(team) {
  nimble:   3+ when team.scout
  dug_in:   2+ wen team.in_cover
  standard: 5+
}`))
	if err != nil {
		fmt.Println(err)
		return
	}
	file, problems := grammar.Parse(source)
	for _, line := range file.Statements[0].Block.Lines {
		fmt.Println(line.Name.Text, "is", grammar.Canonical(line.Body))
	}
	fmt.Println(problems)
	// Output:
	// nimble is 3+ when team.scout
	// standard is 5+
	// club.rules:4:16: error: `wen` is not a keyword [misspelt-keyword]
	//       dug_in:   2+ wen team.in_cover
	//                    ^^^
	//   Did you mean `when`?
}

func ExampleFormat() {
	source := grammar.NewSource("club.rules", "value save(team){\nnimble:3+ when team.scout\nstandard:5+\n}")
	text, _ := grammar.Format(source)
	fmt.Print(text)
	// Output:
	// value save(team) {
	//   nimble:   3+ when team.scout
	//   standard: 5+
	// }
}
