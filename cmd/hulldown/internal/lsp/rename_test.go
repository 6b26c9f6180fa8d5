package lsp

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"golang.org/x/text/unicode/norm"
)

// renamed gives the text of each file that a rename changes.
func (e *editor) renamed(at protocol.TextDocumentPositionParams, name string) (map[uri.URI]string, error) {
	edit, err := e.server.Rename(background, &protocol.RenameParams{TextDocumentPositionParams: at, NewName: name})
	if err != nil {
		return nil, err
	}
	texts := map[uri.URI]string{}
	for address, edits := range edit.Changes {
		texts[address] = edited(e.text(address), edits)
	}
	return texts, nil
}

func (s script) addFolder(args []string) {
	var params protocol.DidChangeWorkspaceFoldersParams
	params.Event.Added = []protocol.WorkspaceFolder{{URI: s.address(args[0])}}
	s.Check(s.editor.server.DidChangeWorkspaceFolders(background, &params))
}

func (s script) printRename(args []string) {
	texts, err := s.editor.renamed(s.find(args[0], args[1]), args[2])
	if err != nil {
		fmt.Fprintln(s.Stdout(), err)
	}
	for _, address := range slices.Sorted(maps.Keys(texts)) {
		before := strings.Split(s.editor.text(address), "\n")
		for row := range strings.SplitSeq(texts[address], "\n") {
			if !slices.Contains(before, row) {
				fmt.Fprintf(s.Stdout(), "%s: %s\n", path.Base(address.Path()), row)
			}
		}
	}
}

// In these files, «name» marks each mention of what is called name and nothing else is, and «name/2» each
// mention of another thing of that name. The first file is open.
var everySymbol = [][2]string{
	{"rules/game.rules", `// Königstiger 🐅
enum «mood» { «calm», «shaken», «gone» }
enum «sky» { «calm/2», «storm» }
enum «part» { «hull», «turret» }

let «edge» = 2

attributes team { «feel»: state «mood» = «calm», «weight»: int = 1, «größe»: score = 4+ }
attributes weapon { «weight/2»: int = 1 }
attributes platoon { «weight/3»: int = 1 }
attributes facts { «weather»: «sky» = «calm/2», «weight/4»: int = 0 }

weapon «rifle» { «weight/2»: 2 }
profile «gunner» { «weight»: 3, «feel»: «calm», gun: «rifle», spare: weapon { «weight/2»: 4 } }
profile «veteran» like «gunner» { «größe»: 3+ }
platoon «section» { «weight/3»: 2, men: 2 «gunner» }

value «arms»(team) { «total»: sum «arm».«weight/2» for «arm» in team.weapons }

value «load»(«who»: team) {
  «stormy»: «arms»(«who») when facts.«weather» == «storm»
  «quiet»:  «who».«weight» + «who».platoon.«weight/3» + facts.«weight/4» when «calm/2» == facts.«weather»
  «usual»:  «edge»
}

value «armour»(«spot»: «part») {
  «thick»: «edge» when «spot» == «turret»
  «thin»:  1
}

table «nerve»(«man»: team) {
  «test»: roll «man».«größe»

  «holds»:  when «test» and «load»(«man») > «armour»(«hull») -> set «man».«feel» = «calm»
  «breaks»: otherwise -> set «man».«feel» = «shaken»
}

sequence «alarm» { «each»: «nerve»(«one») for «one» in defenders when «one».«feel» != «gone» }

sequence «snipe»(«sniper»: team) { «aim»: score hit by «sniper» on «prey» for «prey» in «sniper».enemies }

report «alarm» { «rattled»: count «other» in defenders when «other».«feel» == «shaken» }

attributes entry { «foe»: local entry during «alarm», «weight/5»: local int = 0 }

table «pick»(«unit»: entry) {
  «at»:    choose from «unit».enemies.entries by «unit».friends usually «unit».«foe»
    weighing «at».«weight/5» > «edge»
  «where»: choose from [«hull», «turret»] by attackers usually «hull» when «where» != «turret» or has(«unit».«foe»)

  «same»:  when as_usual(«at») -> nothing
  «noted»: otherwise -> set «unit».«foe» = «at», set «at».«foe».«weight/5» = «armour»(«where»)
}

report { «size»: len(teams), «rattled/2»: 0 }

goals { «many»: «size» - «rattled/2» }
goals «alarm» { «scare»: «rattled» + «size» }
`},
	{"rules/house.rules", `use "game.rules"

replace «edge» = 3
amend «nerve» { replace «holds»: when «test» -> set «man».«feel» = «calm» }
amend goals «alarm» { add «rout» before «scare»: «rattled» > 2 }
amend goals { replace «many»: «size» }
amend «pick» { replace «where»: choose from [«turret»] by defenders usually «turret» }
amend «gunner» { replace «weight»: 5 }
`},
	{"fights/one.yaml", `rules: ../rules/house.rules
play: «alarm» # 🐅
goal: «scare»
choices: [b, «turret», 2]
facts: {«weather»: «calm/2», «weight/4»: 1}
platoons: {first: {«weight/3»: 2}}
state: {b: {«feel»: «shaken»}}
set: {b.«weight»: 2, b.profile: «veteran», b.gun.«weight/2»: 1, «weather»: «storm»}
attackers: [«section», «veteran»]
defenders:
  - {name: 🐅é, profile: «gunner», «größe»: 2+, «feel»: «calm», platoon: first}
  - name: b
    profile: «veteran»
    «weight»: 2
    weapons: [«rifle», {name: pistol, «weight/2»: 1}]
expect:
  «rattled»: {0: 0.5}
  b.«feel»: {«shaken»: 0.5}
  acts: [«nerve».«holds», «alarm».«each»]
  never_acts: «load».«stormy»
`},
	{"fights/two.json", `{"rules": "../rules/game.rules", "play": "«alarm»", "goal": "«many»",
 "facts": {"«weather»": "«storm»"},
 "attackers": ["«gunner»"],
 "defenders": [{"name": "🐅", "profile": "«veteran»", "«weight»": 2, "weapons": [{"name": "w", "«weight/2»": 3}]}],
 "expect": {"«rattled»": 0.5, "acts": ["«nerve».«breaks»"]}}
`},
}

// unmarked takes the marks out of a text, and gives one symbol a new name.
func unmarked(text, symbol, name string) string {
	return marks.ReplaceAllStringFunc(text, func(mark string) string {
		if mark == symbol {
			return name
		}
		return marks.FindStringSubmatch(mark)[1]
	})
}

var marks = regexp.MustCompile(`«([^/»]+)[^»]*»`)

func TestRenameFromEveryMention(t *testing.T) {
	for style, saved := range map[string]func(string) string{
		"plain": func(text string) string { return text },
		"awkward": func(text string) string {
			return "\uFEFF" + strings.ReplaceAll(norm.NFD.String(text), "\n", "\r\n")
		},
	} {
		t.Run(style, func(t *testing.T) {
			check := failing(t)
			folder := t.TempDir()
			files := map[uri.URI]string{}
			for _, file := range everySymbol {
				name := filepath.Join(folder, file[0])
				check(os.MkdirAll(filepath.Dir(name), 0o755))
				check(os.WriteFile(name, []byte(saved(unmarked(file[1], "", ""))), 0o644))
				files[uri.File(name)] = strings.TrimPrefix(saved(file[1]), "\uFEFF")
			}
			e, stop := startEditor(check)
			defer stop()
			game := uri.File(filepath.Join(folder, everySymbol[0][0]))
			files[game] = saved(everySymbol[0][1]) // some editors keep the mark in the buffer
			e.set(game, unmarked(files[game], "", ""))
			for _, d := range e.diagnostics[game] {
				if d.Severity == protocol.DiagnosticSeverityError {
					t.Fatal(d.Range, d.Message)
				}
			}
			for _, at := range marks.FindAllStringIndex(files[game], -1) {
				symbol := files[game][at[0]:at[1]]
				got, err := e.renamed(placeAfter(game, unmarked(files[game][:at[0]], "", "")), "ne\u0301w")
				if err != nil {
					t.Errorf("%s: %v", symbol, err)
					continue
				}
				for address, marked := range files {
					text := cmp.Or(got[address], e.text(address))
					if want := unmarked(marked, symbol, "néw"); text != want {
						t.Errorf("%s:\n%s", symbol, diff.Diff("want", []byte(want), "got", []byte(text)))
					}
				}
			}
		})
	}
}
