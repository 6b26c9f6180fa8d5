// Hulldown works out the odds of a tabletop wargame from rules written as text. Run "hulldown --help" for its commands.
package main

import (
	"os"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:])) }
