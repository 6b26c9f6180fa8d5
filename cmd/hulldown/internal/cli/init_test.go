package cli

import (
	"os"
	"path/filepath"
	"testing"
)

// A brokenPipe ends the work at the first write, as the system ends a process.
type brokenPipe struct{}

func (brokenPipe) Write([]byte) (int, error) { panic("broken pipe") }

func TestInitWritesEveryFileBeforeItPrints(t *testing.T) {
	command := initCommand{Folder: t.TempDir()}
	defer func() {
		if _, err := os.Stat(filepath.Join(command.Folder, "tests", "club.yaml")); recover() == nil || err != nil {
			t.Errorf("it printed nothing, or its last file is missing: %v", err)
		}
	}()
	_ = command.Run(&env{stdout: stream{Writer: brokenPipe{}}})
}
