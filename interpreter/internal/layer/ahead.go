package layer

import (
	"path"
	"slices"
	"sync"

	"github.com/hulldown/hulldown/grammar"
)

// parsed is what came of the bytes of a file.
type parsed struct {
	syntax *grammar.File
	faults grammar.Diagnostics
	err    error // if they are not text
}

func parse(name string, data []byte) parsed {
	source, err := grammar.Decode(name, data)
	if err != nil {
		return parsed{err: err}
	}
	syntax, faults := grammar.Parse(source)
	if syntax == nil {
		syntax = &grammar.File{Source: source}
	}
	return parsed{syntax: syntax, faults: faults}
}

func (r *reader) parsed(at location, data []byte) parsed {
	if started := r.ahead[at.path]; at.builtIn && started != nil {
		return started()
	}
	return parse(at.name, data)
}

// parseAhead starts on the files that a built-in file uses, from the last, since parsing is most of the time that a
// small fight takes. The reader meets them from the first, and parses itself whichever has not been started.
func (r *reader) parseAhead(f *file) {
	if !f.builtIn {
		return
	}
	var jobs []func() parsed
	for _, use := range f.syntax.Uses {
		at := builtInAt(path.Join(path.Dir(f.path), use.Text))
		if r.ahead[at.path] != nil || r.known[location{path: at.path, builtIn: true}] != nil {
			continue
		}
		if data, err := r.read(at); err == nil {
			r.ahead[at.path] = sync.OnceValue(func() parsed { return parse(at.name, data) })
			jobs = append(jobs, r.ahead[at.path])
		}
	}
	go func() {
		for _, job := range slices.Backward(jobs) {
			job()
		}
	}()
}
