package scenario_test

import (
	"encoding/binary"
	"math/big"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

const sides = "attackers: [{name: a, type: foot}]\ndefenders: [{name: d, type: foot}]\n"

func TestFormsOfValues(t *testing.T) {
	for _, c := range []struct{ attribute, want, forms string }{
		{"dug_in", "true", "true|True|yes|YES|'yes'"},
		{"dug_in", "false", "false|FALSE|no|No"},
		{"type", "heavy_horse", "heavy_horse|Heavy Horse|HEAVY-HORSE|heavy–horse|‘heavy horse’"},
		{"armour", "-2", "-2|−2|-2.0|'-2'"},
		{"save", "3+", `3+|3|"3+"|3 +|“3+”`},
		{"save", "1+", "AUTO|auto|1+"},
		{"move", "16in", `16|16in|16 IN|16 inches|16"|16”|16''|40cm|40 cm|40` + "\u00a0" + `см|400mm|16.0`},
		{"move", "32in", `32"/80cm|32” / 80 cm|80cm/32in`},
		{"move", "0.5in", `.5|0.5"|1.25cm`},
		{"arc", "22.5deg", "22.5|22.5deg|22.5°|22.5 degrees"},
		{"wounds", "2d6+1", "2d6+1|2D6 + 1"},
		{"wounds", "d3-1", "d3-1|1d3 - 1"},
		{"wounds", "3", "3"},
		{"base", "[2in, 1.2in]", `[2, 1.2]|[2", 3cm]`},
	} {
		for form := range strings.SplitSeq(c.forms, "|") {
			for _, layout := range []string{"- {name: d, KEY: FORM, <<: {type: foot}}",
				"- name: d\n  <<: {type: foot}\n  KEY: FORM"} {
				team := strings.NewReplacer("KEY", c.attribute, "FORM", form).Replace(layout)
				got := transcript(t, "f", []byte("attackers: [{profile: archers}]\ndefenders:\n"+team))
				if !strings.HasSuffix(got, ", "+c.attribute+" "+c.want+"\n") {
					t.Errorf("%s: want %s, got\n%s", team, c.want, got)
				}
			}
		}
	}
}

func TestParseValue(t *testing.T) {
	for _, c := range []struct {
		kind       program.Kind
		text, want string
	}{
		{program.Flag, " Yes ", "true"},
		{program.Size, "[5cm, 1]", "[2in, 1in]"},
		{program.Number, "1.000", "`1.000` is not a whole number"},
		{program.Number, "1,000", "the comma in `1,000` is ambiguous"},
		{program.Number, "0x10", "`0x10` is not a whole number"},
		{program.Length, "1/2cm", "`1/2cm` is not a distance"},
		{program.Length, "1e999", "`1e999` is too large: the most is 100000in"},
		{program.Length, ".nan", "`.nan` is not a distance"},
		{program.Dice, "1001d6", "`1001` is too large: the most is 1000"},
		{program.Dice, "d1001", "`1001` is too large: the most is 1000"},
		{program.Team, "a", "a scenario cannot give a team"},
	} {
		kind := program.Type{Kind: c.kind}
		value, problem := scenario.ParseValue(load(t, smallGame), kind, c.text, grammar.Span{})
		got := kind.Format(value)
		if problem != nil {
			got = problem.Message
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "# Взвод\nname: Бой\nrange: 16\"\nattackers:\n" +
		"  - name: Т-34\n    type: cart\n\ndefenders: [{profile: archers}]\n"
	want := transcript(t, "f", []byte(clean))
	if !strings.HasPrefix(want, "Бой: charge at 16in\n  attacker Т-34") {
		t.Fatal(want)
	}
	windows := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, saved := range map[string]string{
		"CRLF":            windows,
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark": "\ufeff" + windows,
		"UTF-16 LE":       inUTF16(binary.LittleEndian, windows),
		"UTF-16 BE":       inUTF16(binary.BigEndian, windows),
		"trailing spaces": strings.ReplaceAll(clean, "\n", "  \n"),
		"trailing tabs":   strings.ReplaceAll(clean, "\n", "\t\n"),
		"no last newline": strings.TrimSpace(clean),
		"decomposed":      strings.ReplaceAll(clean, "й", "и\u0306"),
	} {
		if got := transcript(t, "f", []byte(saved)); got != want {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
}

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestUnreadableText(t *testing.T) {
	for text, want := range map[string]string{
		"name: \xc1\xee\xe9\n": "f:1:7: error: this is not UTF-8 text",
		"name: a\x1b[2J\n":     "f:1:8: error: the invisible character U+001B cannot be used here",
		"name: \"a\\eb\"\n":    "f:1:7: error: a name must be one line of visible text",
	} {
		if got := transcript(t, "f", []byte(text)); !strings.HasPrefix(got, want) {
			t.Errorf("%q gives\n%s", text, got)
		}
	}
}

func TestFigures(t *testing.T) {
	for _, c := range []struct {
		typed, result string
		matches       bool
		shown         string
	}{
		{"4/9", "4/9", true, "4/9"},
		{"8 / 18", "4/9", true, "4/9"},
		{"4/9", "444444/1000000", false, "111111/250000"},
		{"1", "999/1000", false, "999/1000"},
		{"1.0", "999/1000", true, "1.0"},
		{"0.44", "4/9", true, "0.44"},
		{"0.440", "4/9", false, "0.444"},
		{"0.55", "5/9", false, "0.56"},
		{"0.12", "1/8", true, "0.13"},
		{"0.13", "1/8", true, "0.13"},
		{"0%", "0", true, "0%"},
		{"0%", "1/243", false, "0.41%"},
		{"100%", "1", true, "100%"},
		{"100%", "242/243", false, "99.59%"},
		{"0.0%", "1/2430", true, "0.0%"},
		{"at least 44.4%", "4/9", true, "44.444%"},
		{"At least 44.45%", "4/9", false, "44.4444%"},
		{"at most 4/9", "4/9", true, "4/9"},
		{"'<0.1%'", "1/1000", false, "0.1%"},
		{"0.5 or more", "4/9", false, "0.444"},
		{"44%", "4/9", true, "44%"},
		{"44.5 %", "4/9", false, "44.4%"},
		{"2.1e-5", "1/46656", true, "0.000021"},
	} {
		expect, problems := parse(t, "f", []byte("expect: {lost: {1: "+c.typed+"}}"))[0].Expect()
		if problems != nil {
			t.Fatal(problems)
		}
		figure := expect.Outcomes[0].Want
		result, _ := new(big.Rat).SetString(c.result)
		if figure.Matches(result) != c.matches || figure.Show(result, true) != c.shown {
			t.Errorf("%s against %s: matches is %t, shown as %s", c.typed, c.result, figure.Matches(result),
				figure.Show(result, true))
		}
	}
}
