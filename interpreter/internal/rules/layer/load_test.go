package layer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onDisk writes files into a new folder, and makes that the current one.
func onDisk(t *testing.T, given files) {
	t.Chdir(t.TempDir())
	for name, text := range given {
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func link(t *testing.T, target, name string) {
	if err := os.Symlink(filepath.FromSlash(target), name); err != nil {
		t.Skip("symbolic links are not allowed here:", err)
	}
}

func TestFileReachedTwiceCountsOnce(t *testing.T) {
	onDisk(t, files{"lib/base.rules": "let a = 1", "lib/club.rules": `use "base.rules"`})
	link(t, "lib/club.rules", "soft.rules")
	must(t, os.Link("lib/base.rules", "hard.rules"))
	absolute, err := filepath.Abs("lib/base.rules")
	must(t, err)
	if flat := mustLoad(t, layer.Loader{}, "soft.rules", "hard.rules", `lib\club.rules`, absolute); len(flat.Files) != 2 {
		t.Errorf("got %d files, want 2", len(flat.Files))
	}
}

func TestOnlyRegularRuleFilesAreRead(t *testing.T) {
	onDisk(t, files{"notes.txt": "let a = 1", "folder.rules/inside.rules": ""})
	link(t, "notes.txt", "notes.rules")
	link(t, "loop.rules", "loop.rules")
	for _, name := range []string{"folder.rules", "notes.rules", "loop.rules"} {
		_, problems := load(layer.Loader{}, name)
		wantCodes(t, problems, "unreadable-file")
	}
}

func TestReadFileStandsInForTheDisk(t *testing.T) {
	onDisk(t, files{"saved.rules": "let a = 1", "other.rules": ""})
	loader := files{"saved.rules": "let a = 2"}.loader()
	same(t, meaning(mustLoad(t, loader, "saved.rules")), "let a = 2\n")
	_, problems := load(loader, "other.rules")
	wantCodes(t, problems, "missing-file")
}

func TestLimits(t *testing.T) {
	chain := func(length int, filler string) layer.Loader {
		given := files{fmt.Sprint(length, ".rules"): filler}
		for i := 1; i < length; i++ {
			given[fmt.Sprint(i, ".rules")] = fmt.Sprintf("use \"%d.rules\"\n%s", i+1, filler)
		}
		return given.loader()
	}
	fan := func(count int) layer.Loader {
		given := files{}
		for i := 2; i <= count; i++ {
			given["1.rules"] += fmt.Sprintf("use \"%d.rules\"\n", i)
			given[fmt.Sprint(i, ".rules")] = ""
		}
		return given.loader()
	}
	large := "//" + strings.Repeat("x", grammar.MaxFileSize-100)
	dense := func(name string) (text string) {
		for i := range 70 {
			text += fmt.Sprintf("let %s%d = %s1\n", name, i, strings.Repeat("-", 900))
		}
		return text
	}
	for _, c := range []struct {
		loader layer.Loader
		want   string
	}{
		{chain(51, ""), ""},
		{chain(52, ""), "use-too-deep"},
		{fan(500), ""},
		{fan(501), "ruleset-too-large"},
		{chain(4, large), ""},
		{chain(5, large), "ruleset-too-large"},
		{files{"1.rules": "use \"2.rules\"\n" + dense("a"), "2.rules": dense("b")}.loader(), "ruleset-too-large"},
		{chain(1, strings.Repeat("remove a\n", 60)), strings.Repeat("unknown-name ", 50) + "too-many-errors"},
	} {
		_, problems := load(c.loader, "1.rules")
		wantCodes(t, problems, c.want)
	}
}

func TestRulesetTooLargeToLoadAgainIsNotPrinted(t *testing.T) {
	comment := "//" + strings.Repeat("x", grammar.MaxFileSize/2) + "\n"
	flat := mustLoad(t, files{"a.rules": comment + "let a = 1", "b.rules": comment + "let b = 1"}.loader(), "a.rules",
		"b.rules")
	if _, err := flat.Print(layer.PrintOptions{}); err == nil || !strings.Contains(err.Error(), "ruleset-too-large") {
		t.Errorf("got %v", err)
	}
}

func TestPrintKeepsNamesAndCommentsAsText(t *testing.T) {
	const name = "a\nlet b = 2 \x1b.rules"
	flat := mustLoad(t, files{"base.rules": "let a = 1", name: "use \"base.rules\"\n// \u202e\nreplace a = 3"}.loader(),
		name)
	if text := mustPrint(t, flat); strings.ContainsAny(text, "\x1b\u202e") {
		t.Errorf("got %q", text)
	}
	same(t, meaning(checkRoundTrip(t, flat)), "let a = 3\n")
}
