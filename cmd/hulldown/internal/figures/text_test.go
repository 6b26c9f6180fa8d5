package figures

import (
	"math"
	"testing"
)

func TestRoundingNeverClaimsCertainty(t *testing.T) {
	for want, got := range map[string]string{
		"0%":     Percent(0),
		"<0.1%":  Percent(math.SmallestNonzeroFloat64),
		"0.1%":   Percent(0.001),
		"44.4%":  Percent(4.0 / 9),
		"99.9%":  Percent(0.999),
		">99.9%": Percent(math.Nextafter(1, 0)),
		"100%":   Percent(1),
		"<0.01":  Mean(1e-9),
		">-0.01": Mean(-1e-9),
		"16.45":  Mean(16.4475),
		"±0.1":   Margin(0.002, 1),
		"-<0.1":  Change(-0.002, 1),
		"+10.0":  Change(10, 1),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
