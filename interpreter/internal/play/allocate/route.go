package allocate

import "slices"

// routeAll finds a best flow by successive shortest paths.
func (n *network) routeAll(groups []group) {
	for g, group := range groups {
		if len(n.nodes[g].steps) == 0 {
			continue
		}
		n.offsetCosts(g)
		for left := group.count; left > 0; left-- {
			n.findPath(g)
			n.reprice()
			for at := n.sink; at != g; {
				at = n.take(n.nodes[at].via)
			}
			if slices.Equal(n.distance(n.sink), n.free) {
				left -= n.routeCostless(g, left-1)
			}
		}
	}
}

// routeCostless sends up to most hits along further paths that are as short as
// the last, and says how many. Where targets tie, that saves most searches, and a
// search that finds a path with no reduced cost is the sign that they do.
func (n *network) routeCostless(group, most int) int {
	n.search++
	n.nodes[group].reached = n.search
	sent := 0
	for _, s := range n.nodes[group].steps {
		if sent == most {
			break
		}
		if n.reroute(group, s, n.sink) {
			sent++
		}
	}
	return sent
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
	n.nodes[group].finished = n.search
	n.nodes[group].asFarAs = group
	clear(n.distance(group))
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
	next := &n.nodes[to]
	if n.costless(from, s) {
		next.finished = n.search
		next.via = s
		next.asFarAs = n.nodes[from].asFarAs
		n.level = append(n.level, to)
		return
	}
	if !n.shortens(from, s, n.sink) || !n.shortens(from, s, to) {
		return
	}
	if next.reached != n.search {
		n.frontier = append(n.frontier, to)
	}
	next.reached = n.search
	next.via = s
	next.asFarAs = to
	a := &n.arcs[s.arc]
	here := n.potential(from)
	there := n.potential(to)
	distance := n.distance(to)
	for c, sofar := range n.distance(from) {
		distance[c] = sofar + a.cost(c, s.sign) + here[c] - there[c]
	}
}

// shortens reports whether the path that ends with a step is shorter than the
// best one known to rival. The first criterion usually decides.
func (n *network) shortens(from int, s step, rival int) bool {
	if n.nodes[rival].reached != n.search {
		return true
	}
	a := &n.arcs[s.arc]
	here := n.potential(from)
	there := n.potential(int(s.to))
	known := n.distance(rival)
	for c, sofar := range n.distance(from) {
		if distance := sofar + a.cost(c, s.sign) + here[c] - there[c]; distance != known[c] {
			return distance < known[c]
		}
	}
	return false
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

// settle gives a group's next hit the earliest target that a best flow still
// allows, and makes that final. Settling only narrows the choice, so a target
// that is ruled out for a group stays so.
func (n *network) settle(group int) int {
	n.search++
	for g := &n.nodes[group]; g.ruledOut < len(g.steps); g.ruledOut++ {
		s := g.steps[g.ruledOut]
		if a := &n.arcs[s.arc]; a.flow > a.settled || n.reroute(group, s, group) {
			a.settled++
			return a.target
		}
	}
	return Lost
}

// reroute looks for a path to goal that begins with s and has no reduced cost,
// and sends a hit along it. A node that fails once would fail again, so all the
// tries of one search together visit each node at most once.
func (n *network) reroute(from int, s step, goal int) bool {
	to := int(s.to)
	if n.nodes[to].reached == n.search || !n.open(s) || !n.costless(from, s) {
		return false
	}
	if to == goal {
		n.take(s)
		return true
	}
	n.nodes[to].reached = n.search
	for _, onward := range n.nodes[to].steps {
		if n.reroute(to, onward, goal) {
			n.take(s)
			return true
		}
	}
	return false
}
