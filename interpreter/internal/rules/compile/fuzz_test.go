package compile_test

import (
	"context"
	"strings"
	"testing"
	"time"
)

// FuzzCompile holds that no rules make the checker panic, nor a play of whatever it lets through.
func FuzzCompile(f *testing.F) {
	for _, text := range append(referenceExamples(f), effectRules) {
		f.Add(text)
	}
	for _, path := range glob(f, "testdata/*/*.rules") {
		text := read(f, path)
		f.Add(text)
		// Without its faulty rows a file is nearly sound, so mutations get further.
		var sound strings.Builder
		for row := range strings.Lines(text) {
			if !strings.Contains(row, "// want") {
				row, _, _ = strings.Cut(row, "//")
				sound.WriteString(strings.TrimSpace(row) + "\n")
			}
		}
		f.Add(sound.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		rules, problems := load(text)
		for _, problem := range problems {
			if problem.Span.Source == nil || strings.Contains(problem.Message, "%!") && !strings.Contains(text, "%") {
				t.Fatalf("no place, or no words: %v", problem)
			}
		}
		if rules == nil {
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		for _, sequence := range rules.Plays() {
			for _, fight := range []string{abstractFight, tableFight} {
				_, _ = playOnce(ctx, rules, sequence.Name, fight) // a play may be refused
			}
		}
	})
}
