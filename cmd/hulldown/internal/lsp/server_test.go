package lsp

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/text/unicode/norm"

	"github.com/hulldown/hulldown/internal/thorough"
	"github.com/hulldown/hulldown/rulesets"
)

func newEditor(t *testing.T) *editor {
	useCache(t)
	e, stop := startEditor(failing(t))
	t.Cleanup(stop)
	return e
}

// savedAs has the ways in which the same text may reach the server.
var savedAs = map[string]func(string) string{
	"plain":      func(text string) string { return text },
	"windows":    func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
	"decomposed": norm.NFD.String,
}

func TestPositions(t *testing.T) {
	const base = "attributes team { 𝔞𝔟: int, стойкий: bool }\n"
	const club = "use \"ёж #1%.rules\"\nrequire { й: \"🎲 ёлка\" for 𝔵 in teams when 𝔵.стойкий and 𝔵.стойкей }\n"
	for name, save := range savedAs {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t)
			folder := t.TempDir()
			e.check(os.WriteFile(filepath.Join(folder, "ёж #1%.rules"), []byte(save(base)), 0o644))
			address := uri.File(filepath.Join(folder, "клуб.rules"))
			text := save(club)
			e.set(address, text)
			covers := func(what string, at protocol.Location, want string) {
				if got := norm.NFC.String(e.covered(at)); got != want {
					t.Errorf("%s covers %q, want %q", what, got, want)
				}
			}
			covers("the error", protocol.Location{URI: address, Range: e.diagnostics[address][0].Range}, "стойкей")

			before, _, _ := strings.Cut(text, " and")
			at := placeAfter(address, before)
			covers("the definition", e.define(at)[0], "стойкий")
			covers("the completion",
				protocol.Location{URI: address, Range: e.complete(at)[0].TextEdit.(*protocol.TextEdit).Range},
				"стойкий")

			e.set(uri.File(filepath.Join(folder, "ёж #1%.rules")), save(base))
			covers("the definition in a buffer", e.define(at)[0], "стойкий")
		})
	}
}

func TestFormatting(t *testing.T) {
	e := newEditor(t)
	address := uri.URI("untitled:Untitled-1")
	for name, save := range savedAs {
		for text, want := range map[string]string{
			"value да{\nа:1\n    б :plus 2}//🎲": "value да {\n  а: 1\n  б: plus 2 } //🎲\n",
			"value   broken {\na: (\n}\n":       "value   broken {\na: (\n}\n",
		} {
			e.set(address, save(text))
			if got := e.formatted(address); got != save(want) {
				t.Errorf("%s: got %q, want %q", name, got, save(want))
			}
		}
	}
}

func TestWindowsAddresses(t *testing.T) {
	vsCode := uri.MustParse("file:///c%3A/My%20Club/a.rules")
	neovim := uri.MustParse("file:///C:/My%20Club/a.rules")
	e := newEditor(t)
	e.set(vsCode, "let far = 6in\nlet farther = far")
	at := placeAfter(uri.URI("file:///C:/My%20Club/a.rules"), "\nlet farther = f")
	if got := e.define(at); len(got) != 1 || got[0].URI != neovim || e.covered(got[0]) != "far" {
		t.Errorf("the definition is %v", got)
	}
}

func TestFastTyping(t *testing.T) {
	e := newEditor(t)
	address := uri.File(filepath.Join(t.TempDir(), "a.rules"))
	for i := range 50 {
		e.send(address, fmt.Sprintf("use \"fow-v3\"\nlet n = wrong%d", i))
		e.check(e.conn.Notify(background, "$/unheardOf", nil))
	}
	if got := e.hover(placeAfter(address, "\nlet n")); !strings.Contains(got, "wrong49") {
		t.Errorf("the hover is out of date: %q", got)
	}
	for last := int32(0); last < e.version; {
		version, _ := e.await(1).Version.Get()
		if version <= last {
			t.Fatalf("diagnostics for version %d followed those for %d", version, last)
		}
		last = version
	}
	if _, err := e.conn.Call(background, "unheardOf", struct{}{}, nil); !errors.Is(err, jsonrpc2.ErrMethodNotFound) {
		t.Errorf("an unknown request gave %v", err)
	}
}

func TestNoRequestAfterShutdown(t *testing.T) {
	e, stop := startEditor(func(error) {}) // its own request to shut down is refused too
	defer stop()
	failing(t)(e.server.Shutdown(background))
	if _, err := e.server.Hover(background, &protocol.HoverParams{}); !errors.Is(err, jsonrpc2.ErrInvalidRequest) {
		t.Errorf("a request after the shutdown gave %v", err)
	}
}

func hasCode(err error, code jsonrpc2.Code) bool {
	failure, ok := errors.AsType[*jsonrpc2.Error](err)
	return ok && failure.Code == code
}

func TestInitializeComesFirstAndOnce(t *testing.T) {
	e, stop := connect(failing(t))
	defer stop()
	address := uri.URI("untitled:a")
	e.send(address, "let early = 1")
	if _, err := e.server.Hover(background, &protocol.HoverParams{}); !hasCode(err, jsonrpc2.ServerNotInitialized) {
		t.Errorf("an early request gave %v", err)
	}
	e.initialize()
	if got := e.hover(placeAfter(address, "let e")); got != "" {
		t.Errorf("an early notification was not dropped: %q", got)
	}
	if _, err := e.server.Initialize(background, &protocol.InitializeParams{}); !hasCode(err, jsonrpc2.InvalidRequest) {
		t.Errorf("a second initialize gave %v", err)
	}
}

func TestPlainTextHover(t *testing.T) {
	for _, formats := range [][]protocol.MarkupKind{
		nil, {protocol.MarkupKindPlainText}, {protocol.MarkupKindPlainText, protocol.MarkupKindMarkdown},
	} {
		e, stop := connect(failing(t))
		e.initialize(formats...)
		address := uri.File(filepath.Join(t.TempDir(), "a.rules"))
		e.set(address, "// A *long* way.\nlet far = 6in")
		hover, err := e.server.Hover(background,
			&protocol.HoverParams{TextDocumentPositionParams: placeAfter(address, "\nlet f")})
		e.check(err)
		want := protocol.MarkupContent{
			Kind:  protocol.MarkupKindPlainText,
			Value: "let far = 6in\n\nA *long* way.\n\nFrom a.rules:2.",
		}
		if got := *hover.Contents.(*protocol.MarkupContent); got != want {
			t.Errorf("%v: got %+v", formats, got)
		}
		stop()
	}
}

// A faultyEditor stands for any fault in the middle of a message.
type faultyEditor struct{ protocol.Client }

func TestAFaultDoesNotEndTheConversation(t *testing.T) {
	near, far := net.Pipe()
	s := &server{stage: serving, editor: faultyEditor{}, open: workspace{}}
	serverSide := jsonrpc2.NewConn(jsonrpc2.NewStream(far), jsonrpc2.WithCodec(codec{}))
	editorSide := jsonrpc2.NewConn(jsonrpc2.NewStream(near), jsonrpc2.WithCodec(codec{}))
	serverSide.Go(background, s.handler())
	editorSide.Go(background, jsonrpc2.MethodNotFoundHandler)
	defer serverSide.Close()
	defer editorSide.Close()
	closed := &protocol.DidCloseTextDocumentParams{TextDocument: protocol.TextDocumentIdentifier{URI: "untitled:a"}}
	failing(t)(editorSide.Notify(background, protocol.MethodTextDocumentDidClose, closed))
	_, err := editorSide.Call(background, protocol.MethodTextDocumentDidClose, closed, nil)
	if !hasCode(err, jsonrpc2.InternalError) {
		t.Errorf("a request that met a fault gave %v", err)
	}
	failing(t)(protocol.ServerDispatcher(editorSide).Shutdown(background))
}

// A faultyContext stands for any fault in the middle of a check.
type faultyContext struct{ context.Context }

func TestAFaultInACheckIsShown(t *testing.T) {
	d := newDocument("untitled:a", 1,
		"attributes team { n: int = 0 }\nvalue v(team) { a: 1 when team.n > 0 }\nreport { n: sum v(t) for t in teams }")
	shown := workspace{d.path: d}.diagnose(faultyContext{}, d)
	if len(shown) != 1 || !strings.Contains(fmt.Sprint(shown[0].Message), "was not checked") {
		t.Errorf("got %v", shown)
	}
}

func TestOutline(t *testing.T) {
	e := newEditor(t)
	address := uri.URI("untitled:a")
	e.set(address, "let far = 6in\nreport duel { winner: victor() }\n{ lost: 1 }\namend shots { remove moving }")
	result, err := e.server.DocumentSymbol(background,
		&protocol.DocumentSymbolParams{TextDocument: protocol.TextDocumentIdentifier{URI: address}})
	e.check(err)
	var got []string
	for _, entry := range result.(protocol.SymbolInformationSlice) {
		got = append(got, fmt.Sprintf("%s %d", entry.Name, entry.Location.Range.Start.Line+1))
	}
	if want := "far 1, report duel 2, winner 2, shots 4, moving 4"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBuiltInCopies(t *testing.T) {
	e := newEditor(t)
	address := uri.File(filepath.Join(t.TempDir(), "a.rules"))
	e.set(address, `use "fow-v3"`)
	at := placeAfter(address, `use "f`)
	copied := e.define(at)[0].URI.FsPath()
	if info, err := os.Stat(copied); err != nil || info.Mode()&0o222 != 0 {
		t.Errorf("the copy is not read-only: %v, %v", info, err)
	}
	e.check(errors.Join(os.Chmod(copied, 0o644), os.WriteFile(copied, []byte("spoilt"), 0o644)))
	e.define(at)
	e.close(address)

	names, _ := builtInFiles()
	for i, name := range names {
		address := uri.File(filepath.Join(filepath.Dir(copied), name))
		if want, _ := fs.ReadFile(rulesets.Files(), name); e.text(address) != string(want) {
			t.Errorf("the copy of %s differs", name)
		}
		if i >= thorough.Cases(t, len(names)) {
			continue // opening one checks each game that it is a part of
		}
		e.set(address, e.text(address))
		for _, d := range e.diagnostics[address] {
			if d.Severity != protocol.DiagnosticSeverityInformation {
				t.Errorf("%s:%d: %s", name, d.Range.Start.Line+1, d.Message)
			}
		}
		e.close(address)
	}
}

// TestEveryPlace asks for help at each keystroke of a file, past its end, and at each place in the finished text.
func TestEveryPlace(t *testing.T) {
	const text = "enum e { a }\nvalue v(t: team) { x: first u in t.passengers when 1 in [v(u).y, 2\"] }\n" +
		"amend v { move x after x, add y: when a == b -> c }\nprofile p { w: weapon { r: 'é' } } ) ] }.,"
	e := newEditor(t)
	address := uri.File(filepath.Join(t.TempDir(), "a.rules"))
	offered := 0
	for end := range text {
		e.set(address, text[:end])
		at := placeAfter(address, text[:end])
		offered += len(e.complete(at))
		at.Position.Character += 5
		e.hover(at)
		at.Position.Line += 5
		e.define(at)
	}
	for end := range text {
		offered += len(e.complete(placeAfter(address, text[:end])))
	}
	if offered == 0 {
		t.Error("nothing was ever offered")
	}
}
