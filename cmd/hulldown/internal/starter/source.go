package starter

import (
	"errors"
	"net/url"
	"regexp"
	"strings"
)

// A Source says where a workflow gets Hulldown from. Either half may be unknown.
type Source struct {
	Address  string // of a git repository
	Revision string // a tag or a commit in it
}

// UnmarshalText reads ADDRESS or ADDRESS#REVISION.
func (s *Source) UnmarshalText(text []byte) error {
	// These leave out all that YAML, a workflow or git's command line would read as more than text.
	addressPattern := regexp.MustCompile(`^[a-z][a-z+]*://[\pL\pN_.~%@:/+-]+$`)
	revisionPattern := regexp.MustCompile(`^(\w[\w./+-]*)?$`)
	s.Address, s.Revision, _ = strings.Cut(strings.TrimSpace(string(text)), "#")
	address, err := url.Parse(s.Address)
	switch {
	case err != nil || !addressPattern.MatchString(s.Address) || !revisionPattern.MatchString(s.Revision):
		return errors.New("it must be an address that git can clone, perhaps with a tag or commit, " +
			"as in https://example.org/hulldown.git#v1.0.0")
	case address.User != nil && strings.HasPrefix(address.Scheme, "http"):
		return errors.New("it must not hold a user name or a token, since everyone who reads the workflow would see it")
	}
	return nil
}

// String is the reverse of [Source.UnmarshalText].
func (s Source) String() string { return strings.TrimSuffix(s.Address+"#"+s.Revision, "#") }

// IsPinned reports whether both halves are known.
func (s Source) IsPinned() bool { return s.Address != "" && s.Revision != "" }

// Pin writes a source into the workflow.
func (files Files) Pin(s Source) {
	blanks := strings.NewReplacer(
		`ADDRESS: ""`, `ADDRESS: "`+s.Address+`"`,
		`REVISION: ""`, `REVISION: "`+s.Revision+`"`,
	)
	files[Workflow] = blanks.Replace(files[Workflow])
}
