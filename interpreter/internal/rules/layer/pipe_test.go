//go:build unix

package layer_test

import (
	"syscall"
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

func TestPipeIsNotOpened(t *testing.T) {
	onDisk(t, nil)
	must(t, syscall.Mkfifo("pipe.rules", 0o644))
	_, problems := load(layer.Loader{}, "pipe.rules")
	wantCodes(t, problems, "unreadable-file")
}
