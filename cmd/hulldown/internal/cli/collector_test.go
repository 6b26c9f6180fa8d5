package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

func TestCollectionGoesBackToItsUsualPace(t *testing.T) {
	const usual, patience = 90, 1000
	defer debug.SetGCPercent(debug.SetGCPercent(usual))
	postponeCollection()
	pace := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	for range patience {
		runtime.GC()
		if metrics.Read(pace); pace[0].Value.Uint64() == usual {
			return
		}
	}
	t.Errorf("the pace stays at %d%%", pace[0].Value.Uint64())
}
