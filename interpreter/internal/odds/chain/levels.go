package chain

import (
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/odds/markov"
)

// An outline is the moves of the chain as one coordinate sees them. Its components give each number a level that no
// move lowers. A state's level is the sum of its three, so the chain can be solved level by level, and the few moves
// that stay on one are found by looking at each row once, and not once for every state that shares it.
type outline struct {
	next     window[[]int32] // by number: those that it advances to
	lastFrom window[int32]   // by number: 1 more than the last that advanced to it, which spares most repeats
	levels   window[int32]   // by number, once they are known
}

// add notes a move, and gives the memory that it took.
func (o *outline) add(from, to int32) (bytes int) {
	if o.lastFrom.at(to) == from+1 {
		return 0
	}
	next, added := o.next.slot(from)
	*next = append(*next, to)
	return 8 + added + o.lastFrom.put(to, from+1)
}

// findLevels gives each number of a coordinate its level, and says how many levels there are.
func (g *graph[W]) findLevels(coordinate int) int {
	o := &g.outlines[coordinate]
	a := &g.axes[coordinate]
	certain := int32(a.certain.Len())
	nodes := a.certain.Len() + a.uncertain.Len()
	// The search numbers its nodes from 0, so the uncertain numbers follow the others.
	for _, next := range o.next.items {
		for i, number := range next {
			if number < 0 {
				next[i] = certain + ^number
			}
		}
	}
	var components markov.Components
	components.Find(nodes, func(node int32) []int32 {
		if node < certain {
			return o.next.at(node)
		}
		if r := g.rows[coordinate%2].at(^(node - certain)); r != nil && coordinate != control {
			return r.terms
		}
		return nil
	})
	o.levels = window[int32]{first: -int32(a.uncertain.Len()), items: make([]int32, nodes)}
	level := 0
	for i, node := range components.Nodes {
		if i == components.Ends[level] {
			level++
		}
		if node >= certain {
			node = ^(node - certain)
		}
		o.levels.put(node, int32(level))
	}
	return len(components.Ends)
}

func (g *graph[W]) levelOf(at position) int32 {
	return g.outlines[0].levels.at(at[0]) + g.outlines[1].levels.at(at[1]) + g.outlines[control].levels.at(at[control])
}

// divide finds the moves of each of a side's rows that stay on its level.
func (g *graph[W]) divide(side int) {
	levels := &g.outlines[side].levels
	for i, r := range g.rows[side].items {
		if r == nil {
			continue
		}
		own := levels.at(g.rows[side].first + int32(i))
		outward := 0 // where the latest run of moves that leave began
		for j, number := range r.terms {
			if levels.at(number) == own {
				g.numbers.AddSum(&r.leaves, r.weights[outward:j])
				outward = j + 1
				r.staying.terms = append(r.staying.terms, number)
				r.staying.weights = append(r.staying.weights, r.weights[j])
			}
		}
		g.numbers.AddSum(&r.leaves, r.weights[outward:])
	}
}

// eachState visits the position of each state, with the place that holds 1 more than its number.
func (g *graph[W]) eachState(visit func(at position, number *int32)) {
	for control, here := range g.places.items {
		if here == nil {
			continue
		}
		for attackers, byDefenders := range here.states.items {
			at := position{here.states.first + int32(attackers), 0, g.places.first + int32(control)}
			for defenders, number := range byDefenders.items {
				if number != 0 {
					at[1] = byDefenders.first + int32(defenders)
					visit(at, &byDefenders.items[defenders])
				}
			}
		}
	}
	for i, s := range g.strays.all {
		visit(s.position, &g.strays.all[i].number)
	}
}

// sortByLevel numbers the states afresh, in the order of their levels, and gives them.
func (g *graph[W]) sortByLevel() []state {
	ends := make([]int32, g.findLevels(0)+g.findLevels(1)+g.findLevels(control))
	g.divide(0)
	g.divide(1)
	g.eachState(func(at position, _ *int32) { ends[g.levelOf(at)+1]++ })
	for level := 1; level < len(ends); level++ {
		ends[level] += ends[level-1]
	}
	states := make([]state, len(g.pages)*pageSize)
	g.eachState(func(at position, number *int32) {
		next := &ends[g.levelOf(at)]
		states[*next] = *g.stateOf(*number - 1)
		*next++
		*number = *next
	})
	g.pages = slices.Collect(slices.Chunk(states, pageSize))
	g.levels = ends
	return states[:g.size]
}
