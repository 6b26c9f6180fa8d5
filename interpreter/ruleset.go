package interpreter

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/usage"
	"github.com/hulldown/hulldown/interpreter/internal/rules/compile"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/scenario"
)

// A Ruleset is rule files, layered and checked. It is immutable, and safe to share between goroutines.
type Ruleset struct {
	refs     []layer.Ref // what it was loaded from
	flat     *layer.Ruleset
	program  *program.Program
	usage    *usage.Index
	warnings grammar.Diagnostics
}

// Load loads rulesets from the disk. See [Loader.Load].
func Load(names ...string) (*Ruleset, error) { return Loader{}.Load(names...) }

// A Loader loads rulesets. The zero Loader reads the disk.
type Loader struct {
	// ReadFile, if set, is asked for every rule file that is not built in, and the disk is left alone.
	ReadFile func(path string) ([]byte, error)
	// OverDisk says that ReadFile lays unsaved text over the disk, so a [Folder] may still follow links there.
	OverDisk bool
}

// Load layers rulesets into one. A name that ends in ".rules" is a file, and any other is built in.
// Their order makes no difference.
func (l Loader) Load(names ...string) (*Ruleset, error) { return l.load(refsTo(names)) }

// LoadFor loads the rules that a scenario names, together with any others.
func (l Loader) LoadFor(s *Scenario, with ...string) (*Ruleset, error) {
	if len(s.document.Rules)+len(with) == 0 {
		return nil, grammar.Diagnostics{
			grammar.Errorf(s.document.Span, "missing-key", "this scenario does not say which rules it is played by").
				WithHint("Add a line such as `rules: %s`.", BuiltIn()[0].Name),
		}
	}
	return l.load(append(refsTo(with), s.refs()...))
}

func (s *Scenario) refs() (refs []layer.Ref) {
	for _, name := range s.document.Rules {
		refs = append(refs, layer.Ref{Name: name.Text, Dir: s.folder, Span: name.Span})
	}
	return refs
}

func refsTo(names []string) []layer.Ref {
	refs := make([]layer.Ref, len(names))
	for i, name := range names {
		refs[i].Name = name
	}
	return refs
}

func (l Loader) load(refs []layer.Ref) (*Ruleset, error) {
	flat, found := layer.Loader{ReadFile: l.ReadFile}.Load(refs...)
	return compiled(refs, flat, found)
}

// compiled checks a flat ruleset, unless layering it has found errors.
func compiled(refs []layer.Ref, flat *layer.Ruleset, found grammar.Diagnostics) (*Ruleset, error) {
	var checked *program.Program
	if found.Err() == nil {
		var more grammar.Diagnostics
		checked, more = compile.Compile(flat)
		found = append(found, more...)
	}
	var askedAt grammar.Span // by a scenario, whose refs come last
	if len(refs) > 0 {
		askedAt = refs[len(refs)-1].Span
	}
	found = blame(flat, found, askedAt)
	if err := found.Err(); err != nil {
		return nil, err
	}
	return &Ruleset{
		refs: refs, flat: flat, program: checked, usage: usage.NewIndex(flat, checked), warnings: found.Sorted(),
	}, nil
}

// Warnings gives what loading found that did not stop it.
func (r *Ruleset) Warnings() grammar.Diagnostics { return r.warnings.Sorted() }

// Schema describes the ruleset's scenarios to an editor, as JSON Schema.
func (r *Ruleset) Schema() ([]byte, error) { return scenario.Schema(r.program) }

// A Summary names a built-in ruleset, and says in a line what it is.
type Summary struct {
	Name, Description string
}

// BuiltIn lists the built-in rulesets.
func BuiltIn() []Summary {
	var summaries []Summary
	for _, summary := range layer.BuiltIn() {
		summaries = append(summaries, Summary(summary))
	}
	return summaries
}
