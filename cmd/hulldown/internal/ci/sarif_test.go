package ci

import (
	"regexp"
	"strings"
	"testing"

	"github.com/hulldown/hulldown/docs"
)

func TestEveryCodeIsDescribedWithinGitHubsLimits(t *testing.T) {
	const longest = 1024
	rows := regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\| \\S").FindAllStringSubmatch(docs.Diagnostics, -1)
	if len(rows) == 0 {
		t.Fatal("the manual lists no code")
	}
	for _, row := range rows {
		r := ruleFor(row[1])
		if len(strings.Fields(r.Short.Text)) < 3 || len(r.Full.Text) > longest || strings.Contains(r.Full.Text, "\n") {
			t.Errorf("%s is described as %q, and in full as %q", r.ID, r.Short.Text, r.Full.Text)
		}
	}
}
