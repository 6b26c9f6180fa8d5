package scenario

import (
	"regexp"
	"strings"
)

// A Relation is how a result must stand to the number that follows it.
type Relation string

// The relations, as messages write them.
const (
	Exactly  Relation = ""
	AtLeast  Relation = "at least"
	AtMost   Relation = "at most"
	MoreThan Relation = "more than"
	LessThan Relation = "less than"
)

var relationForms = []struct {
	relation Relation
	form     *regexp.Regexp
}{
	{AtLeast, regexp.MustCompile(`(?i)^(?:(?:at[ _-]*least[ _]*|>= *|≥ *)(.+)|(.+?) +or +more|(\d+)\+)$`)},
	{AtMost, regexp.MustCompile(`(?i)^(?:(?:at[ _-]*most[ _]*|<= *|≤ *)(.+)|(.+?) +or +(?:less|fewer))$`)},
	{MoreThan, regexp.MustCompile(`(?i)^(?:more +than|>) *(.+)$`)},
	{LessThan, regexp.MustCompile(`(?i)^(?:less +than|fewer +than|<) *(.+)$`)},
}

// CutRelation takes the words such as "at least" from a number.
func CutRelation(text string) (Relation, string) {
	for _, known := range relationForms {
		if parts := known.form.FindStringSubmatch(text); parts != nil {
			return known.relation, strings.Join(parts[1:], "")
		}
	}
	return Exactly, text
}

// Holds reports whether a result stands so, given how it compares with the number.
func (r Relation) Holds(comparison int) bool {
	switch {
	case comparison < 0:
		return r == AtMost || r == LessThan
	case comparison > 0:
		return r == AtLeast || r == MoreThan
	}
	return r != MoreThan && r != LessThan
}

// Before writes the relation with its number.
func (r Relation) Before(number string) string { return strings.TrimSpace(string(r) + " " + number) }
