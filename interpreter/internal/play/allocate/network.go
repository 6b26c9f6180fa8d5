package allocate

import "slices"

// network carries each hit from its group, through a target, to the sink. Under
// SpreadByKind, groups that share a kind reach a target by way of a junction,
// so that their hits on it are counted together.
//
// Under a quota, the targets that it counts reach the sink by way of a gate, which charges for each hit too many.
//
// The nodes are numbered: groups, targets, the sink, any gate, and then junctions.
type network struct {
	width      int // the number of criteria, and so the length of every cost
	sink       int
	nodes      []node
	arcs       []arc
	steps      []step  // the memory behind every node's steps
	junctions  []int   // the first junction of each kind, or 0 if it has none
	free       []int64 // a cost of nothing
	potentials []int64 // by node; they keep every open step's reduced cost from being negative
	distances  []int64 // by node, in the current search
	search     int     // numbers the searches, so that nodes need no resetting
	frontier   []int   // the nodes reached, whose paths may yet be shortened
	level      []int   // the nodes to visit that are no further off than the current one
	visited    []int
}

type node struct {
	steps    []step // a group's are in the order of their targets
	degree   int
	reached  int  // the last search to reach this node
	finished int  // the last search to find its shortest path
	via      step // the last step of that path
	asFarAs  int  // the node whose entry in distances holds that path's length
	ruledOut int  // how many of a group's steps no best allocation can still use
}

type arc struct {
	from, to int
	target   int     // where the hits on an arc out of a group end up
	costs    []int64 // for each hit
	squared  int     // the criterion that counts the square of the flow, or linear
	quota    *Quota  // on the arc out of the gate
	flow     int
	settled  int // the part of the flow that the tie rule has made final
}

// linear marks an arc that no spread criterion counts. It is also what
// slices.Index says of a criterion that an order lacks.
const linear = -1

// step sends one more hit along an arc or, with a sign of -1, takes one back.
type step struct {
	arc, to, sign int32
}

func (n *network) build(p Problem, pool *pool) {
	n.width = len(p.Criteria)
	n.free = zeroed(n.free, n.width)
	n.arcs = n.arcs[:0]
	firstTarget := len(pool.groups)
	n.sink = firstTarget + p.Targets
	spread := slices.Index(p.Criteria, Spread)
	byKind := slices.Index(p.Criteria, SpreadByKind)
	n.fanIn(firstTarget, p.Targets, spread, func(int) int { return n.sink })

	nodes := n.sink + 1
	if p.Quota != nil {
		n.addGate(nodes, p.Quota, pool.groups)
		nodes++
	}
	n.junctions = zeroed(n.junctions, len(pool.kindGroups))
	for kind, groups := range pool.kindGroups {
		if byKind != linear && groups > 1 {
			n.junctions[kind] = nodes
			n.fanIn(nodes, p.Targets, byKind, func(target int) int { return firstTarget + target })
			nodes += p.Targets
		}
	}
	for g, group := range pool.groups {
		if first := n.junctions[group.kind]; first != 0 {
			n.fanOut(g, group.offer, first, linear)
		} else {
			n.fanOut(g, group.offer, firstTarget, byKind)
		}
	}
	n.link(nodes)
}

// addGate sends through a gate the arcs from the targets that a quota counts. Those are so far the only arcs.
func (n *network) addGate(gate int, quota *Quota, groups []group) {
	for target := range n.arcs {
		isCounted := func(g group) bool { return g.offer.costsAt(target, n.width)[quota.Criterion] != 0 }
		if slices.ContainsFunc(groups, isCounted) {
			n.arcs[target].to = gate
		}
	}
	n.arcs = append(n.arcs, arc{from: gate, to: n.sink, costs: n.free, squared: linear, quota: quota})
}

// fanIn adds an arc out of each node of a row that has one for every target.
func (n *network) fanIn(first, targets, squared int, to func(target int) int) {
	for target := range targets {
		n.arcs = append(n.arcs, arc{from: first + target, to: to(target), costs: n.free, squared: squared})
	}
}

// fanOut joins a group to the nodes of such a row that its offer allows.
func (n *network) fanOut(group int, offer *Offer, first, squared int) {
	for target, allowed := range offer.Allowed {
		if allowed {
			costs := offer.costsAt(target, n.width)
			n.arcs = append(n.arcs, arc{from: group, to: first + target, target: target, costs: costs, squared: squared})
		}
	}
}

// link makes the nodes, and gives each the steps that lead out of it.
func (n *network) link(nodes int) {
	n.nodes = zeroed(n.nodes, nodes)
	n.potentials = zeroed(n.potentials, nodes*n.width)
	n.distances = zeroed(n.distances, nodes*n.width)
	n.steps = zeroed(n.steps, 2*len(n.arcs))
	for i := range n.arcs {
		n.nodes[n.arcs[i].from].degree++
		n.nodes[n.arcs[i].to].degree++
	}
	unused := n.steps
	for i := range n.nodes {
		n.nodes[i].steps = unused[:0]
		unused = unused[n.nodes[i].degree:]
	}
	for i := range n.arcs {
		a := &n.arcs[i]
		from := &n.nodes[a.from]
		to := &n.nodes[a.to]
		from.steps = append(from.steps, step{arc: int32(i), to: int32(a.to), sign: 1})
		to.steps = append(to.steps, step{arc: int32(i), to: int32(a.from), sign: -1})
	}
}

func (n *network) potential(node int) []int64 {
	return n.potentials[node*n.width : (node+1)*n.width]
}

func (n *network) distance(node int) []int64 {
	first := n.nodes[node].asFarAs * n.width
	return n.distances[first : first+n.width]
}

// open reports whether a step can be taken: only unsettled hits can go back.
func (n *network) open(s step) bool {
	return s.sign > 0 || n.arcs[s.arc].flow > n.arcs[s.arc].settled
}

// take moves one hit along a step, and returns the node that it came from.
func (n *network) take(s step) int {
	a := &n.arcs[s.arc]
	a.flow += int(s.sign)
	if s.sign > 0 {
		return a.from
	}
	return a.to
}

// cost is what a step in the direction of sign adds to one criterion's score.
func (a *arc) cost(criterion int, sign int32) int64 {
	if criterion == a.squared {
		return 2*int64(a.flow)*int64(sign) + 1
	}
	if q := a.quota; q != nil && criterion == q.Criterion && a.flow+max(int(sign), 0) > q.Hits {
		return 2 * int64(sign) // which turns the hit's own -1 into 1
	}
	return a.costs[criterion] * int64(sign)
}

// costless reports whether a step's reduced cost is nothing.
func (n *network) costless(from int, s step) bool {
	a := &n.arcs[s.arc]
	if a.squared == linear && a.flow > 0 && a.quota == nil {
		return true // it can be walked both ways, and neither way is negative
	}
	there := n.potential(int(s.to))
	for c, here := range n.potential(from) {
		if a.cost(c, s.sign)+here != there[c] {
			return false
		}
	}
	return true
}
