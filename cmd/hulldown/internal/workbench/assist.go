package workbench

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/assist"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// editing is work whose house rule is being typed.
type editing struct {
	work
	// Opening is the `use` lines that the page shows above it, which outlast a fault in the scenario.
	Opening string `json:"opening"`
}

// An extent is a part of the house rule's text, in the UTF-16 units by which a browser counts.
type extent struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

func unitsIn(text string) int { return len(utf16.Encode([]rune(text))) }

// An assistQuestion asks about a place in the house rule.
type assistQuestion struct {
	editing
	Caret int `json:"caret"`
}

// An assistance is about the word at the caret, which may be empty.
type assistance struct {
	extent
	Names []assist.Name       `json:"names,omitempty"` // that could stand in its place
	About *assist.Explanation `json:"about,omitempty"`
	// Triggered says that the word follows a sign after which names are offered, though none has been begun.
	Triggered bool `json:"triggered,omitempty"`
}

func (s *server) assist(_ context.Context, q assistQuestion) (a assistance, _ error) {
	around := s.surroundingsOf(q.editing)
	units := utf16.Encode([]rune(q.House.Text))
	q.Caret = max(0, min(q.Caret, len(units)))
	// Each half is composed as a rule file is, so that the caret keeps its place between them.
	before := string(utf16.Decode(units[:q.Caret]))
	after := string(utf16.Decode(units[q.Caret:]))
	head := norm.NFC.String(q.Opening + before)
	source := grammar.NewSource(around.house, head+norm.NFC.String(after))
	if _, err := grammar.Decode(source.Name, []byte(source.Text)); err != nil {
		return a, nil //nolint:nilerr // the draft says why it cannot be read
	}
	around.text = source.Text
	caret, ok := assist.At(around, source, len(head))
	if !ok {
		return a, nil
	}
	word := caret.Word()
	a.Start = q.Caret - typedUnits(before, source.Text[word.Start:len(head)], strings.HasSuffix)
	a.End = q.Caret + typedUnits(after, source.Text[len(head):word.End], strings.HasPrefix)
	a.Names = caret.Complete()
	follows := func(sign string) bool { return strings.HasSuffix(source.Text[:word.Start], sign) }
	a.Triggered = slices.ContainsFunc(assist.Triggers(), follows)
	if about, ok := caret.Explain(); ok {
		a.About = &about
	}
	return a, nil
}

// typedUnits measures a part of a word at one end of a text, where its accents may have been typed apart.
func typedUnits(text, part string, isAtEnd func(text, part string) bool) int {
	if apart := norm.NFD.String(part); isAtEnd(text, apart) {
		return unitsIn(apart)
	}
	return unitsIn(part)
}

// surroundings are the files that the house rule can reach.
type surroundings struct {
	shelf
	house, text string   // its path, and its text with its opening
	played      []string // the scenario's rule files, of which it may be a part
}

func (s *server) surroundingsOf(e editing) surroundings {
	around := surroundings{shelf: s.shelfOf(e.work), house: filepath.FromSlash(e.housePath())}
	var b bench
	if e.Opening != "" || b.readScenario(e.work) != nil {
		return around
	}
	for _, name := range b.scenario.Rules() {
		if target, isFile := namedBy(e.scenarioPath(), name); isFile {
			around.played = append(around.played, filepath.FromSlash(target))
		}
	}
	return around
}

func (s surroundings) loader(text string) interpreter.Loader {
	return interpreter.Loader{ReadFile: func(name string) ([]byte, error) {
		if name == s.house {
			return []byte(text), nil
		}
		return s.read(name)
	}}
}

func (s surroundings) InForce() []*grammar.Block {
	if len(s.played) == 0 {
		return s.OutlineOf(s.text)
	}
	return s.loader(s.text).Folder(append([]string{s.house}, s.played...)...).Outline(s.house)
}

func (s surroundings) OutlineOf(text string) []*grammar.Block { return s.loader(text).Outline(s.house) }

func (s surroundings) IsBuiltIn(source *grammar.Source) bool {
	_, err := s.loader("").ReadFile(source.Name)
	return err != nil
}

func (s surroundings) List(folder string) (names []string) {
	folder = path.Clean(filepath.ToSlash(folder))
	for _, f := range s.brought {
		if path.Dir(f.Path) == folder {
			names = append(names, path.Base(f.Path))
		}
	}
	if s.folder.root == nil || strings.Contains("/"+folder, "/.") && folder != "." {
		return names
	}
	entries, _ := fs.ReadDir(s.folder.root.FS(), folder) // one that is missing, or outside, has nothing to offer
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name()+"/")
		} else if s.folder.has(path.Join(folder, entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	return names
}
