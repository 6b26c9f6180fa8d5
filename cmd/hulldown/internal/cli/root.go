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
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/garbage"
)

// root has the flags that need no command.
type root struct {
	Version kong.VersionFlag `help:"Print the version."`
}

// commands lists the commands, in the order in which --help shows them. A command's Help method gives its examples.
// If one is named it gives that alone, since kong takes a while over each.
func commands(named string) []kong.Option {
	var all []kong.Option
	for _, c := range []struct {
		name  string
		flags any
		help  string
	}{
		{"odds", &oddsCommand{}, "Work out the exact odds of a scenario."},
		{"run", &runCommand{}, "Play a scenario once, and tell the story."},
		{"referee", &refereeCommand{}, "Play a fight at the table, with your own dice, choices and allocations."},
		{"test", &testCommand{}, "Check that scenarios give what they expect."},
		{"check", &checkCommand{}, "Look for mistakes in rules and scenarios, without rolling a die."},
		{"fmt", &fmtCommand{}, "Lay rule files out in the standard way."},
		{"upgrade", &upgradeCommand{}, "Change the files that an earlier release read, so that this one reads them."},
		{"compare", &compareCommand{}, "Show what a change of rules does to the odds."},
		{"pack", &packCommand{}, "Make a club's rules into a document for its members to read."},
		{"show", &showCommand{}, "Print rules as one flat file, or list the built-in ones."},
		{"init", &initCommand{}, "Fill a folder with a house rule, scenarios and a CI workflow."},
		{"serve", &serveCommand{}, "Start the workbench, to try fights and house rules in a browser."},
		{"schema", &schemaCommand{}, "Print a JSON Schema of a ruleset's scenarios, for YAML editors."},
		{"lsp", &lspCommand{}, "Run the language server, for an editor."},
	} {
		option := kong.DynamicCommand(c.name, c.help, "", c.flags)
		if c.name == named {
			return []kong.Option{option}
		}
		all = append(all, option)
	}
	return all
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
	garbage.Postpone()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the process at once

	e := newEnv(ctx)
	line := withHelpAsFlag(args)
	options := append(commands(line[0]),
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
	call, err := kong.Must(&root{}, options...).Parse(line)
	if err != nil {
		return e.finish(wrongCall(err, args))
	}
	return e.finish(e.save(call.Run()))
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
