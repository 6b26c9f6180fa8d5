package cli

import (
	"errors"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/lsp"
)

type lspCommand struct {
	Stdio bool `help:"Talk over standard input and output. That is the only way, but many editors pass this flag."`
}

func (lspCommand) Help() string {
	return `An editor runs this command itself. It gives diagnostics, quick fixes, completion, hover, go to definition,
rename and formatting in .rules files. docs/reference/editors.md has the set-up for VS Code and Neovim.`
}

func (lspCommand) Run(e *env) error {
	if e.stdinIsTerminal {
		const hint = "Run `hulldown lsp --help` to see how to set one up."
		return hinted("the language server talks to an editor, not to a terminal", hint)
	}
	err := lsp.Serve(e.ctx, e.stdin, e.stdout, version())
	if errors.Is(err, lsp.ErrNoShutdown) {
		e.report(err)
		return errFault // the protocol asks for status 1
	}
	return err
}
