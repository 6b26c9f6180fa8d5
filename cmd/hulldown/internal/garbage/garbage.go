// Package garbage paces the collector for a process that has just started.
package garbage

import (
	"runtime"
	"runtime/debug"
)

// Postpone lets the heap reach 32MB, and not 4MB, before garbage is first collected. Loading the rules and answering
// a small fight take less, and so save a sixth of their time or more. Longer work goes back to the usual pace.
func Postpone() {
	usual := debug.SetGCPercent(800)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
