//go:build unix

package cli

import (
	"os"
	"syscall"
	"testing"
)

// Every command writes its files through writeFile.
func TestAReplacedFileKeepsItsOwner(t *testing.T) {
	const user, group = 1234, 5678
	t.Chdir(t.TempDir())
	put(t, "club.rules", []byte("old"))
	if err := os.Chown("club.rules", user, group); err != nil {
		t.Skipf("only root can give a file away: %v", err)
	}
	if err := os.Chmod("club.rules", 0o640); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("club.rules", "link.rules"); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"club.rules", "link.rules"} {
		if err := writeFile(path, []byte(path)); err != nil {
			t.Fatal(err)
		}
		info, err := os.Stat("club.rules")
		if err != nil {
			t.Fatal(err)
		}
		if owner := info.Sys().(*syscall.Stat_t); owner.Uid != user || owner.Gid != group || info.Mode() != 0o640 {
			t.Errorf("writing %s gives owner %d:%d and mode %v", path, owner.Uid, owner.Gid, info.Mode())
		}
		if files := filesHere(t); len(files) != 2 || files["club.rules"] != path {
			t.Errorf("writing %s leaves %q", path, files)
		}
	}
}
