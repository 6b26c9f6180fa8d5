package allocate

import "slices"

// routeAll finds a best flow by successive shortest paths.
func (n *network) routeAll(groups []group) {
	for g, group := range groups {
		if len(n.nodes[g].steps) == 0 {
			continue
		}
		n.offsetCosts(g)
		for range group.count {
			n.findPath(g)
			n.reprice()
			for at := n.sink; at != g; {
				at = n.take(n.nodes[at].via)
			}
		}
	}
}

// offsetCosts gives a group with no flow yet a potential that makes up for its
// negative costs. The other potentials only fall, which does no harm.
func (n *network) offsetCosts(group int) {
	lowest := n.free
	for _, s := range n.nodes[group].steps {
		if costs := n.arcs[s.arc].costs; slices.Compare(costs, lowest) < 0 {
			lowest = costs
		}
	}
	for c, cost := range lowest {
		n.potential(group)[c] = -cost
	}
}

// findPath is Dijkstra's search from a group to the sink. Most steps that it
// takes have a reduced cost of nothing, and those bypass the frontier.
func (n *network) findPath(group int) {
	n.search++
	n.visited = n.visited[:0]
	n.frontier = n.frontier[:0]
	clear(n.distance(group))
	n.nodes[group].finished = n.search
	n.level = append(n.level[:0], group)
	for n.nodes[n.sink].finished != n.search {
		if len(n.level) == 0 {
			n.finishNearest()
			continue
		}
		last := len(n.level) - 1
		at := n.level[last]
		n.level = n.level[:last]
		n.visited = append(n.visited, at)
		for _, s := range n.nodes[at].steps {
			if n.nodes[s.to].finished != n.search && n.open(s) {
				n.relax(at, s)
			}
		}
	}
}

// finishNearest finishes the nodes of the frontier that are nearest, of which
// there are often many. Few rounds pass before the sink is among them, so a
// scan does better than a heap.
func (n *network) finishNearest() {
	waiting := n.frontier[:0]
	for _, node := range n.frontier {
		if n.nodes[node].finished == n.search {
			continue
		}
		waiting = append(waiting, node)
		order := 0
		if len(n.level) > 0 {
			order = slices.Compare(n.distance(node), n.distance(n.level[0]))
		}
		if order < 0 {
			n.level = n.level[:0]
		}
		if order <= 0 {
			n.level = append(n.level, node)
		}
	}
	n.frontier = waiting
	for _, node := range n.level {
		n.nodes[node].finished = n.search
	}
}

// relax records the path that ends with a step, if it is the shortest so far.
func (n *network) relax(from int, s step) {
	to := int(s.to)
	a, candidate := &n.arcs[s.arc], n.candidate
	distance, here, there := n.distance(from), n.potential(from), n.potential(to)
	var extra int64
	for c := range candidate {
		reduced := a.cost(c, s.sign) + here[c] - there[c]
		candidate[c] = distance[c] + reduced
		extra |= reduced
	}
	if extra != 0 && (!n.shortens(to) || !n.shortens(n.sink)) {
		return
	}
	copy(n.distance(to), candidate)
	n.nodes[to].via = s
	switch {
	case extra == 0:
		n.nodes[to].finished = n.search
		n.level = append(n.level, to)
	case n.nodes[to].reached != n.search:
		n.nodes[to].reached = n.search
		n.frontier = append(n.frontier, to)
	}
}

// shortens reports whether the candidate distance beats the one known for node.
func (n *network) shortens(node int) bool {
	return n.nodes[node].reached != n.search || slices.Compare(n.candidate, n.distance(node)) < 0
}

// reprice makes the reduced cost of the path just found nothing, so that it may
// be walked backwards later.
func (n *network) reprice() {
	whole := n.distance(n.sink)
	for _, node := range n.visited {
		potential := n.potential(node)
		for c, part := range n.distance(node) {
			potential[c] += part - whole[c]
		}
	}
}
