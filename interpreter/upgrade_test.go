package interpreter

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf16"

	"github.com/hulldown/hulldown/internal/thorough"
)

func (d disk) paths() []string { return slices.Sorted(maps.Keys(d)) }

func (d disk) String() string {
	var text strings.Builder
	for _, path := range d.paths() {
		if !isPinned(path) {
			fmt.Fprintf(&text, "-- %s --\n%s", path, d[path])
		}
	}
	return text.String()
}

func isPinned(path string) bool { return strings.HasPrefix(path, "hulldown-release-") }

var comment = regexp.MustCompile(`(//|#) [A-Z].*`)

// upgraded gives the files after an upgrade, which must leave no errors, keep every comment, and be the last.
func (d disk) upgraded(t *testing.T) disk {
	t.Helper()
	files, err := d.loader().Upgrade(t.Context(), d.paths(), UpgradeOptions{})
	if err != nil {
		t.Fatalf("the upgrade leaves errors:\n%v\n%s", err, d)
	}
	after := maps.Clone(d)
	for _, file := range files {
		after[filepath.ToSlash(file.Path)] = string(file.After)
		for _, remark := range comment.FindAllString(string(file.Before), -1) {
			if !strings.Contains(string(file.After), remark) {
				t.Errorf("%s has lost %q:\n%s", file.Path, remark, file.After)
			}
		}
	}
	if len(files) > 0 {
		again, err := after.loader().Upgrade(t.Context(), after.paths(), UpgradeOptions{})
		if err != nil || len(again) > 0 {
			t.Fatalf("a second upgrade changes %d files, and gives %v:\n%.5000s", len(again), err, after)
		}
	}
	return after
}

// clubOdds holds the chance of each value of each outcome of a fight.
type clubOdds map[string]map[string]float64

// oddsOfClub plays a club's scenarios, which all name the same rules. It leaves out those that cannot be played.
// The players do as usual, as they did in every release.
func oddsOfClub(t *testing.T, d disk) (map[string]clubOdds, error) {
	all := map[string]clubOdds{}
	var rules *Ruleset
	for _, path := range d.paths() {
		if filepath.Ext(path) != ".yaml" {
			continue
		}
		scenarios, err := ReadScenarios(path, []byte(d[path]))
		if err == nil && rules == nil {
			rules, err = d.loader().LoadFor(scenarios[0])
		}
		if err != nil {
			return nil, err
		}
		fight, err := rules.SetUp(t.Context(), &Scenario{document: scenarios[0].document.WithUsualTactics()})
		if err != nil {
			continue
		}
		odds, err := fight.Odds(t.Context(), Options{})
		if err != nil {
			continue
		}
		all[path] = clubOdds{}
		for _, outcome := range odds.Outcomes {
			all[path][outcome.Name] = map[string]float64{}
			for _, chance := range outcome.Values {
				all[path][outcome.Name][chance.Value] = chance.Float
			}
		}
	}
	return all, nil
}

// compared picks the outcomes that are not mere bookkeeping, which the built-in rules may change.
var compared = regexp.MustCompile(`^hits$|\.(status|armies|wounds_lost)$|` + mine)

// agreesWith reports whether a fight has the outcomes that were meant.
// Each name of the club's may have been kept, or renamed.
func (got clubOdds) agreesWith(meant clubOdds) bool {
	isNear := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	for name, want := range meant {
		if !compared.MatchString(name) {
			continue
		}
		spelling := regexp.MustCompile("^" + strings.ReplaceAll(name, mine, "(?:"+mine+"|own_)?") + "$")
		if !slices.ContainsFunc(slices.Collect(maps.Keys(got)), func(other string) bool {
			return spelling.MatchString(other) && maps.EqualFunc(got[other], want, isNear)
		}) {
			return false
		}
	}
	return true
}

// isCorrected reports whether today's rules change a fight with no upgrade at all: that is, under as many of the
// club's ideas as load on them as they were meant. If all do, it also gives the odds that the upgrade must give.
func (c *club) isCorrected(t *testing.T, fight string) (bool, clubOdds) {
	control := *c
	control.base = c.edition // so that its edits go on top, and do not clash
	control.ideas = nil
	today, _ := oddsOfClub(t, control.files())
	for _, idea := range c.ideas {
		control.ideas = append(control.ideas, idea)
		meant := control.files().with(asMeant)
		odds, err := oddsOfClub(t, meant)
		if err == nil {
			_, err = oddsOfClub(t, c.release.beneath(meant))
		}
		if err == nil {
			today = odds
		} else {
			control.ideas = control.ideas[:len(control.ideas)-1]
		}
	}
	then, _ := oddsOfClub(t, c.release.beneath(control.files().with(asMeant)))
	differs := !today[fight].agreesWith(then[fight])
	if len(control.ideas) < len(c.ideas) {
		return differs, nil
	}
	return differs, today[fight]
}

// An upgradeTally counts what became of the generated clubs and their fights.
type upgradeTally struct{ clubs, changed, pinned, same, corrected atomic.Int64 }

func TestGeneratedClubsPlayAsTheyDidAfterAnUpgrade(t *testing.T) {
	mill := newClubMill(t)
	var tally upgradeTally
	t.Run("seed", func(t *testing.T) {
		for seed := range uint64(thorough.Cases(t, 120)) {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				t.Parallel()
				mill.club(seed).holdToItsRelease(t, &tally)
			})
		}
	})
	t.Logf("of %d clubs, %d were changed and %d of those pinned; %d fights were the same, and %d corrected",
		tally.clubs.Load(), tally.changed.Load(), tally.pinned.Load(), tally.same.Load(), tally.corrected.Load())
	if tally.changed.Load() < int64(thorough.Cases(t, 25)) {
		t.Error("too few clubs loaded on their release, and needed an upgrade")
	}
	if tally.pinned.Load()*8 > tally.changed.Load() {
		t.Error("pinning is no longer a last resort")
	}
	if tally.corrected.Load() > tally.same.Load() {
		t.Error("the corrections touch too many of the fights for them to show anything")
	}
}

func (c *club) holdToItsRelease(t *testing.T, tally *upgradeTally) {
	if !c.isStorable() {
		return
	}
	meant := c.release.beneath(c.files().with(asMeant))
	then, _ := oddsOfClub(t, meant)
	if len(then) == 0 {
		return
	}
	if c.base != c.edition {
		if _, err := meant.loader().Load("house.rules"); err != nil {
			return
		}
	}
	stored := c.files().with(asStored)
	maps.DeleteFunc(stored, func(path, _ string) bool { return filepath.Ext(path) == ".yaml" && then[path] == nil })
	t.Logf("written for release %s", c.release.number)
	after := stored.upgraded(t)
	pinned := slices.ContainsFunc(after.paths(), isPinned)
	tally.clubs.Add(1)
	if !maps.Equal(after, stored) {
		tally.changed.Add(1)
	}
	if pinned {
		t.Logf("this was pinned:\n%s", stored["house.rules"])
		tally.pinned.Add(1)
	}
	now, err := oddsOfClub(t, after)
	if err != nil {
		t.Fatalf("%v\n%s", err, after)
	}
	for fight := range then {
		if now[fight].agreesWith(then[fight]) {
			tally.same.Add(1)
			continue
		}
		corrected, today := c.isCorrected(t, fight)
		if !corrected || !now[fight].agreesWith(today) {
			t.Logf("before:\n%s\nafter:\n%s", stored, after)
			t.Fatalf("%s gave\n%v\nand now gives\n%v", fight, then[fight], now[fight])
		}
		t.Logf("%s was corrected, under %s of release %s", fight, c.edition, c.release.number)
		tally.corrected.Add(1)
	}
}

// A copy from `init --copy` clashes with a built-in house rule, which builds on today's rules.
func TestACopyThatIsPlayedWithABuiltInHouseRuleIsPinned(t *testing.T) {
	const fight = "play: shooting\nattackers: [{profile: tiger}]\ndefenders: [{profile: sherman}]\n"
	for _, number := range releaseNumbers {
		release := readRelease(t, number)
		stored := disk{"fight.yaml": "rules: [fow-v3.rules, house/immobilised] # Both.\n" + fight}
		for path, text := range release.files {
			if strings.HasPrefix(path, "fow-v3") {
				stored[path] = text
			}
		}
		after := stored.upgraded(t)
		want := fmt.Sprintf("rules: [fow-v3.rules, hulldown-release-%s/house/immobilised.rules] # Both.\n", number)
		if after["fight.yaml"] != want+fight {
			t.Errorf("release %s: the scenario is\n%s", number, after["fight.yaml"])
		}
		then, _ := oddsOfClub(t, release.beneath(disk{"fight.yaml": "rules: house/immobilised.rules\n" + fight}))
		now, err := oddsOfClub(t, after)
		if len(then) == 0 || !now["fight.yaml"].agreesWith(then["fight.yaml"]) {
			t.Errorf("release %s gave %v, and now there is %v: %v", number, then, now, err)
		}
	}
}

func TestAnUpgradeKeepsHowFilesWereSaved(t *testing.T) {
	stored := disk{
		"own.rules": "// Café.\nuse \"fow-v4\"\n\nremove sherman\nprofile firefly { type: tank } // Ours.\n",
		"own.yaml": "# Café.\nrules: own.rules\nplay: shooting\nattackers:\n  - profile: firefly\ndefenders: tiger\n" +
			"expect: {firefly.fired: false}\n",
	}
	want := stored.upgraded(t)
	windows := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	wide := func(order binary.AppendByteOrder) func(string) string {
		return func(text string) string {
			var data []byte
			for _, unit := range utf16.Encode([]rune("\ufeff" + windows(text))) {
				data = order.AppendUint16(data, unit)
			}
			return string(data)
		}
	}
	for name, save := range map[string]func(string) string{
		"CRLF":     windows,
		"BOM":      func(text string) string { return "\ufeff" + text },
		"UTF-16LE": wide(binary.LittleEndian),
		"UTF-16BE": wide(binary.BigEndian),
	} {
		after := disk{"own.rules": save(stored["own.rules"]), "own.yaml": save(stored["own.yaml"])}.upgraded(t)
		for path := range stored {
			if want[path] == stored[path] || after[path] != save(want[path]) {
				t.Errorf("%s: %s is %q, and not %q", name, path, after[path], save(want[path]))
			}
		}
	}
}
