package allocate

import "slices"

// pool is a problem's hits, with its offers and kinds numbered from 0 in the
// order in which they first appear.
type pool struct {
	hits       []int // the group of each hit, in tie order
	groups     []group
	kindGroups []int // how many groups each kind has

	groupOf map[*Offer]int
	kindOf  map[int]int
}

// group is all the hits that share an offer.
type group struct {
	offer *Offer
	kind  int
	count int
}

func (p *pool) gather(batches []Batch) {
	if p.groupOf == nil {
		p.groupOf = map[*Offer]int{}
		p.kindOf = map[int]int{}
	}
	clear(p.groupOf)
	clear(p.kindOf)
	p.hits = p.hits[:0]
	p.groups = p.groups[:0]
	p.kindGroups = p.kindGroups[:0]
	for _, batch := range batches {
		if batch.Count == 0 {
			continue
		}
		g := p.groupFor(batch.Offer)
		p.groups[g].count += batch.Count
		for range batch.Count {
			p.hits = append(p.hits, g)
		}
	}
}

func (p *pool) groupFor(offer *Offer) int {
	if g, known := p.groupOf[offer]; known {
		return g
	}
	kind, known := p.kindOf[offer.Kind]
	if !known {
		kind = len(p.kindGroups)
		p.kindOf[offer.Kind] = kind
		p.kindGroups = append(p.kindGroups, 0)
	}
	p.kindGroups[kind]++
	p.groupOf[offer] = len(p.groups)
	p.groups = append(p.groups, group{offer: offer, kind: kind})
	return len(p.groups) - 1
}

// zeroed returns n zero values, in buffer's memory if that is large enough.
func zeroed[T any](buffer []T, n int) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer
}
