package interpreter

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/hulldown/hulldown/grammar"
)

// A generated club marks the names that it declares, and its uses of the built-in names that they hide.
// So it can be written out twice: as a release stored it, and with names that nothing else has, which needs no upgrade.
const (
	mine   = "mine__"
	theirs = "theirs__"
)

var (
	asStored = strings.NewReplacer(mine, "", theirs, "built_in_")
	asMeant  = strings.NewReplacer(theirs, "")
)

// A disk holds files by path.
type disk map[string]string

func (d disk) loader() Loader {
	return Loader{ReadFile: func(path string) ([]byte, error) {
		text, exists := d[filepath.ToSlash(path)]
		if !exists {
			return nil, fs.ErrNotExist
		}
		return []byte(text), nil
	}}
}

var (
	editions    = []string{"fow-v3", "fow-v4", "team-yankee"}
	otherGames  = []string{"wh40k", "risk", "axis-allies"} // which came with the second release
	editionName = regexp.MustCompile(`"(` + strings.Join(slices.Concat(editions, otherGames), "|") + `)"`)
)

// A pastRelease is the built-in rules as they were, as ordinary files.
type pastRelease struct {
	number string
	files  disk
	blocks map[string][]*grammar.Block // by edition
}

var releaseNumbers = []string{"1", "2", "3"}

func readRelease(t *testing.T, number string) *pastRelease {
	archive, err := txtar.ParseFile("internal/upgrade/releases/" + number + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	r := &pastRelease{number: number, files: disk{}, blocks: map[string][]*grammar.Block{}}
	for _, file := range archive.Files {
		up := strings.Repeat("../", strings.Count(file.Name, "/"))
		r.files[file.Name] = editionName.ReplaceAllString(string(file.Data), `"`+up+`$1.rules"`)
	}
	for _, edition := range slices.Concat(editions, otherGames) {
		r.blocks[edition] = r.files.loader().Outline(edition + ".rules")
	}
	return r
}

// beneath gives some files that build on the release's rules in place of today's.
func (r *pastRelease) beneath(own disk) disk {
	all := maps.Clone(r.files)
	for path, text := range own {
		all[path] = editionName.ReplaceAllString(text, `"$1.rules"`)
	}
	return all
}

// namesByKind lists the names in some blocks, by the kinds that testdata/club-ideas.txtar has, and by block.
func namesByKind(blocks []*grammar.Block) map[string][]string {
	names := map[string][]string{}
	add := func(name string, kinds ...string) {
		for _, kind := range append(kinds, "any") {
			if !slices.Contains(names[kind], name) {
				names[kind] = append(names[kind], name)
			}
		}
	}
	for _, block := range blocks {
		key := block.Key()
		switch {
		case key != block.Name.Text:
		case block.Kind == grammar.Profile:
			add(key, "block", "profile")
		case block.Kind == grammar.Let:
			add(key, "block", "word")
		case block.Kind == grammar.Value && len(block.Params) == 1 && block.Params[0].Type.Text == "team":
			add(key, "block", "value")
		default:
			add(key, "block")
		}
		for _, param := range block.Params {
			add(param.Name.Text, "word")
		}
		for _, line := range block.Lines {
			add(line.Name.Text, "in "+key)
			if block.Kind == grammar.Attributes {
				add(line.Name.Text, block.Name.Text)
			}
			if block.Kind == grammar.Enum || line.IsRollOrChoice() {
				add(line.Name.Text, "word")
			}
			for _, loop := range line.Loops {
				add(loop.Name.Text, "word")
			}
		}
	}
	return names
}

// newerNames lists the names that an edition has today, and that were free for their kind in a release.
func newerNames(past *pastRelease, edition string) map[string][]string {
	taken := namesByKind(past.blocks[edition])
	// The language has always had these.
	taken["word"] = append(taken["word"], "teams", "attackers", "defenders", "platoons", "hits", "facts", "positioned")
	taken["profile"] = taken["block"]
	taken["value"] = taken["block"]
	names := namesByKind(Loader{}.Outline(edition))
	for kind := range names {
		wasTaken := func(name string) bool { return slices.Contains(taken[kind], name) }
		names[kind] = slices.DeleteFunc(names[kind], wasTaken)
	}
	return names
}

// A club is a generated house rule, and the scenarios that it is played with.
type club struct {
	release *pastRelease
	game    string   // "" for Flames of War
	base    string   // the edition that the house rule uses
	edition string   // the one that it is played with
	joined  bool     // a rule file brings the two together, and not each scenario
	ideas   []string // each is some statements, and rows for the scenarios
}

type clubMaker struct {
	*rand.Rand
	*club
	names map[string][]string
}

func oneOf[T any](m clubMaker, choices []T) T { return choices[m.IntN(len(choices))] }

// A clubMill makes clubs.
type clubMill struct {
	releases []*pastRelease
	names    map[string]map[string][]string // by edition
	ideas    map[string][]string            // by game, which is "" for Flames of War
}

func newClubMill(t *testing.T) *clubMill {
	ideas, err := txtar.ParseFile("testdata/club-ideas.txtar")
	if err != nil {
		t.Fatal(err)
	}
	mill := &clubMill{ideas: map[string][]string{}, names: map[string]map[string][]string{}}
	for _, idea := range ideas.Files {
		game := idea.Name[:max(strings.Index(idea.Name, ":"), 0)]
		mill.ideas[game] = append(mill.ideas[game], string(idea.Data))
	}
	for _, number := range releaseNumbers {
		mill.releases = append(mill.releases, readRelease(t, number))
	}
	for _, edition := range editions {
		mill.names[edition] = newerNames(mill.releases[0], edition)
	}
	for _, game := range otherGames {
		mill.names[game] = newerNames(mill.releases[1], game)
	}
	return mill
}

func (mill *clubMill) club(seed uint64) *club {
	m := clubMaker{Rand: rand.New(rand.NewPCG(seed, 2)), club: &club{}}
	m.edition = oneOf(m, editions)
	m.base = oneOf(m, []string{m.edition, editions[0]})
	m.joined = m.IntN(2) == 0
	if m.IntN(5) == 0 {
		m.game = oneOf(m, append([]string{"wh40k"}, otherGames...))
		m.edition = m.game
		m.base = m.game
	}
	m.names = mill.names[m.edition]
	for range min(1+m.IntN(2), len(mill.ideas[m.game])) {
		m.ideas = append(m.ideas, m.withNames(oneOf(m, mill.ideas[m.game])))
	}
	m.release = oneOf(m, mill.releases)
	if m.game != "" && m.release == mill.releases[0] || strings.Contains(fmt.Sprint(m.ideas), theirs) {
		m.release = mill.releases[1]
	}
	for range 1 + m.IntN(2) {
		m.ideas = append(m.ideas, oneOf(m, []func() string{m.edit, m.edit, m.edit, m.uproot})())
	}
	return m.club
}

var namePlace = regexp.MustCompile(`[$!](\w+)`)

func (m clubMaker) withNames(idea string) string {
	drawn := map[string]string{}
	return namePlace.ReplaceAllStringFunc(idea, func(place string) string {
		kind := place[1:]
		drawn[kind] = cmp.Or(drawn[kind], m.newerName(kind))
		if place[0] == '!' {
			return theirs + drawn[kind]
		}
		return mine + drawn[kind]
	})
}

func (m clubMaker) newerName(kind string) string {
	for _, names := range [][]string{m.names[kind], m.names["any"]} {
		if len(names) > 0 {
			return oneOf(m, names)
		}
	}
	return "fresh"
}

// edit changes a random block of the release's.
func (m clubMaker) edit() string {
	block := oneOf(m, m.release.blocks[m.base])
	// Most blocks have one line, which leaves little to do but replace it.
	if other := oneOf(m, m.release.blocks[m.base]); len(other.Lines) > len(block.Lines) {
		block = other
	}
	key := block.Key()
	if len(block.Lines) == 0 || m.IntN(12) == 0 {
		return oneOf(m, []string{"remove " + key, "replace " + m.tweak(m.without(block))})
	}
	line := oneOf(m, block.Lines)
	name := line.Name.Text
	anchor := oneOf(m, block.Lines).Name.Text
	place := oneOf(m, []string{" before ", " after "}) + anchor
	body := ""
	if line.Body.Text() != "" {
		body = ": " + m.tweak(grammar.Canonical(line.Body))
	}
	added := mine + m.newerName("in "+key)
	if block.Kind == grammar.Profile {
		// A line of a card is named for what it gives, so the club has no choice of name.
		added = strings.TrimPrefix(added, mine)
	}
	edits := []string{"replace " + name + body, "add " + added + place + body}
	if anchor != name {
		edits = append(edits, "remove "+name, "move "+name+place)
	}
	layout := oneOf(m, []string{"amend %s { %s }", "amend %s {\n  // Within.\n  %s // Beside.\n}"})
	return fmt.Sprintf(layout, key, oneOf(m, edits))
}

// uproot removes a block or an attribute that few lines use, and those lines with it.
func (m clubMaker) uproot() string {
	blocks := m.release.blocks[m.base]
	for {
		block := oneOf(m, blocks)
		name := block.Name.Text
		statements := []string{"remove " + name}
		if block.Kind == grammar.Attributes && len(block.Lines) > 0 {
			name = oneOf(m, block.Lines).Name.Text
			statements = []string{fmt.Sprintf("amend %s { remove %s }", block.Key(), name)}
		}
		for _, user := range blocks {
			for _, line := range user.Lines {
				if slices.Contains(someName.FindAllString(line.Body.Text(), -1), name) {
					statements = append(statements, fmt.Sprintf("amend %s { remove %s }", user.Key(), line.Name.Text))
				}
			}
		}
		if len(statements) <= 3 {
			return strings.Join(statements, "\n")
		}
	}
}

// without writes a block out, perhaps without one of its lines.
func (m clubMaker) without(block *grammar.Block) string {
	if block.Constant != nil {
		return block.Name.Text + " = " + block.Constant.Span.Text()
	}
	text := block.Heading() + " {\n"
	missing := m.IntN(2*len(block.Lines) + 1)
	for i, line := range block.Lines {
		if i != missing {
			text += "  " + line.Span.Text() + "\n"
		}
	}
	return text + "}"
}

var tweakable = regexp.MustCompile(`\b(\d+|true|false)`)

// tweak changes the first number or flag in a text.
func (m clubMaker) tweak(text string) string {
	at := tweakable.FindStringIndex(text)
	if at == nil {
		return text
	}
	other := strconv.FormatBool(text[at[0]:at[1]] == "false")
	if number, err := strconv.Atoi(text[at[0]:at[1]]); err == nil {
		other = strconv.Itoa(max(1, number+oneOf(m, []int{-1, 1})))
	}
	return text[:at[0]] + other + text[at[1]:]
}

const (
	aTank   = "type: tank, front: 6, side: 3, top: 1"
	aCannon = "weapons: [{name: cannon, range: 32in, rof: 2, anti_tank: 10, firepower: 3+ @weapon}]"
)

// clubFights are the scenarios, with places for what a club's ideas add.
var clubFights = []struct{ game, play, rest string }{
	{"wh40k", "shooting", `attackers:
  - {name: a, weapons: [{name: gun, attacks: 2, skill: 3+, strength: 4, ap: -1, sustained_hits: 1 @weapon}]}
defenders: [{name: d, count: 2, toughness: 4, save: 4+, wounds: 2 @defender}]`},
	{"risk", "battle", "attackers: [{name: a, armies: 4}]\ndefenders: [{name: d, armies: 2}]"},
	{"axis-allies", "battle", "attackers: [tank, artillery]\ndefenders: [{profile: infantry, count: 2}]"},
	{"", "shooting", `range: 20in
attackers: [{name: a, ` + aTank + `, ` + aCannon + ` @attacker}]
defenders: [{name: d, count: 2, ` + aTank + `, concealed: true @defender} @defenders]`},
	{"", "shooting", `range: 8in
attackers: [{name: a, count: 2, ` + aTank + `, moved: true, ` + aCannon + ` @attacker}]
defenders: [{name: d, type: infantry, bulletproof_cover: true @defender}, {name: e, type: infantry} @defenders]`},
	{"", "assault", `range: 1in
attackers: [{name: a, count: 2, type: infantry, skill: veteran @attacker}]
defenders: [{name: d, ` + aTank + ` @defender}, {name: e, type: gun} @defenders]`},
	{"", "shooting", `range: 12in
attackers: [{profile: pak40 @attacker}]
defenders: [{profile: halftrack, passengers: [rifle_team] @defender} @defenders]`},
	{"", "firefight", `range: 12in
attackers: [{profile: sherman @attacker}]
defenders: [{profile: panzer_iv @defender} @defenders]`},
	{"", "charge", `range: 4in
attackers: [{profile: rifle_team, count: 2 @attacker}]
defenders: [{profile: mg_team @defender}]`},
	// In these two the attackers have choices.
	{"", "shooting", `range: 12in
attackers: [{name: a, ` + aTank + `, weapons: [{name: cannon, rof: 2, anti_tank: 10, firepower: 3+ @weapon},
  {name: coax, vehicle_mg: true, rof: 3, anti_tank: 2, firepower: 6+}] @attacker}]
defenders: [{name: d, platoon: p, ` + aTank + ` @defender}, {name: e, platoon: q, type: infantry}]`},
	{"", "assault", `range: 1in
attackers: [{name: a, type: gun, skill: veteran, ` + aCannon + ` @attacker}]
defenders: [{name: d, ` + aTank + ` @defender}, {name: e, type: infantry}]`},
}

var (
	ideaRow      = regexp.MustCompile(`(?m)^@(\w+) (.*)\n`)
	scenarioHole = regexp.MustCompile(` @(\w+)`)
)

// files writes the club out with its names marked. Its scenarios are numbered.
func (c *club) files() disk {
	rules := fmt.Sprintf("// The club's rules.\n\nuse %q\n", c.base)
	parts := map[string]string{}
	for i, idea := range c.ideas {
		for _, row := range ideaRow.FindAllStringSubmatch(idea, -1) {
			parts[row[1]] += ", " + row[2]
		}
		rules += fmt.Sprintf("\n// Idea %d.\n%s\n", i, strings.TrimSpace(ideaRow.ReplaceAllString(idea, "")))
	}
	files := disk{"house.rules": rules}
	named := "house.rules"
	switch {
	case c.base == c.edition:
	case c.joined:
		named = "both.rules"
		files[named] = fmt.Sprintf("use \"house.rules\"\nuse %q // The later edition.\n", c.edition)
	default:
		named = fmt.Sprintf("[house.rules, %q]", c.edition)
	}
	for i, fight := range clubFights {
		if fight.game != c.game {
			continue
		}
		if play, has := strings.CutPrefix(parts["play"], ", "); has && fight.play == "assault" {
			fight.play = play
		}
		rest := scenarioHole.ReplaceAllStringFunc(fight.rest, func(hole string) string { return parts[hole[2:]] })
		facts := strings.TrimPrefix(parts["facts"], ", ")
		const layout = "# A fight.\nrules: %s\nplay: %s # The play.\nfacts: {%s}\n%s\n"
		files[fmt.Sprint(i, ".yaml")] = fmt.Sprintf(layout, named, fight.play, facts, rest)
	}
	return files
}

func (d disk) with(replacer *strings.Replacer) disk {
	written := disk{}
	for path, text := range d {
		written[path] = replacer.Replace(text)
	}
	return written
}

var (
	ownName  = regexp.MustCompile(mine + `(\w+)`)
	someName = regexp.MustCompile(`\w+`)
)

// isStorable reports whether the club's files still mean the same once their names have lost their marks.
func (c *club) isStorable() bool {
	text := strings.Join(c.ideas, "\n")
	words := someName.FindAllString(text+fmt.Sprint(clubFights), -1)
	for _, own := range ownName.FindAllStringSubmatch(text, -1) {
		if slices.Contains(words, own[1]) {
			return false
		}
	}
	return true
}
