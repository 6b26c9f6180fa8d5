package grammar_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/hulldown/hulldown/grammar"
)

func encoded(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	data, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, source := range corpus(t, validFiles) {
		clean := source.Text
		windows := strings.ReplaceAll(source.Text, "\n", "\r\n")
		want := dump(parse(t, clean), true)
		for form, data := range map[string]string{
			"CRLF":                windows,
			"CR":                  strings.ReplaceAll(clean, "\n", "\r"),
			"byte-order mark":     "\ufeff" + clean,
			"UTF-16":              encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), windows),
			"big-endian UTF-16":   encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), windows),
			"tabs":                strings.ReplaceAll(clean, "  ", "\t"),
			"non-breaking spaces": strings.ReplaceAll(clean, ": ", ":\u00a0"),
			"trailing spaces":     strings.ReplaceAll(clean, "\n", " \t\n"),
			"no last line end":    strings.TrimSuffix(clean, "\n"),
			"decomposed accents":  norm.NFD.String(clean),
		} {
			sameText(t, source.Name+" with "+form, dump(parse(t, decode(t, "", []byte(data)).Text), true), want)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	legacy := encoded(t, charmap.Windows1251, "let x = 1\r\n// Броня\r\n")
	unmarked := encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "let é")
	for _, c := range []struct{ data, want string }{
		{legacy, "f:2:4: error: this is not UTF-8 text: the file seems to be in an older code page"},
		{"\ufeff" + legacy, "f:2:4: error: this is not UTF-8 text"},
		{legacy, "Save the file as UTF-8."},
		{unmarked, "f:1:2: error: this file holds zero bytes"},
		{"\xff\xfel\x00e", "f:1:2: error: "},
		{strings.Repeat(" ", grammar.MaxFileSize+1), "f:1:1: error: this file is larger than 2 MB [file-too-large]"},
	} {
		_, err := grammar.Decode("f", []byte(c.data))
		if problems, ok := errors.AsType[grammar.Diagnostics](err); !ok || !strings.Contains(problems.Error(), c.want) {
			t.Errorf("want %q, got %v", c.want, err)
		}
	}
	decode(t, "f", []byte(strings.Repeat(" ", grammar.MaxFileSize)))
}

func TestPastedMarkup(t *testing.T) {
	for text, want := range map[string]string{
		"# why\n```yaml\nrules: risk\n```\n":    "f:2:1: error: this is a Markdown fence",
		"Here it is:\r\n  ```\r\nlet x = 1\r\n": "f:2:3: error: this is a Markdown fence",
		"let x = 1\n```":                        "f:2:1: error: this is a Markdown fence",
		"~~~\nlet x = 1\n~~~\n":                 "f:1:1: error: this is a Markdown fence",
		"`let x = 1`":                           "f:1:1: error: this is a Markdown fence",
		"YAML\nCopy code\nrules: risk\n":        "f:1:1: error: `YAML` is the label of a Markdown fence",
		"[CODE=yaml]rules: risk[/CODE]":         "f:1:1: error: `[CODE=yaml]` is a tag",
		"let x = 1\n[/code]\n":                  "f:2:1: error: `[/code]` is a tag",
		"<pre><code>let x = 1":                  "f:1:1: error: `<pre>` is a tag",
		"> rules: risk\n> play: battle\n":       "f:1:1: error: `>` marks a quotation",
	} {
		_, err := grammar.Decode("f", []byte(text))
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
	decode(t, "f", []byte("// ```\nlet x = 2\n  > 1\nlet y =\n  [code]\n"))
}
