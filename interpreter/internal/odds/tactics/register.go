package tactics

import (
	"maps"
	"slices"
	"sync"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/play/machine"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/setup/board"
)

// A register notes the options that each chooser has been offered. It is safe for concurrent use.
type register struct {
	lock    sync.Mutex
	seen    sync.Map // the choices of tables that have been noted, which each script shares among its trials
	options map[machine.Chooser][]program.Value
}

// noting is orders that note what they are asked.
type noting struct {
	machine.Strategy
	board *board.Board
	*register
}

func (n noting) Pick(at machine.Situation) int {
	if _, isNoted := n.seen.Load(at.Choice); !isNoted {
		n.note(at.Chooser(n.board), at.Choice)
	}
	return n.Strategy.Pick(at)
}

func (r *register) note(chooser machine.Chooser, choice *machine.Choice) {
	if choice.Line.Block.Kind == grammar.Table {
		r.seen.Store(choice, true)
	}
	r.lock.Lock()
	defer r.lock.Unlock()
	r.options[chooser] = union(r.options[chooser], weighed(choice))
}

// union gives the values of two lists in ascending order, so that it does not matter which came first.
func union(a, b []program.Value) []program.Value {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func (r *register) choosersOf(side program.Value) []machine.Chooser {
	choosers := slices.SortedFunc(maps.Keys(r.options), byTurn)
	return slices.DeleteFunc(choosers, func(c machine.Chooser) bool { return c.Side != side })
}

// fellowsOn groups a side's choosers by their line.
func (r *register) fellowsOn(side program.Value) (groups [][]machine.Chooser) {
	for _, chooser := range r.choosersOf(side) {
		i := slices.IndexFunc(groups, func(group []machine.Chooser) bool { return group[0].Line == chooser.Line })
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], chooser)
	}
	return groups
}

func (r *register) optionsOf(choosers []machine.Chooser) (options []program.Value) {
	for _, chooser := range choosers {
		options = union(options, r.options[chooser])
	}
	if choosers[0].Line.OptionType().Kind.Optional() {
		options = slices.DeleteFunc(options, func(option program.Value) bool { return option == program.None })
	}
	return options
}
