package cli

import (
	"fmt"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/ci"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/coverage"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
)

func casesText(cases []ci.Case, style terminal.Style) string {
	var out strings.Builder
	marks := map[ci.Status]string{
		ci.Failed:  style.Red("FAIL"),
		ci.Broken:  style.Red("ERROR"),
		ci.Skipped: style.Yellow("SKIP"),
	}
	said := map[string]bool{} // one fault in the rules breaks every scenario
	for _, c := range cases {
		heading := marks[c.Status] + " " + terminal.Printable(fmt.Sprintf("%s (%s:%d)", c.Name, c.File, c.Line))
		faults := c.Faults.Error()
		switch {
		case c.Status == ci.Passed:
		case c.Status == ci.Skipped:
			fmt.Fprintf(&out, "%s: it has no `expect`\n", heading)
		case said[faults]:
			fmt.Fprintf(&out, "%s: as above\n", heading)
		default:
			said[faults] = true
			fmt.Fprintf(&out, "%s\n%s\n\n", heading, faults)
		}
	}
	return out.String()
}

func coverageText(report *coverage.Report) string {
	if report == nil {
		return ""
	}
	var out strings.Builder
	for _, line := range report.Uncovered {
		file := terminal.Printable(line.File)
		fmt.Fprintf(&out, "%s:%d:%d: `%s` never acted\n", file, line.Line, line.Column, line.Rule)
	}
	return out.String() + "Coverage: " + report.String() + ".\n"
}

func totalsText(totals ci.Totals) string {
	text := render.Count(totals.Passed, "scenario") + " passed"
	for i, count := range []int{totals.Failed, totals.Errors, totals.Skipped} {
		if count > 0 {
			text += fmt.Sprintf(", %d %s", count, []string{"failed", "could not be run", "skipped"}[i])
		}
	}
	return text + ".\n"
}
