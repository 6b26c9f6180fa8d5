package interpreter_test

import (
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

func TestWithAnswersWritesOneScenario(t *testing.T) {
	const sides = "attackers: sherman\ndefenders: tiger\n"
	tests := []struct {
		name, text, answers, path, want string
		set                             []string
	}{
		{
			name: "comments stay", answers: "dice: [4, [1, 2]]\nchoices: [a]",
			text: "# Top\n" + sides + "dice: [1] # old\n\n# Why\nrange: 8in # close\n\n# Sums\nexpect:\n  hits: 1\n",
			want: "# Top\n" + sides + "dice: [4, [1, 2]]\n\n# Why\nrange: 8in # close\nchoices: [a]\n",
		},
		{
			name: "nothing changes", answers: "dice: [1]",
			text: sides + "dice: [1] # old\nexpect: {hits: 1}", want: sides + "dice: [1] # old\nexpect: {hits: 1}\n",
		},
		{name: "one of several", text: "name: a\n---\n# B\n" + sides + "dice: [1]\n...\n", want: "# B\n" + sides},
		{
			name: "JSON", answers: "dice: [2]",
			text: `{"attackers": [{"name": "a b", "skill": "3+"}], "defenders": "tiger", "dice": [1]}`,
			want: "attackers:\n  - {name: \"a b\", skill: 3+}\ndefenders: tiger\ndice: [2]\n",
		},
		{
			name: "an alias of a key that goes", text: "# Top\ndice: [&n 2]\nrange: *n\n" + sides,
			want: "# Top\nrange: 2\n" + sides,
		},
		{
			name: "assignments", text: "range: 1in\n" + sides + "set: {tiger.front: 1, tiger.side: 2}\n",
			set: []string{"range=2in", "tiger.front=3", "attackers={profile: stug}", "play=shooting"},
			want: "range: 2in\n" + sides +
				"set:\n  tiger.side: 2\n  tiger.front: 3\n  attackers: {profile: stug}\nplay: shooting\n",
		},
		{
			name: "another folder", path: "saves/next.yaml", text: "rules: [fow-v3, house.rules]\n" + sides,
			want: "rules: [fow-v3, \"../games/house.rules\"]\n" + sides,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := scenarioFrom(t, test.text, test.set...)
			var answers interpreter.Answers
			if err := answers.UnmarshalText([]byte(test.answers)); err != nil {
				t.Fatal(err)
			}
			got, err := s.WithAnswers(answers, interpreter.SaveOptions{Path: test.path})
			if err != nil || string(got) != test.want {
				t.Errorf("got %v and\n%s\nwant\n%s", err, got, test.want)
			}
		})
	}
}
