package workbench

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// An upgrade is work that was written for an earlier release, as this one would have it.
type upgrade struct {
	Changes  []fileChange `json:"changes,omitempty"` // none, if there is nothing to upgrade or no way to
	Scenario file         `json:"scenario"`
	House    file         `json:"house"`
	// Files are the rule files that change or are new. The work is to bring them, even those that are the folder's.
	Files []file `json:"files,omitempty"`
}

type fileChange struct {
	Path  string   `json:"path"`
	Steps []string `json:"steps"`
}

func (s *server) upgrade(ctx context.Context, w work) (upgrade, error) {
	u := upgrade{Scenario: w.Scenario, House: w.House}
	b := s.read(w)
	if b.scenario == nil || !disk.IsRules(b.house) {
		return u, nil
	}
	from := s.shelfOf(w)
	texts := map[string]string{w.scenarioPath(): w.Scenario.Text}
	paths := []string{filepath.FromSlash(w.scenarioPath())}
	var options interpreter.UpgradeOptions
	above := ""
	if strings.TrimSpace(w.House.Text) != "" {
		paths = append(paths, filepath.FromSlash(b.house))
		if !b.isPlayedBy && !b.isOtherGame {
			options.With = paths[1:]
			above = opening(w, b.scenario.Rules()) // the bench has none if the fight's own rules do not load
		}
		texts[b.house] = above + w.House.Text
	}
	loader := interpreter.Loader{ReadFile: func(name string) ([]byte, error) {
		if text, ok := texts[filepath.ToSlash(name)]; ok {
			return []byte(text), nil
		}
		return from.read(name)
	}}
	upgraded, err := loader.Upgrade(ctx, paths, options)
	if _, areLeft := errors.AsType[grammar.Diagnostics](err); err != nil && !areLeft {
		return u, err
	}
	for _, changed := range upgraded {
		f, err := fileOf(filepath.ToSlash(changed.Path), changed.After)
		if err != nil {
			return u, err
		}
		_, isOnPage := texts[f.Path]
		switch {
		case f.Path == w.scenarioPath():
			u.Scenario.Text = f.Text
		case isOnPage:
			u.House.Text = f.Text
		default:
			if brought, ok := from.find(changed.Path); ok {
				f.Path = brought.Path
			}
			u.Files = append(u.Files, f)
		}
		u.Changes = append(u.Changes, fileChange{f.Path, changed.Steps})
	}
	if above != "" {
		u.hideOpening(w)
	}
	return u, nil
}

// hideOpening takes off the house rule the `use` lines that the page would add to it, for the rules of
// the upgraded scenario. If it now has others, they stay in its text.
func (u *upgrade) hideOpening(w work) {
	w.Scenario = u.Scenario
	var b bench
	if b.readScenario(w) == nil {
		u.House.Text = strings.TrimPrefix(u.House.Text, opening(w, b.scenario.Rules()))
	}
}
