package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/disk"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter"
)

// scenarioFlags pick scenarios and change them.
type scenarioFlags struct {
	Set  []string `sep:"none" placeholder:"KEY=VALUE" help:"Change the scenario, as in range=20in or panzer.front=7. May be repeated."`
	Name string   `placeholder:"NAME" help:"Take only the scenario with this name."`
}

// readScenarios reads the scenarios in files and folders. A file's faults go to a function, and the rest go on.
func (e *env) readScenarios(paths []string, faulty func(file string, faults grammar.Diagnostics),
) ([]*interpreter.Scenario, error) {
	files, err := findFiles(paths, disk.IsScenario)
	if err != nil {
		return nil, err
	}
	var all []*interpreter.Scenario
	for _, file := range files {
		if disk.IsRules(file) {
			return nil, fmt.Errorf("%s holds rules, not a scenario: give a scenario, and add --with %[1]s", file)
		}
		data, err := e.readFile(file)
		if err != nil {
			return nil, err
		}
		read, err := interpreter.ReadScenarios(nameOf(file), data)
		if faults, placed := faultsIn(err); placed {
			faulty(nameOf(file), faults)
		} else if err != nil {
			return nil, err
		}
		all = append(all, read...)
	}
	return all, nil
}

// scenarios reads the scenarios in files and folders, and applies --name and --set. It returns at least one,
// or an error. The job keeps the faults of those that cannot be read.
func (j *job) scenarios(paths []string, flags scenarioFlags) ([]*interpreter.Scenario, error) {
	all, err := j.env.readScenarios(paths, func(_ string, faults grammar.Diagnostics) { j.fail(faults) })
	if err != nil {
		return nil, err
	}
	found := len(all)
	all, err = flags.pick(all)
	switch {
	case len(all) == 0 && len(j.failures) > 0: // the name may be in the faulty part
		return nil, j.finish()
	case found == 0:
		return nil, fmt.Errorf("there is no scenario in %s", strings.Join(paths, " or "))
	case err != nil:
		return nil, err
	}
	for i := range all {
		if all[i], err = result.Set(all[i], flags.Set); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// pick applies --name. Letter case counts only if it tells two scenarios apart.
func (f scenarioFlags) pick(all []*interpreter.Scenario) ([]*interpreter.Scenario, error) {
	if f.Name == "" {
		return all, nil
	}
	names := make([]string, len(all))
	for i, s := range all {
		names[i] = s.Name()
	}
	exact := slices.Contains(names, f.Name)
	picked := slices.DeleteFunc(slices.Clone(all), func(s *interpreter.Scenario) bool {
		return s.Name() != f.Name && (exact || !strings.EqualFold(s.Name(), strings.TrimSpace(f.Name)))
	})
	if len(picked) == 0 {
		hint := grammar.Diagnostic{}.Suggesting(f.Name, names).Hint
		return nil, hinted(fmt.Sprintf("no scenario is named `%s`", f.Name), hint)
	}
	return picked, nil
}

// hinted makes an error with a sentence of advice below it.
func hinted(message, hint string) error {
	return errors.New(strings.TrimSpace(message + "\n  " + hint))
}
