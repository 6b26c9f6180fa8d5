package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesName = "THIRD-PARTY-NOTICES.txt"

var noticeFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)([-_]\w+)?(\.(txt|md))?$`)

// A linkedPackage is what `go list` says of a package.
type linkedPackage struct {
	Dir, Root string
	Module    *struct { // nil in the standard library
		Path, Version string
		Main          bool
	}
}

// notices gives the licences of all that a program links, Go's own included.
func (t target) notices(program string) (member, error) {
	listed, err := t.goCommand("list", "-deps", "-json=Dir,Root,Module", program).Output()
	if err != nil {
		return member{}, fmt.Errorf("go list: %w", err)
	}
	folders := map[string][]string{} // for each module, its root and the folders down to its linked packages
	for decoder := json.NewDecoder(bytes.NewReader(listed)); decoder.More(); {
		var p linkedPackage
		if err := decoder.Decode(&p); err != nil {
			return member{}, err
		}
		switch {
		case p.Module == nil:
			folders["Go"] = []string{p.Root}
		case !p.Module.Main:
			name := p.Module.Path + " " + p.Module.Version
			for folder := p.Dir; len(folder) >= len(p.Root); folder = filepath.Dir(folder) {
				folders[name] = append(folders[name], folder)
			}
		}
	}
	text := "Hulldown contains the software below, under these terms. They are not the terms of Hulldown itself.\n"
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		terms, err := noticesIn(folders[name])
		if err != nil {
			return member{}, fmt.Errorf("%s: %w", name, err)
		}
		text += fmt.Sprintf("\n%s\n%s\n%[1]s\n%[3]s", strings.Repeat("=", 80), name, terms)
	}
	return member{noticesName, 0o644, []byte(text)}, nil
}

// noticesIn joins the licence files of some folders. A module that has none may not be shipped.
func noticesIn(folders []string) (string, error) {
	var terms string
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if entry.IsDir() || !noticeFile.MatchString(entry.Name()) {
				continue
			}
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return "", err
			}
			terms += "\n" + strings.TrimRight(string(text), "\r\n") + "\n"
		}
	}
	if terms == "" {
		return "", fmt.Errorf("there is no licence in %s", slices.Min(folders))
	}
	return terms, nil
}
