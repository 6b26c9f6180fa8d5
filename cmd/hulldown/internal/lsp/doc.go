// Package lsp is the language server for rule files.
//
// Messages are handled one at a time and in order, so a request always sees the text that the editor
// had when it asked. Only diagnostics run beside that, on a copy of the open files, and the next
// keystroke cancels them.
//
// What a name means, and which could stand at a place, is the work of package assist.
package lsp
