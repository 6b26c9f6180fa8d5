package layer

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/rulesets"
)

// parsed is what came of the bytes of a file.
type parsed struct {
	syntax *grammar.File // nil if they are not text
	faults grammar.Diagnostics
}

func parse(name string, data []byte) parsed {
	source, err := grammar.Decode(name, data)
	if faults, ok := errors.AsType[grammar.Diagnostics](err); ok {
		return parsed{faults: faults}
	}
	syntax, faults := grammar.Parse(source)
	return parsed{syntax: syntax, faults: faults}
}

// builtInFiles parses each built-in file when it is first wanted, and only once. Syntax is never changed,
// so every ruleset can share it.
var builtInFiles = sync.OnceValue(func() map[string]func() parsed {
	files := map[string]func() parsed{}
	for _, name := range builtInPaths() {
		files[name] = sync.OnceValue(func() parsed {
			data, _ := fs.ReadFile(rulesets.Files(), name) // embedded, and just listed
			return parse(name, data)
		})
	}
	return files
})

var builtInPaths = sync.OnceValue(func() []string {
	top, _ := fs.Glob(rulesets.Files(), "*"+extension) // fails only on a bad pattern
	inFolders, _ := fs.Glob(rulesets.Files(), "*/*"+extension)
	return append(top, inFolders...)
})

// parseAhead starts on the parts of a built-in ruleset, which are in the folder of its name,
// since parsing is much of the time that a small fight takes.
func parseAhead(name string) {
	for part, parse := range builtInFiles() {
		if path.Dir(part)+extension == name {
			go parse()
		}
	}
}

// A Summary names a built-in ruleset.
type Summary struct {
	Name        string
	Description string // the first line of its opening comment
}

// BuiltIn lists the built-in rulesets, those in folders last. It leaves out the parts of a ruleset.
func BuiltIn() []Summary {
	var summaries []Summary
	for _, name := range builtInNames() {
		text, _ := fs.ReadFile(rulesets.Files(), name+extension) // embedded, and just listed
		summary := Summary{Name: name}
		first, _, _ := strings.Cut(string(text), "\n")
		if comment, ok := strings.CutPrefix(first, "//"); ok {
			summary.Description = strings.TrimSpace(comment)
		}
		summaries = append(summaries, summary)
	}
	return summaries
}

func builtInNames() []string {
	names := rulesets.Leading()
	for _, match := range builtInPaths() {
		name := strings.TrimSuffix(match, extension)
		if !slices.Contains(names, name) && !slices.Contains(names, path.Dir(match)) {
			names = append(names, name)
		}
	}
	return names
}
