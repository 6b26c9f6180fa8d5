package cli

import (
	"cmp"
	"runtime/debug"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/starter"
)

// The linker sets these, in the program that a release archive holds.
var release, source string

// version is the release or else the module's version, which Go takes from the tag or commit that was built.
func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

// builtFrom is what this program knows of its source. Go records the commit of a clone, but not its address.
func builtFrom() starter.Source {
	address, revision, _ := strings.Cut(source, "#")
	revision = cmp.Or(revision, release)
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			if setting.Key == "vcs.revision" {
				revision = cmp.Or(revision, setting.Value)
			}
		}
	}
	return starter.Source{Address: address, Revision: revision}
}
