package result

import (
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"
)

// mostAtOnce bounds the fights that are in hand together, since each may take 400 MB under the usual budget.
const mostAtOnce = 8

// MapOnEveryCore is like [Map], but works on several items at once. They are begun in order.
// If the function panics then so does this, where a server can recover and stay up.
func MapOnEveryCore[T, U any](items []T, of func(T) U) []U {
	workers := min(runtime.GOMAXPROCS(0), mostAtOnce, len(items))
	if workers <= 1 {
		return Map(items, of)
	}
	var group errgroup.Group
	group.SetLimit(workers)
	pending := Map(items, func(item T) func() U {
		made := sync.OnceValue(func() U { return of(item) })
		group.Go(func() error {
			defer func() { _ = recover() }() // the next call of made panics again
			made()
			return nil
		})
		return made
	})
	_ = group.Wait()
	return Map(pending, func(made func() U) U { return made() })
}
