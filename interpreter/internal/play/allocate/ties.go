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
