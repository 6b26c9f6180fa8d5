package layer_test

import (
	"testing"

	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
)

// BenchmarkHygiene shows what a house rule costs, and what it costs when built-in names have to make way for its own.
func BenchmarkHygiene(b *testing.B) {
	for name, text := range map[string]string{
		"house rule": `replace long_range = 24in`,
		"own names":  "amend attributes team { add points: int }\nprofile firefly { type: tank }",
	} {
		b.Run(name, func(b *testing.B) {
			loader := layer.Loader{ReadFile: func(string) ([]byte, error) { return []byte("use \"fow-v4\"\n" + text), nil }}
			for b.Loop() {
				if _, faults := loader.Load(layer.Ref{Name: "club.rules"}); faults != nil {
					b.Fatal(faults)
				}
			}
		})
	}
}
