package cli

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/workbench"
)

type serveCommand struct {
	Folder string `arg:"" optional:"" help:"A folder whose scenarios and rule files can be opened. Without one, no file is read."`
	Listen string `default:"127.0.0.1:7575" placeholder:"HOST:PORT" help:"The address to listen on, in place of ${default}."`
}

func (serveCommand) Help() string {
	return `It prints an address to open in a browser, and runs until Ctrl-C. It writes no files.

Examples:

	hulldown serve
	hulldown serve my-club --listen 127.0.0.1:8000`
}

func (c *serveCommand) Run(e *env) (err error) {
	var options workbench.Options
	if options.Host, _, err = net.SplitHostPort(c.Listen); err != nil {
		const hint = "Give a host and a port, as in `--listen 127.0.0.1:8000`."
		return hinted(fmt.Sprintf("%q is not an address to listen on", c.Listen), hint)
	}
	if c.Folder != "" {
		if options.Folder, err = os.OpenRoot(c.Folder); err != nil {
			return fileError("open the folder", c.Folder, err)
		}
		defer options.Folder.Close()
	}
	listener, err := net.Listen("tcp", c.Listen)
	if err != nil {
		reason := "there is no such host or port"
		if refusal, ok := errors.AsType[*os.SyscallError](err); ok {
			reason = refusal.Err.Error()
		}
		return hinted("cannot listen on "+c.Listen+": "+reason, listenHint(c.Listen))
	}
	address := *listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		fmt.Fprintln(e.stderr, "Anyone who can reach this address can use the workbench, "+
			"and read the scenarios and rule files of its folder.")
	}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	fmt.Fprintf(e.stdout, "http://%s/\n", &address)
	fmt.Fprintln(e.stderr, "Open that address in a browser. Ctrl-C stops the workbench.")
	return workbench.Serve(e.ctx, listener, options)
}

// listenHint offers one fixed address in place of another, since a browser keeps its work by address.
func listenHint(tried string) string {
	other := "127.0.0.1:7576"
	if strings.HasSuffix(tried, ":7576") {
		other = "127.0.0.1:7577"
	}
	return "If a workbench is running there, use that one or stop it. Or try `--listen " + other + "`, " +
		"and keep to it: a browser shows earlier work only at the address where it was made."
}
