// Package cli is the command line.
//
// Each command is a struct of its flags, which kong fills in, with a Run method that takes an *env. The env is all
// that a command knows of the world: its streams, Ctrl-C, and the rulesets loaded so far, so that a folder of
// scenarios loads each only once. A command returns an error, and [env.finish] alone turns that into an exit status.
//
// A fault is an error in a user's file, and has a place there. A command that goes through many files reports each
// fault and carries on. Any other error stops it. Files are written whole or not at all.
package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

// root lists the commands, in the order in which --help shows them. A command's Help method gives its examples.
type root struct {
	Version kong.VersionFlag `help:"Print the version."`

	Odds    oddsCommand    `cmd:"" help:"Work out the exact odds of a scenario."`
	Run     runCommand     `cmd:"" help:"Play a scenario once, and tell the story."`
	Test    testCommand    `cmd:"" help:"Check that scenarios give what they expect."`
	Check   checkCommand   `cmd:"" help:"Look for mistakes in rules and scenarios, without rolling a die."`
	Fmt     fmtCommand     `cmd:"" help:"Lay rule files out in the standard way."`
	Upgrade upgradeCommand `cmd:"" help:"Change the files that an earlier release read, so that this one reads them."`
	Compare compareCommand `cmd:"" help:"Show what a change of rules does to the odds."`
	Show    showCommand    `cmd:"" help:"Print rules as one flat file, or list the built-in ones."`
	Init    initCommand    `cmd:"" help:"Fill a folder with a house rule, scenarios and a CI workflow."`
	Serve   serveCommand   `cmd:"" help:"Start the workbench, to try fights and house rules in a browser."`
	Schema  schemaCommand  `cmd:"" help:"Print a JSON Schema of a ruleset's scenarios, for YAML editors."`
	LSP     lspCommand     `cmd:"" name:"lsp" help:"Run the language server, for an editor."`
}

const description = `Hulldown works out the odds of a tabletop wargame from rules written as text.

To start, run "hulldown init my-club" and read the files that it writes.`

// The exit statuses.
const (
	statusOK          = 0
	statusFault       = 1
	statusUnusable    = 2
	statusOverBudget  = 3
	statusInterrupted = 130 // as shells report Ctrl-C
)

// A command returns one of these when it has already said what went wrong.
// Any other error is a wrong call or unusable input.
var (
	errFault      = errors.New("a fault was found")
	errUnusable   = errors.New("some input could not be used")
	errOverBudget = errors.New("the budget was passed")
)

// Main runs a command line, and returns its exit status.
func Main(args []string) int {
	postponeCollection()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the process at once

	e := newEnv(ctx)
	parser := kong.Must(&root{},
		kong.Name("hulldown"),
		kong.Description(description),
		kong.Vars{"version": "hulldown " + version()},
		kong.KindMapper(reflect.String, kong.MapperFunc(decodeText)),
		kong.KindMapper(reflect.Int, kong.MapperFunc(decodeNumber)),
		kong.KindMapper(reflect.Uint64, kong.MapperFunc(decodeNumber)),
		kong.KindMapper(reflect.Float64, kong.MapperFunc(decodeNumber)),
		kong.Bind(e),
		kong.Resolvers(kong.ResolverFunc(formatOfOutput)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, WrapUpperBound: 100}),
	)
	call, err := parser.Parse(withHelpAsFlag(args))
	if err != nil {
		return e.finish(wrongCall(err, args))
	}
	return e.finish(e.save(call.Run()))
}

// postponeCollection lets the heap reach 16MB, and not 4MB, before garbage is first collected. Most commands
// end sooner, and so save an eighth of their time. Longer ones go back to the usual pace, so their peak is no higher.
func postponeCollection() {
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// withHelpAsFlag reads "hulldown" and "hulldown help odds" as calls for --help.
func withHelpAsFlag(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help":
		return slices.Concat(args[1:], []string{"--help"})
	}
	return args
}

// wrongCall points from a mistake in the command line to the help that covers it.
func wrongCall(err error, args []string) error {
	command := "hulldown"
	message := err.Error()
	parse, ok := errors.AsType[*kong.ParseError](err)
	if ok && parse.Context != nil && parse.Context.Selected() != nil {
		name := parse.Context.Selected().Name
		command += " " + name
		message = strings.TrimPrefix(message, name+": ")
	}
	missingArgument := regexp.MustCompile(`^expected "<(\w+)>`)
	oneDash := regexp.MustCompile(`^-[a-z]{2}`)
	if missing := missingArgument.FindStringSubmatch(message); missing != nil {
		message = "this command needs a " + missing[1]
	}
	i := slices.IndexFunc(args, oneDash.MatchString)
	if i >= 0 && strings.HasPrefix(message, "unknown flag "+args[i][:2]) {
		message = "a flag starts with two dashes: write -" + args[i]
	}
	return hinted(message, "Run `"+command+" --help` for its usage.")
}

// finish reports how a command ended, and gives the exit status.
func (e *env) finish(err error) int {
	switch {
	case err == nil:
		return statusOK
	case errors.Is(err, errFault):
		return statusFault
	case errors.Is(err, errUnusable):
		return statusUnusable
	case errors.Is(err, errOverBudget):
		return statusOverBudget
	case e.ctx.Err() != nil:
		e.report(errors.New("interrupted"))
		return statusInterrupted
	}
	e.report(err)
	return statusUnusable
}
