package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestEveryCommandAndFlagIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/reference/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	sections := strings.Split(string(manual), "\n## ")
	shared := sections[1]
	for _, command := range kong.Must(&root{}, commands("")...).Model.Children {
		own := ""
		for _, section := range sections {
			if regexp.MustCompile(`^.*\b` + command.Name + `\b`).MatchString(section) {
				own += section
			}
		}
		if own == "" {
			t.Errorf("docs/reference/commands.md has no section on %s", command.Name)
		}
		for _, flag := range command.Flags {
			if !regexp.MustCompile("`--" + flag.Name + "[ `]").MatchString(shared + own) {
				t.Errorf("docs/reference/commands.md leaves out %s --%s", command.Name, flag.Name)
			}
		}
	}
}
