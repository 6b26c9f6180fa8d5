//go:build !unix

package cli

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do on Windows, where a new file takes its rights from its folder.
func copyOwner(*os.File, fs.FileInfo) {}
