package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"github.com/hulldown/hulldown/interpreter"
)

const benchFolder = "../../testdata/bench/"

// BenchmarkGrowth runs the whole process on multiples of the largest volley.
func BenchmarkGrowth(b *testing.B) {
	binary := buildBinary(b)
	for _, method := range []string{"--budget=1", "--trials=10000"} {
		for _, times := range []int{1, 2, 5, 10} {
			flags := []string{method}
			for team, count := range map[string]int{"shooter": 50, "armour5": 14, "armour6": 13, "armour7": 13} {
				flags = append(flags, fmt.Sprintf("--set=%s.count=%d", team, count*times))
			}
			b.Run(fmt.Sprintf("%s/%dx", method[2:], times), asProcess(binary, benchFolder+"volley-100x40.yaml", flags...))
		}
	}
}

// BenchmarkFirefightGrowth runs the whole process on firefights with more tanks, more kinds of tank, and positions.
func BenchmarkFirefightGrowth(b *testing.B) {
	binary := buildBinary(b)
	for _, size := range []struct{ kinds, each int }{{1, 4}, {1, 8}, {1, 12}, {1, 16}, {1, 20}, {2, 2}, {2, 3}, {2, 4}} {
		second := (size.kinds - 1) * size.each
		var flags []string
		counts := map[string]int{"sherman": size.each, "panzer": size.each, "firefly": second, "panther": second}
		for team, count := range counts {
			flags = append(flags, fmt.Sprintf("--set=%s.count=%d", team, count))
		}
		name := fmt.Sprintf("%d-kinds-of-%d", size.kinds, size.each)
		b.Run(name, asProcess(binary, benchFolder+"fights/firefight-mixed.yaml", flags...))
	}
	b.Run("4-with-positions", asProcess(binary, benchFolder+"fights/firefight-positions.yaml"))
}

// BenchmarkTargets times the product beside a program with the rules hard-coded, and gives each time as a ratio to it.
func BenchmarkTargets(b *testing.B) {
	var baseline struct {
		Floats    float64 `json:"floats_ns"`
		Fractions float64 `json:"fractions_ns"`
		Trial     float64 `json:"trial_ns"`
	}
	runBaseline(b, &baseline, "baseline", "100", "40")
	fmt.Printf("baseline: floats %.0f ns, fractions %.0f ns, trial %.0f ns\n",
		baseline.Floats, baseline.Fractions, baseline.Trial)

	const volley, trials = benchFolder + "volley-100x40.yaml", 20_000
	binary := buildBinary(b)
	// The processes go first, since Linux counts the memory that this one has had into their peak.
	beside(b, "process", baseline.Floats, asProcess(binary, volley))
	b.Run("process-fractions", asProcess(binary, volley, "--fractions"))
	b.Run("process-trials", asProcess(binary, volley, "--trials=20000"))
	b.Run("process-mixed", asProcess(binary, benchFolder+"mixed.yaml"))
	b.Run("process-melee", asProcess(binary, benchFolder+"melee.yaml"))

	beside(b, "floats", baseline.Floats, inProcess(volley, interpreter.Options{Joint: true}))
	beside(b, "fractions", baseline.Fractions, inProcess(volley, interpreter.Options{Joint: true, Fractions: true}))
	beside(b, "trials", baseline.Trial*trials, func(b *testing.B) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		inProcess(volley, interpreter.Options{Joint: true, Trials: trials})(b)
	})
	beside(b, "mixed", baseline.Floats, inProcess(benchFolder+"mixed.yaml", interpreter.Options{Joint: true}))
	beside(b, "melee", baseline.Floats, inProcess(benchFolder+"melee.yaml", interpreter.Options{Joint: true}))
}

// BenchmarkFights times whole fights beside a program that has the like-tanks firefight hard-coded.
func BenchmarkFights(b *testing.B) {
	var small, large struct {
		Floats float64 `json:"floats_ns"`
	}
	runBaseline(b, &small, "fights/baseline", "10", "10")
	runBaseline(b, &large, "fights/baseline", "20", "20")
	fmt.Printf("baseline: %.0f ns at 10 10, %.0f ns at 20 20\n", small.Floats, large.Floats)

	const folder = benchFolder + "fights/"
	names := []string{
		"firefight-20x20", "firefight-two-platoons", "firefight-cold-war", "firefight-combined-arms", "firefight-mixed",
		"charge-company", "risk-100x100", "axis-allies-100x100", "wh40k-120x20", "bombardment-40",
	}
	binary := buildBinary(b)
	for _, name := range names {
		b.Run("process-"+name, asProcess(binary, folder+name+".yaml"))
	}
	// These files ask for the usual tactics.
	for _, name := range []string{"firefight-two-platoons", "firefight-cold-war", "firefight-combined-arms"} {
		beside(b, "process-best-"+name, large.Floats, asProcess(binary, folder+name+".yaml", "--set=tactics=best"))
	}
	for i, path := range splitScenarios(b, folder+"too-large.yaml") {
		beside(b, fmt.Sprint("process-too-large-", i+1), large.Floats, asProcess(binary, path))
	}
	beside(b, "process-lists", large.Floats, asProcess(binary, "../../testdata/released/lists/matchup.yaml",
		"--vary=attackers=my_hq,my_troop1,my_troop2,my_achilles,my_motor,my_6pdrs,my_25pdrs,my_carriers",
		"--vary=defenders=de_tigers,de_stugs,de_armoured_pzgr,de_foot_pzgr,de_88s,de_marders,de_nebs"))
	beside(b, "firefight-10x10", small.Floats, inProcess(folder+"firefight-10x10.yaml", interpreter.Options{}))
	for _, name := range names {
		beside(b, name, large.Floats, inProcess(folder+name+".yaml", interpreter.Options{}))
	}
}

// splitScenarios gives each scenario of a file a file of its own.
func splitScenarios(b *testing.B, path string) (paths []string) {
	data, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	for text := range bytes.SplitSeq(data, []byte("\n---\n")) {
		own := filepath.Join(b.TempDir(), filepath.Base(path))
		if err := os.WriteFile(own, text, 0o600); err != nil {
			b.Fatal(err)
		}
		paths = append(paths, own)
	}
	return paths
}

func runBaseline[Times any](b *testing.B, times *Times, program string, args ...string) {
	args = append([]string{"run", benchFolder + program}, args...)
	output, err := exec.CommandContext(b.Context(), "go", args...).Output()
	if err == nil {
		err = json.Unmarshal(output, times)
	}
	if err != nil {
		b.Fatal(err)
	}
}

// beside runs a benchmark, and gives its time as a ratio to some nanoseconds.
func beside(b *testing.B, name string, baseline float64, work func(*testing.B)) {
	b.Run(name, func(b *testing.B) {
		work(b)
		b.ReportMetric(float64(b.Elapsed())/float64(b.N)/baseline, "x-baseline")
	})
}

// inProcess starts each answer from a loaded ruleset and a parsed scenario, and from nothing else.
func inProcess(path string, options interpreter.Options) func(*testing.B) {
	return func(b *testing.B) {
		data, err := os.ReadFile(path)
		if err != nil {
			b.Fatal(err)
		}
		scenarios, err := interpreter.ReadScenarios(path, data)
		if err != nil {
			b.Fatal(err)
		}
		rules, err := interpreter.Loader{}.LoadFor(scenarios[0])
		if err != nil {
			b.Fatal(err)
		}
		for b.Loop() {
			fight, err := rules.SetUp(b.Context(), scenarios[0])
			if err == nil {
				_, err = fight.Odds(b.Context(), options)
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}

func asProcess(binary, path string, flags ...string) func(*testing.B) {
	return func(b *testing.B) {
		var peak int64
		for b.Loop() {
			args := append([]string{"odds", path, "--joint", "--format=json"}, flags...)
			command := exec.CommandContext(b.Context(), binary, args...)
			const simulated = 3
			if _, err := command.Output(); err != nil && command.ProcessState.ExitCode() != simulated {
				b.Fatal(err)
			}
			peak = max(peak, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
		}
		b.ReportMetric(float64(peak)/1024, "peak-MB")
	}
}

func buildBinary(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "hulldown")
	if output, err := exec.CommandContext(b.Context(), "go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return binary
}
