package allocate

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

// reroute looks for a path to goal that begins with s and leaves every score as
// it is, and sends a hit along it. A node that fails once would fail again, so
// all the tries for one hit together visit each node at most once.
func (n *network) reroute(from int, s step, goal int) bool {
	to := int(s.to)
	if n.nodes[to].reached == n.search || !n.open(s) || !n.costless(from, s) {
		return false
	}
	n.nodes[to].reached = n.search
	found := to == goal
	for onward := n.nodes[to].steps; !found && len(onward) > 0; onward = onward[1:] {
		found = n.reroute(to, onward[0], goal)
	}
	if found {
		n.take(s)
	}
	return found
}

// costless reports whether a step's reduced cost is nothing.
func (n *network) costless(from int, s step) bool {
	a, there := &n.arcs[s.arc], n.potential(int(s.to))
	for c, here := range n.potential(from) {
		if a.cost(c, s.sign)+here != there[c] {
			return false
		}
	}
	return true
}
