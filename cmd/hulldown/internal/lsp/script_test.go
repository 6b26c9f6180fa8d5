package lsp

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/hulldown/hulldown/grammar"
)

// TestScripts runs testdata. In its commands, ¦ is the cursor and \n is a line end.
//
//	open FILE [SOURCE]      opens a file, or gives its buffer the unsaved text of another
//	close FILE
//	diagnostics FILE        prints those last published
//	complete TEXT           types the text into typed.rules, and prints the labels on offer
//	hover FILE EXCERPT
//	define FILE EXCERPT
//	fix FILE EXCERPT [N]    prints the fixes on offer or, given a number, makes that one and prints the file
//	folder FOLDER           adds a folder to the workspace
//	rename FILE EXCERPT NAME  prints each row that would change, or the refusal
func TestScripts(t *testing.T) {
	useCache(t)
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, command := range map[string]func(script, []string){
		"open": script.open, "close": script.close, "diagnostics": script.printDiagnostics,
		"complete": script.printCompletions, "hover": script.printHover, "define": script.printDefinition,
		"folder": script.addFolder, "rename": script.printRename, "fix": script.fix,
	} {
		commands[name] = func(ts *testscript.TestScript, _ bool, args []string) {
			e := ts.Value("editor").(*editor)
			e.check = ts.Check
			fmt.Fprint(ts.Stdout()) // so that saying nothing replaces the last output
			command(script{ts, e}, args)
		}
	}
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: commands, Setup: func(env *testscript.Env) error {
		e, stop := startEditor(failing(t))
		env.Values["editor"] = e
		env.Defer(stop)
		return nil
	}})
}

func useCache(t *testing.T) {
	cache := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, cache)
	}
}

func failing(t *testing.T) func(error) {
	return func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
}

type script struct {
	*testscript.TestScript
	editor *editor
}

func (s script) address(name string) uri.URI { return uri.File(s.MkAbs(name)) }

func (s script) open(args []string) { s.editor.set(s.address(args[0]), s.ReadFile(args[len(args)-1])) }

func (s script) close(args []string) { s.editor.close(s.address(args[0])) }

func (s script) describe(at protocol.Location) string {
	return fmt.Sprintf("%s:%d «%s»", path.Base(at.URI.Path()), at.Range.Start.Line+1, s.editor.covered(at))
}

func (s script) printDiagnostics(args []string) {
	address := s.address(args[0])
	for _, d := range s.editor.diagnostics[address] {
		severity := []string{"", "error", "warning", "note"}[d.Severity]
		fmt.Fprintf(s.Stdout(), "%s %s [%s] %s\n", s.describe(protocol.Location{URI: address, Range: d.Range}),
			severity, d.Code, d.Message)
		for _, related := range d.RelatedInformation {
			fmt.Fprintf(s.Stdout(), "  %s %s\n", s.describe(related.Location), related.Message)
		}
	}
}

func splitAtCursor(text string) (before, after string) {
	before, after, _ = strings.Cut(strings.ReplaceAll(text, `\n`, "\n"), "¦")
	return before, after
}

func (s script) printCompletions(args []string) {
	before, after := splitAtCursor(args[0])
	before = "use \"game.rules\"\n" + before
	address := s.address("typed.rules")
	s.editor.set(address, before+after)
	var labels []string
	for _, item := range s.editor.complete(placeAfter(address, before)) {
		labels = append(labels, item.Label)
	}
	fmt.Fprint(s.Stdout(), strings.Join(labels, ", "))
}

func (s script) find(name, excerpt string) protocol.TextDocumentPositionParams {
	before, after := splitAtCursor(excerpt)
	earlier, _, found := strings.Cut(s.editor.buffers[s.address(name)], before+after)
	if !found {
		s.Fatalf("%s does not hold %q", name, excerpt)
	}
	return placeAfter(s.address(name), earlier+before)
}

func (s script) printHover(args []string) {
	if text := s.editor.hover(s.find(args[0], args[1])); text != "" {
		fmt.Fprintln(s.Stdout(), text)
	}
}

func (s script) printDefinition(args []string) {
	for _, location := range s.editor.define(s.find(args[0], args[1])) {
		fmt.Fprint(s.Stdout(), s.describe(location))
	}
}

func (s script) fix(args []string) {
	at := s.find(args[0], args[1])
	address := at.TextDocument.URI
	actions, err := s.editor.server.CodeAction(background, &protocol.CodeActionParams{
		TextDocument: at.TextDocument,
		Range:        protocol.Range{Start: at.Position, End: at.Position},
		Context:      protocol.CodeActionContext{Diagnostics: s.editor.diagnostics[address]},
	})
	s.Check(err)
	for i, offered := range actions {
		action := offered.(*protocol.CodeAction)
		if len(args) == 2 {
			fmt.Fprintln(s.Stdout(), action.Title)
		} else if args[2] == fmt.Sprint(i+1) {
			address := slices.Collect(maps.Keys(action.Edit.Changes))[0]
			edit := action.Edit.Changes[address][0]
			source := grammar.NewSource("", s.editor.buffers[address])
			rows := pageOf(source.Text)
			span := grammar.Span{Start: rows.offset(source, edit.Range.Start), End: rows.offset(source, edit.Range.End)}
			s.editor.set(address, source.Patched([]grammar.Patch{{Span: span, Text: edit.NewText}}))
			fmt.Fprint(s.Stdout(), s.editor.buffers[address])
		}
	}
}
