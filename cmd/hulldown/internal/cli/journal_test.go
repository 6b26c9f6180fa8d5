package cli

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

// oldClub needs a rename in three files, and a new file.
var oldClub = map[string]string{
	"army.rules": "use \"fow-v3\"\nprofile firefly { type: tank, front: 6, side: 4, top: 1 }\n" +
		"amend sherman { replace front: 8 }\n",
	"more.rules":         "use \"army.rules\"\nprofile spare like firefly {}\n",
	"fights/plain.yaml":  "rules: ../more.rules\nplay: shooting\nattackers: tiger\ndefenders: firefly\n",
	"fights/fourth.yaml": "rules: [../army.rules, fow-v4]\nplay: shooting\nattackers: tiger\ndefenders: firefly\n",
}

// interrupt begins the upgrade of a new copy of the old club, and stops once some of its files are written.
// It gives the files that are still to be.
func interrupt(t *testing.T, written int) []interpreter.UpgradedFile {
	t.Chdir(t.TempDir())
	var paths []string
	for path, text := range oldClub {
		paths = append(paths, path)
		put(t, path, []byte(text))
	}
	files, err := interpreter.Loader{}.Upgrade(t.Context(), paths, interpreter.UpgradeOptions{})
	if err != nil || len(files) != len(oldClub)+1 {
		t.Fatalf("%d files: %v", len(files), err)
	}
	if _, err := writeJournal(files); err != nil {
		t.Fatal(err)
	}
	for _, file := range files[:written] {
		put(t, file.Path, file.After)
	}
	return files[written:]
}

func put(t *testing.T, path string, data []byte) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func filesHere(t *testing.T) map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		files[filepath.ToSlash(path)] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func upgradeHere(t *testing.T, c upgradeCommand) (string, error) {
	var out strings.Builder
	c.Paths = []string{"."}
	err := c.Run(&env{ctx: t.Context(), stdout: stream{Writer: &out}, stderr: stream{Writer: &out}})
	return out.String(), err
}

func TestAnInterruptedUpgradeIsFinishedByTheNext(t *testing.T) {
	want := map[string]string{}
	for _, file := range interrupt(t, 0) {
		want[filepath.ToSlash(file.Path)] = string(file.After)
	}
	for written := range len(want) + 1 {
		rest := interrupt(t, written)
		if len(rest) > 0 {
			// Until it is finished, the rules do not load, so no scenario can play the wrong Firefly.
			if _, err := interpreter.Load("army.rules", "fow-v4"); err == nil {
				t.Errorf("with %d files written, the rules load", written)
			}
			if rest[0].Before == nil {
				put(t, rest[0].Path, nil) // a new file is made before it is filled
			}
		}
		before := filesHere(t)
		if out, err := upgradeHere(t, upgradeCommand{Check: true}); err == nil || !maps.Equal(filesHere(t), before) {
			t.Errorf("with %d files written, --check passes or writes: %s", written, out)
		}
		out, err := upgradeHere(t, upgradeCommand{})
		if err != nil || !strings.HasPrefix(out, "Finished an upgrade") || !maps.Equal(filesHere(t), want) {
			t.Errorf("with %d files written: %v\n%s\n%q", written, err, out, filesHere(t))
		}
	}
}

func TestAnUpgradeStartsAfreshIfItsJournalWasNeverFilled(t *testing.T) {
	interrupt(t, 0)
	for path := range filesHere(t) {
		if filepath.Base(path) == journalName {
			put(t, path, nil)
		}
	}
	out, err := upgradeHere(t, upgradeCommand{})
	if err != nil || !strings.Contains(out, "Upgraded 5 files") || len(filesHere(t)) != 5 {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAnInterruptedUpgradeOverwritesNoLaterEdit(t *testing.T) {
	next := interrupt(t, 1)[0]
	edited := string(next.Before) + "# An edit.\n"
	put(t, next.Path, []byte(edited))
	_, err := upgradeHere(t, upgradeCommand{})
	if err == nil || !strings.Contains(err.Error(), "has changed since the upgrade began") {
		t.Errorf("it gives %v", err)
	}
	if got := filesHere(t)[filepath.ToSlash(next.Path)]; got != edited {
		t.Errorf("the file is now %q", got)
	}
}
