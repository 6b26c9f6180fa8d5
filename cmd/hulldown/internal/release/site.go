package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	workbench     = "cmd/hulldown/internal/workbench"
	siteProgram   = "./" + workbench + "/site"
	serviceWorker = "offline.js"
)

// site makes the static site: the workbench's page, with its server compiled to WebAssembly.
func (r release) site(root string) (member, error) {
	t := target{root, "js", "wasm"}
	built, buildErr := t.build(siteProgram, "")
	notices, noticesErr := t.notices(siteProgram)
	loader, loaderErr := t.wasmLoader()
	packed, packErr := gzipped(built)
	// Some hosts unpack a ".gz" on the way, and some refuse a type that they do not know. All send a ".bin" as it is.
	files := map[string][]byte{"hulldown.bin": packed, "wasm_exec.js": loader, notices.name: notices.data}
	pageErr := readInto(files, filepath.Join(root, workbench, "assets"))
	overlayErr := readInto(files, filepath.Join(root, workbench, "site", "files"))
	if err := errors.Join(buildErr, noticesErr, loaderErr, packErr, pageErr, overlayErr); err != nil {
		return member{}, fmt.Errorf("the site: %w", err)
	}
	files[serviceWorker] = append(contentsOf(files), files[serviceWorker]...)

	var members []member
	for _, name := range slices.Sorted(maps.Keys(files)) {
		members = append(members, member{name, 0o644, files[name]})
	}
	folder := program + "-" + r.Version + "-site"
	archive, err := zipFile(folder, members)
	return member{name: folder + ".zip", data: archive}, err
}

// wasmLoader gives the script that runs what this version of Go compiles.
func (t target) wasmLoader() ([]byte, error) {
	goRoot, err := t.goCommand("env", "GOROOT").Output()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js"))
}

func gzipped(data []byte) ([]byte, error) {
	var out bytes.Buffer
	compressor, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // fails only on an unknown level
	_, err := compressor.Write(data)
	err = errors.Join(err, compressor.Close())
	return out.Bytes(), err
}

func readInto(files map[string][]byte, folder string) error {
	tree := os.DirFS(folder)
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
}

// contentsOf tells the service worker what to keep. The version changes with any file, and so makes browsers fetch
// them again.
func contentsOf(files map[string][]byte) []byte {
	addresses := []string{"./"}
	version := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(version, "%s %x\n", name, sha256.Sum256(files[name]))
		if name != serviceWorker && name != "index.html" { // many hosts redirect that to "./"
			addresses = append(addresses, name)
		}
	}
	list, _ := json.Marshal(addresses) // text cannot fail
	return fmt.Appendf(nil, "const version = '%x';\nconst files = %s;\n\n", version.Sum(nil), list)
}
