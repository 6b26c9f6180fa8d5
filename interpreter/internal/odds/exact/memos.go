package exact

import (
	"github.com/hulldown/hulldown/interpreter/internal/odds/explore"
	"github.com/hulldown/hulldown/interpreter/internal/odds/script"
	"github.com/hulldown/hulldown/interpreter/internal/play/allocate"
)

// memos is what is remembered of one node. The first two are keyed on single states.
type memos[W any] struct {
	offers explore.Memo[*allocate.Offer]
	lines  explore.Memo[string]
	// updates is keyed on a world's state, marks and all. Factors are immutable, so the same marks give the same update.
	updates explore.Memo[*update[W]]

	spotCount int
}

// largestRemembered is the most rows that an update may have and be remembered. Larger factors seldom come twice.
const largestRemembered = 500

func (e *engine[W]) memosAt(site *script.Site) *memos[W] {
	if site.ID >= len(e.memos) {
		e.memos = append(e.memos, make([]*memos[W], site.ID+1-len(e.memos))...)
	}
	m := e.memos[site.ID]
	if m == nil {
		m = &memos[W]{}
		e.memos[site.ID] = m
	}
	if site.Line.Effects.Places && m.spotCount != e.explorer.SpotCount() {
		*m = memos[W]{spotCount: e.explorer.SpotCount()}
	}
	return m
}
