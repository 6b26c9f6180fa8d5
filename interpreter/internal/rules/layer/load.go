package layer

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// The limits on one ruleset, with all that it uses.
const (
	maxUseDepth  = 50
	maxFiles     = 500
	maxTotalSize = 4 * grammar.MaxFileSize
	maxParts     = 125_000 // see [size]
	maxFaults    = 50      // of reading, and again of layering; a parser keeps its own count
)

// A Ref asks for a ruleset. A name that ends in ".rules", in any letter case, is a file,
// relative to Dir unless it is absolute. Any other name is built in.
type Ref struct {
	Name, Dir string
	Span      grammar.Span // where it was asked for; zero for the command line
}

// A Loader loads rulesets. The zero Loader reads the disk.
type Loader struct {
	// ReadFile, if set, is asked for every file that is not built in, and the disk is left alone.
	ReadFile func(path string) ([]byte, error)
}

// Load layers the rulesets and all that they use. Their order makes no difference.
// When there are errors, the ruleset is as much as could be made out.
func (l Loader) Load(refs ...Ref) (*Ruleset, grammar.Diagnostics) {
	r := &reader{Loader: l, builtIn: builtInNames(), known: map[location]*file{}}
	for _, ref := range slices.SortedFunc(slices.Values(refs), compareRefs) {
		f := r.follow(ref, nil)
		if f != nil {
			f.askedFor = true
		}
	}
	ruleset, faults := flatten(arrange(r.files), len(r.faults) == 0 && r.syntaxFaults.Err() == nil)
	return ruleset, slices.Concat(r.faults.diagnostics(), r.syntaxFaults, faults).Sorted()
}

// compareRefs fixes which route reaches a file first, and so names it. A relative path is the better name.
func compareRefs(a, b Ref) int {
	first := Join(a.Dir, a.Name)
	second := Join(b.Dir, b.Name)
	return cmp.Or(
		falseFirst(filepath.IsAbs(first), filepath.IsAbs(second)),
		cmp.Compare(first, second),
		cmp.Compare(a.Name, b.Name),
		cmp.Compare(a.Span.Position().String(), b.Span.Position().String()),
	)
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	default:
		return 1
	}
}

// arrange puts each file after those that it uses, and works out what each can see.
// Which of two files comes first depends on those two alone, whatever else is loaded.
func arrange(files []*file) []*file {
	slices.SortFunc(files, func(a, b *file) int {
		return cmp.Or(falseFirst(b.builtIn, a.builtIn), cmp.Compare(a.height, b.height), cmp.Compare(a.path, b.path))
	})
	for i, f := range files {
		f.index = i + 1
		f.view = origin.view
		f.view.add(f.index)
		f.own = !f.isEdition()
		f.overlay = slices.ContainsFunc(f.syntax.Statements,
			func(s *grammar.Statement) bool { return s.Verb != grammar.Add }) ||
			slices.ContainsFunc(f.syntax.Uses, func(use grammar.Name) bool { return !IsFileName(use.Text) })
		for _, used := range f.uses {
			f.view.addAll(&used.view)
			f.overlay = f.overlay || used.overlay
			f.damaged = f.damaged || used.damaged
		}
	}
	return files
}

// A reader follows `use` from file to file.
type reader struct {
	Loader
	builtIn []string

	files  []*file
	known  map[location]*file // by location with no name
	onDisk []diskFile
	open   []*file // the chain of `use` that leads to the file being read
	bytes  int
	parts  size
	full   bool // a limit on the whole has been passed, so nothing more is read

	faults       faults
	syntaxFaults grammar.Diagnostics
}

type diskFile struct {
	info os.FileInfo
	path string
}

// follow returns the file that a ref names, with all that it uses, or nil after reporting why not.
func (r *reader) follow(ref Ref, from *file) *file {
	at, ok := r.find(ref, from)
	if !ok {
		return nil
	}
	identity := location{path: at.path, builtIn: at.builtIn}
	if f, ok := r.known[identity]; ok {
		if start := slices.Index(r.open, f); start >= 0 {
			r.faults.add(useCycle(ref, slices.Clone(r.open[start:])))
			return nil
		}
		return f
	}
	f := r.parse(ref, at)
	if f != nil {
		r.known[identity] = f
		r.files = append(r.files, f)
		r.followUses(f)
	}
	return f
}

func (r *reader) followUses(f *file) {
	r.open = append(r.open, f)
	for _, use := range f.syntax.Uses {
		used := r.follow(Ref{Name: use.Text, Dir: filepath.Dir(f.name), Span: use.Span}, f)
		if used == nil {
			f.damaged = true
			continue
		}
		f.uses = append(f.uses, used)
		f.height = max(f.height, used.height+1)
	}
	r.open = r.open[:len(r.open)-1]
}

func (r *reader) find(ref Ref, from *file) (location, bool) {
	written := withSlashes(ref.Name)
	switch {
	case r.full || len(r.faults) > maxFaults:
		return location{}, false
	case !IsFileName(written):
		i := slices.IndexFunc(r.builtIn, func(name string) bool { return strings.EqualFold(name, written) })
		if i < 0 {
			r.faults.add(unknownRuleset(ref, r.builtIn, r.exists(Ref{ref.Name + extension, ref.Dir, ref.Span}, from)))
			return location{}, false
		}
		return builtInAt(r.builtIn[i] + extension), true
	case from != nil && from.builtIn:
		return builtInAt(path.Join(path.Dir(from.path), written)), true
	}
	at, err := r.locate(ref, from)
	if err != nil {
		r.faults.add(unreadable(ref, at, err))
		return at, false
	}
	at.path = r.firstPathTo(at.path)
	return at, true
}

func (r *reader) exists(ref Ref, from *file) bool {
	at, err := r.locate(ref, from)
	if err == nil {
		_, err = r.read(at)
	}
	return err == nil
}

// firstPathTo sees through hard links, and through disks that ignore letter case.
func (r *reader) firstPathTo(name string) string {
	if r.ReadFile != nil || r.known[location{path: name}] != nil {
		return name
	}
	info, err := os.Stat(name)
	if err != nil {
		return name // reading it will say why
	}
	if i := slices.IndexFunc(r.onDisk, func(seen diskFile) bool { return os.SameFile(seen.info, info) }); i >= 0 {
		return r.onDisk[i].path
	}
	r.onDisk = append(r.onDisk, diskFile{info, name})
	return name
}

func (r *reader) parse(ref Ref, at location) *file {
	if len(r.open) > maxUseDepth {
		r.faults.add(useTooDeep(ref))
		return nil
	}
	data, err := r.read(at)
	if err != nil {
		r.faults.add(unreadable(ref, at, err))
		return nil
	}
	r.bytes += min(len(data), grammar.MaxFileSize)
	r.full = len(r.files) == maxFiles || r.bytes > maxTotalSize
	if r.full {
		r.faults.add(rulesetTooLarge(ref))
		return nil
	}
	var result parsed
	if at.builtIn {
		parseAhead(at.path)
		result = builtInFiles()[at.path]()
	} else {
		result = parse(at.name, data)
	}
	if result.syntax == nil {
		r.faults.add(ready(result.faults[0]))
		return nil
	}
	r.syntaxFaults = append(r.syntaxFaults, result.faults...)
	r.parts.addFile(result.syntax)
	r.full = r.parts > maxParts
	if r.full {
		r.faults.add(tooManyParts(ref))
		return nil
	}
	return &file{location: at, syntax: result.syntax, damaged: result.faults.Err() != nil}
}

// A size counts the parts of files: their blocks, parameters, lines, actions, values and operators.
// These, and not bytes, are what take time and memory.
type size int

func (s *size) addFile(file *grammar.File) {
	grammar.Walk(file, func(node grammar.Node) bool {
		switch n := node.(type) {
		case *grammar.Block:
			*s += 1 + size(len(n.Params))
		case *grammar.Line:
			*s += 1 + size(len(n.Rerolls))
		case *grammar.Action, *grammar.Expr:
			*s++
		}
		return true
	})
}
