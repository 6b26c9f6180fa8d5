package workbench

import (
	"regexp"
	"strings"
)

// A declaration is a line that would declare an attribute which the rules lack.
type declaration struct {
	Block string `json:"block"` // as `amend` takes it
	Name  string `json:"name"`
	Body  string `json:"body"`
}

// lacks holds the ways in which a diagnostic says that an attribute is not declared. Where it names no owner, it is a fact.
var lacks = []*regexp.Regexp{
	regexp.MustCompile("^a (?P<owner>team|weapon|platoon) has no `(?P<name>[^`]+)`"),
	regexp.MustCompile("^there is no fact `(?P<name>[^`]+)`(?P<owner>)"),
	regexp.MustCompile("^these rules declare no `(?P<name>[^`]+)` for (?:a (?P<owner>team|weapon|platoon)|`facts`)"),
}

// guesses give the body of a declaration from a value that the scenario has typed. Anything else starts as a flag.
var guesses = []struct {
	value *regexp.Regexp
	body  string
}{
	{regexp.MustCompile(`^-?\d+$`), "int = 0"},
	{regexp.MustCompile(`^\d+\+$`), "score = 4+"},
	{regexp.MustCompile(`^[\d.]+ ?(in|cm|")$`), "distance = 0in"},
	{regexp.MustCompile(`(?i)^\d*d\d+`), "dice = 0"},
}

// declarationFor gives nil unless the problem is an attribute that the rules lack. The form may be nil.
func declarationFor(p problem, f *form) *declaration {
	for _, pattern := range lacks {
		found := pattern.FindStringSubmatch(p.Message)
		if found == nil {
			continue
		}
		name := strings.NewReplacer(" ", "_", "-", "_").Replace(found[pattern.SubexpIndex("name")])
		d := &declaration{Block: "attributes facts", Name: name, Body: "bool = false"}
		if owner := found[pattern.SubexpIndex("owner")]; owner != "" {
			d.Block = "attributes " + owner
		}
		for _, guess := range guesses {
			if p.Path != nil && guess.value.MatchString(f.textAt(p.Path)) {
				d.Body = guess.body
			}
		}
		return d
	}
	return nil
}
