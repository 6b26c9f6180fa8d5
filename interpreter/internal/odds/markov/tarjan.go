package markov

import (
	"iter"
	"math"
	"slices"
)

// Components finds the strongly connected components of graphs, and keeps its memory from one to the next.
//
// The search is Tarjan's, in Pearce's form: a node has one number, and is stacked only once it is finished.
// It keeps its own stack, since a counter that rules read can make a path of a million nodes.
type Components struct {
	// Nodes lists the components, each before those that it leads to. Within one, most edges lead forward.
	Nodes []int32
	Ends  []int // of each component in Nodes

	order    []int32 // by node: 0 until it is reached, then the earliest that it leads back to, and at last placed
	path     []visit
	finished []int32
}

// A visit is a node on the path of the search.
type visit struct {
	node, own, low int32
	finished       int     // how many nodes were, before it was reached
	left           []int32 // the successors that are still to be looked at
}

const placed = math.MaxInt32

// Find finds the components of the graph whose nodes are numbered from 0.
func (c *Components) Find(nodes int, successors func(node int32) []int32) {
	c.order = slices.Grow(c.order[:0], nodes)[:nodes]
	clear(c.order)
	c.Nodes = c.Nodes[:0]
	c.Ends = c.Ends[:0]
	var reached int32
	enter := func(node int32) {
		reached++
		c.order[node] = reached
		c.path = append(c.path, visit{node, reached, reached, len(c.finished), successors(node)})
	}
	for root := range int32(nodes) {
		if c.order[root] == 0 {
			enter(root)
		}
		for len(c.path) > 0 {
			top := &c.path[len(c.path)-1]
			left := top.left
			for len(left) > 0 && c.order[left[0]] != 0 {
				top.low = min(top.low, c.order[left[0]])
				left = left[1:]
			}
			top.left = left
			if len(left) > 0 {
				enter(left[0])
			} else {
				c.leave()
			}
		}
	}
	// So far each component comes after those that it leads to, and Ends has where each starts.
	slices.Reverse(c.Nodes)
	slices.Reverse(c.Ends)
	for i, start := range c.Ends {
		c.Ends[i] = nodes - start
	}
}

func (c *Components) leave() {
	v := &c.path[len(c.path)-1]
	c.path = c.path[:len(c.path)-1]
	c.order[v.node] = v.low
	c.finished = append(c.finished, v.node)
	if v.low < v.own {
		return
	}
	members := c.finished[v.finished:]
	for _, member := range members {
		c.order[member] = placed
	}
	c.Ends = append(c.Ends, len(c.Nodes))
	c.Nodes = append(c.Nodes, members...)
	c.finished = c.finished[:v.finished]
}

// Backward yields the components, each after those that it leads to.
func (c *Components) Backward() iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		for i, end := range slices.Backward(c.Ends) {
			start := 0
			if i > 0 {
				start = c.Ends[i-1]
			}
			if !yield(c.Nodes[start:end]) {
				return
			}
		}
	}
}
