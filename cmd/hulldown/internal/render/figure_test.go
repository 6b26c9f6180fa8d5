package render

import (
	"math"
	"testing"
)

func TestRoundingNeverClaimsCertainty(t *testing.T) {
	for want, got := range map[string]string{
		"0%":     percent(0),
		"<0.1%":  percent(math.SmallestNonzeroFloat64),
		"0.1%":   percent(0.001),
		"44.4%":  percent(4.0 / 9),
		"99.9%":  percent(0.999),
		">99.9%": percent(math.Nextafter(1, 0)),
		"100%":   percent(1),
		"<0.01":  Mean(1e-9),
		">-0.01": Mean(-1e-9),
		"16.45":  Mean(16.4475),
		"±0.1":   margin(0.002, 1),
		"-<0.1":  signed(-0.002, 1),
		"+10.0":  signed(10, 1),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
