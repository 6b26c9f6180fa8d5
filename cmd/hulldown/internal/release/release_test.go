package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hulldown/hulldown/internal/thorough"
)

func TestBinaryFromArchive(t *testing.T) {
	thorough.Only(t)
	out := t.TempDir()
	unpacked := t.TempDir()
	run(t, ".", nil, "go", "run", ".", "v1.2.3", "--source",
		"https://example.org/hulldown.git", "--out", out, "--platforms", runtime.GOOS+"/"+runtime.GOARCH)

	folder := "hulldown-v1.2.3-" + runtime.GOOS + "-" + runtime.GOARCH
	name := folder + ".tar.gz"
	if runtime.GOOS == "windows" {
		name = folder + ".zip"
	}
	for _, name := range []string{name, extensionName} {
		want := fmt.Sprintf("%x  %s\n", sha256.Sum256(read(t, out, name)), name)
		if got := string(read(t, out, "checksums.txt")); !strings.Contains(got, want) {
			t.Errorf("the checksums are %q, which lack %q", got, want)
		}
	}
	run(t, unpacked, nil, "tar", "-xf", filepath.Join(out, name)) // which on Windows unpacks zip files too
	read(t, unpacked, folder, "docs", "install.md")
	binary := filepath.Join(unpacked, folder, "hulldown")
	if got := run(t, unpacked, nil, binary, "--version"); got != "hulldown v1.2.3\n" {
		t.Errorf("the version is %q", got)
	}
	workflow := string(read(t, takeFirstSteps(t, binary), ".github", "workflows", "rules.yml"))
	if !strings.Contains(workflow, `"https://example.org/hulldown.git"`) || !strings.Contains(workflow, `"v1.2.3"`) {
		t.Errorf("the workflow is not pinned to the release:\n%s", workflow)
	}
	holdsNotices(t, binary)
	runsTheReadme(t, binary)
}

// holdsNotices holds the notices to the modules that the program itself says that it links.
func holdsNotices(t *testing.T, binary string) {
	t.Helper()
	binary, _ = exec.LookPath(binary) // which adds .exe on Windows
	build, err := buildinfo.ReadFile(binary)
	if err != nil {
		t.Fatal(err)
	}
	notices := string(read(t, filepath.Dir(binary), noticesName))
	for _, linked := range append(build.Deps, &debug.Module{Path: "Go"}) {
		if heading := strings.TrimSpace(linked.Path + " " + linked.Version); !strings.Contains(notices, "\n"+heading+"\n=") {
			t.Errorf("there is no notice for %s", heading)
		}
	}
}

// runsTheReadme runs the examples that the README gives for a clone, in the folder that holds a program.
func runsTheReadme(t *testing.T, binary string) {
	t.Helper()
	folder := filepath.Dir(binary)
	examples := regexp.MustCompile(`(?m)^(?:\$ )?go run ./cmd/hulldown .*`).FindAllString(string(read(t, folder,
		"README.md")), -1)
	if len(examples) == 0 {
		t.Error("the README has no example")
	}
	for _, example := range examples {
		_, args, _ := strings.Cut(example, "hulldown ")
		run(t, folder, nil, binary, strings.Fields(args)...)
	}
}

func TestAModuleWithNoLicenceStopsTheRelease(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "license.go"), []byte("package license"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := noticesIn([]string{folder}); err == nil || !strings.Contains(err.Error(), "no licence") {
		t.Errorf("the error is %v", err)
	}
}

func TestExtensionIsWholeAndHasTheVersionOfTheRelease(t *testing.T) {
	packed, err := vsix(os.DirFS("../../../.."), "v7.8.9")
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed.data), int64(len(packed.data)))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"extension.vsixmanifest":  `Id="hulldown" Version="7.8.9" Publisher="hulldown"`,
		"[Content_Types].xml":     "vsixmanifest",
		"extension/package.json":  `"version": "7.8.9"`,
		"extension/extension.js":  `require("./connection")`,
		"extension/connection.js": "exports.connect",
	} {
		if text, err := fs.ReadFile(archive, name); !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %s: %v", name, want, err)
		}
	}
}

func TestBinaryFromClone(t *testing.T) {
	thorough.Only(t)
	root, err := filepath.Abs(filepath.FromSlash("../../../.."))
	if err != nil {
		t.Fatal(err)
	}
	if exec.Command("git", "ls-remote", "--exit-code", root, "HEAD").Run() != nil {
		t.Skip("the source is not a repository that git can clone")
	}
	clone := t.TempDir()
	bin := t.TempDir()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(root), "/")}
	run(t, clone, nil, "git", "clone", "--quiet", "--depth=1", address.String(), ".")
	// With the settings of a release, Go has no need to compile everything a second time.
	run(t, clone, []string{"GOBIN=" + bin, "CGO_ENABLED=0"}, "go", "install", "-trimpath", "-ldflags=-s -w",
		"./cmd/hulldown")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	takeFirstSteps(t, filepath.Join(bin, "hulldown"))
}

// takeFirstSteps does in an empty folder what a new user would, and gives that folder.
func takeFirstSteps(t *testing.T, binary string) string {
	t.Helper()
	club := filepath.Join(t.TempDir(), "наш клуб")
	if err := os.Mkdir(club, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, call := range []string{"init", "check --strict .", "fmt --check .", "test ."} {
		run(t, club, nil, binary, strings.Fields(call)...)
	}
	if odds := run(t, club, nil, binary, "odds", filepath.Join("scenarios", "duel.yaml")); !strings.Contains(odds, "%") {
		t.Errorf("odds printed no chances:\n%s", odds)
	}
	return club
}

func TestZipHoldsTheManualAlone(t *testing.T) {
	source := fstest.MapFS{}
	for _, name := range []string{"README.md", "go.mod", "cmd/README.md", "docs/a.md", "docs/docs.go",
		"docs/x/node_modules/b.js", "docs/x/c.vsix"} {
		source[name] = &fstest.MapFile{Data: []byte(name)}
	}
	files, err := gather(source, "README.md", "docs")
	if err != nil {
		t.Fatal(err)
	}
	data, err := zipFile("top", files)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, file := range archive.File {
		got = append(got, fmt.Sprint(file.Name, " ", file.UncompressedSize64))
	}
	if want := []string{"top/README.md 9", "top/docs/a.md 9"}; !slices.Equal(got, want) {
		t.Errorf("the archive holds %q, want %q", got, want)
	}
}

func TestRefusesWhatIsNoVersion(t *testing.T) {
	for _, version := range []string{"", "1.0", "v1.0.0 -X a=b", "../v1.0.0"} {
		if err := (release{Version: version, Out: t.TempDir()}).run(); err == nil {
			t.Errorf("%q was taken for a version", version)
		}
	}
}

func run(t *testing.T, folder string, environment []string, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir = folder
	command.Env = append(os.Environ(), environment...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}
