// Package lsp is the language server for rule files.
//
// Messages are handled one at a time and in order, so a request always sees the text that the editor
// had when it asked. Only diagnostics run beside that, on a copy of the open files, and the next
// keystroke cancels them.
//
// The line being typed seldom parses, so it is read as bare tokens: see [cursor]. All that surrounds
// it comes from the real parser and the real layering, which carry on past errors. One function,
// [cursor.candidates], says which names could stand at a place. Completion lists them, and hover and
// go to definition pick the one that does stand there, so the three cannot disagree.
package lsp
