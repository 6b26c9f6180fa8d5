package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/text/unicode/norm"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

func (s *server) Rename(_ context.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	changes, err := s.rename(params.TextDocumentPositionParams, norm.NFC.String(strings.TrimSpace(params.NewName)))
	if err != nil {
		return nil, jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), "Cannot rename: "+err.Error())
	}
	return &protocol.WorkspaceEdit{Changes: changes}, nil
}

func (s *server) rename(at protocol.TextDocumentPositionParams, name string) (map[uri.URI][]protocol.TextEdit, error) {
	d, isOpen := s.open[pathOf(at.TextDocument.URI)]
	if !isOpen {
		return nil, errors.New("the file is not open")
	}
	if isCopyOfBuiltIn(d.path) {
		return nil, errors.New("these rules are built in")
	}
	source, err := grammar.Decode(d.path, []byte(d.text))
	if err != nil {
		return nil, err
	}
	others := slices.Collect(maps.Keys(s.open))
	for _, folder := range s.foldersAround(d) {
		below, partial := disk.FilesBelow(folder)
		if partial { // a file that is left out of a rename may then mean something else
			return nil, fmt.Errorf("%s has too many files to search. Open just the folder of your own files", folder)
		}
		others = append(others, below...)
	}
	others = slices.DeleteFunc(others, func(path string) bool { return path == d.path || isCopyOfBuiltIn(path) })
	slices.Sort(others)

	var read []string
	loader := interpreter.Loader{ReadFile: func(path string) ([]byte, error) {
		read = append(read, path)
		return s.open.read(path)
	}}
	patches, err := loader.Rename(d.path, pageOf(d.text).offset(source, at.Position), name, slices.Compact(others))
	if err != nil {
		return nil, err
	}
	changes := map[uri.URI][]protocol.TextEdit{}
	for path, own := range patches {
		// The loader takes these for two files, and so would leave the users of one behind.
		for _, other := range read {
			if other != path && sameFile(other, path) {
				return nil, fmt.Errorf("%s is also reached as %s. Use one path for it everywhere", path, other)
			}
		}
		shown, err := s.open.asShown(path)
		if err != nil {
			return nil, err
		}
		changes[shown.uri] = shown.editsFor(own)
	}
	return changes, nil
}

// editsFor gives edits in the order of the text, since an editor makes those at one place in the order given.
func (d document) editsFor(patches []grammar.Patch) []protocol.TextEdit {
	slices.SortStableFunc(patches, func(a, b grammar.Patch) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	})
	rows := pageOf(d.text)
	newline := cmp.Or(lineEnd.FindString(d.text), "\n")
	var edits []protocol.TextEdit
	for _, patch := range patches {
		text := strings.ReplaceAll(patch.Text, "\n", newline)
		edits = append(edits, protocol.TextEdit{Range: rows.rangeOf(patch.Span), NewText: text})
	}
	return edits
}

// foldersAround gives the folders in which to look for the files that use a document.
func (s *server) foldersAround(d document) []string {
	if !d.uri.IsFile() {
		return nil
	}
	for _, folder := range s.folders {
		if inside, _ := filepath.Rel(folder, d.path); filepath.IsLocal(inside) {
			return s.folders
		}
	}
	own := filepath.Dir(d.path)
	return []string{own, filepath.Dir(own)}
}

// foldersOf gives the workspace's folders. An older editor has only a root.
func foldersOf(params *protocol.InitializeParams) []string {
	folders, _ := params.WorkspaceFolders.Get()
	root := params.RootURI //nolint:staticcheck // deprecated, but still sent
	if len(folders) == 0 && root != nil {
		folders = []protocol.WorkspaceFolder{{URI: *root}}
	}
	return pathsOf(folders)
}

func pathsOf(folders []protocol.WorkspaceFolder) []string {
	var paths []string
	for _, folder := range folders {
		if folder.URI.IsFile() {
			paths = append(paths, filepath.Clean(folder.URI.FsPath()))
		}
	}
	return paths
}

func (s *server) DidChangeWorkspaceFolders(_ context.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	removed := pathsOf(params.Event.Removed)
	s.folders = slices.DeleteFunc(s.folders, func(folder string) bool { return slices.Contains(removed, folder) })
	s.folders = append(s.folders, pathsOf(params.Event.Added)...)
	return nil
}
