package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A target is a platform to build for, from the source in root.
type target struct {
	root, goos, goarch string
}

func (t target) goCommand(args ...string) *exec.Cmd {
	command := exec.Command("go", args...)
	command.Dir = t.root
	command.Stderr = os.Stderr
	command.Env = append(os.Environ(), "GOOS="+t.goos, "GOARCH="+t.goarch, "CGO_ENABLED=0")
	return command
}

// build compiles a program, such as "./cmd/hulldown", with some more flags for the linker.
func (t target) build(program, linkerFlags string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "built")
	if err := t.goCommand("build", "-trimpath", "-buildvcs=false", "-ldflags", "-s -w "+linkerFlags, "-o", binary,
		program).Run(); err != nil {
		return nil, fmt.Errorf("go build: %w", err)
	}
	return os.ReadFile(binary)
}
