// Release builds the archives of a release, and their checksums. It needs nothing but Go.
//
//	go run ./cmd/hulldown/internal/release v1.0.0
package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"
)

const (
	module  = "github.com/hulldown/hulldown"
	program = "hulldown"
)

type release struct {
	Version   string   `arg:"" help:"What hulldown --version will print, such as v1.0.0."`
	Out       string   `default:".dist" type:"path" help:"The folder to write to."`
	Platforms []string `default:"${platforms}" enum:"${platforms}" help:"The platforms to build for."`
}

const platforms = "darwin/amd64,darwin/arm64,linux/amd64,linux/arm64,windows/amd64,windows/arm64"

func main() {
	var r release
	call := kong.Parse(&r, kong.Name("release"), kong.Vars{"platforms": platforms})
	call.FatalIfErrorf(r.run())
}

var versionPattern = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[\w.-]+)?$`)

func (r release) run() error {
	if !versionPattern.MatchString(r.Version) {
		return fmt.Errorf("%q is not a version such as v1.0.0 or v1.1.0-rc.1", r.Version)
	}
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		return fmt.Errorf("cannot find the source of %s: %w", program, err)
	}
	if err := os.MkdirAll(r.Out, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, platform := range r.Platforms {
		name, archive, err := r.pack(strings.TrimSpace(string(root)), platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := r.write(name, archive); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return r.write("checksums.txt", checksums)
}

func (r release) write(name string, data []byte) error {
	path := filepath.Join(r.Out, name)
	fmt.Println(path)
	return os.WriteFile(path, data, 0o644)
}

// pack makes one platform's archive. It unpacks to one folder, which holds the program and its manual.
func (r release) pack(root, platform string) (name string, archive []byte, err error) {
	goos, goarch, _ := strings.Cut(platform, "/")
	binary, extension, encode := program, ".tar.gz", tarball
	if goos == "windows" {
		binary, extension, encode = program+".exe", ".zip", zipFile
	}
	built, err := r.build(root, goos, goarch)
	if err != nil {
		return "", nil, err
	}
	manual, err := manualIn(os.DirFS(root))
	if err != nil {
		return "", nil, err
	}
	folder := strings.Join([]string{program, r.Version, goos, goarch}, "-")
	archive, err = encode(folder, append([]member{{binary, 0o755, built}}, manual...))
	return folder + extension, archive, err
}

func (r release) build(root, goos, goarch string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", program)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, program)
	stamp := "-X " + module + "/cmd/hulldown/internal/cli.release=" + r.Version
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags", "-s -w "+stamp, "-o", binary, "./cmd/hulldown")
	build.Dir, build.Stderr = root, os.Stderr
	build.Env = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch, "CGO_ENABLED=0")
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("go build: %w", err)
	}
	return os.ReadFile(binary)
}
