//go:build unix

package cli

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a file the owner and the group of another, as far as the system allows.
// Only root may give a file away, but anyone may give it to a group of their own.
func copyOwner(file *os.File, from fs.FileInfo) {
	if owner, ok := from.Sys().(*syscall.Stat_t); ok && file.Chown(int(owner.Uid), int(owner.Gid)) != nil {
		_ = file.Chown(-1, int(owner.Gid))
	}
}
