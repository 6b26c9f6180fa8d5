// Site is the workbench's server as WebAssembly, which the static site runs in web workers.
// The files beside it are laid over those of the page, and the release command puts the site together.
package main

import (
	"github.com/hulldown/hulldown/cmd/hulldown/internal/garbage"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/workbench"
)

func main() {
	garbage.Postpone()
	workbench.ServeWorker()
}
