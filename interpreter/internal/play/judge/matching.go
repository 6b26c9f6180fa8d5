package judge

import "slices"

// A matching gives each claim a hit of its own, by Kuhn's augmenting paths. To take the first that fits would not do,
// since a claim by an entry's name may take the only hit that a claim by a team's could have.
type matching struct {
	claims []claim
	owners []int // by hit
	seen   []bool
}

const unclaimed = -1

// matchAll matches some claims, perhaps only to hits that can reach their targets, and gives those that are left.
func (m *matching) matchAll(claims []int, inReach bool) (left []int) {
	for _, c := range claims {
		m.seen = make([]bool, len(m.owners))
		if !m.match(c, inReach) {
			left = append(left, c)
		}
	}
	return left
}

func (m *matching) match(c int, inReach bool) bool {
	hits := m.claims[c].hits
	if inReach {
		hits = hits[:m.claims[c].reach]
	}
	if free := slices.IndexFunc(hits, func(hit int) bool { return m.owners[hit] == unclaimed }); free >= 0 {
		m.owners[hits[free]] = c
		return true
	}
	for _, hit := range hits {
		if m.seen[hit] {
			continue
		}
		m.seen[hit] = true
		if m.match(m.owners[hit], inReach) {
			m.owners[hit] = c
			return true
		}
	}
	return false
}
