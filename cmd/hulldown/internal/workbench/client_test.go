package workbench

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// oneShot destroys the truck if it hits on 3+ and the save of 5+ fails: 4/9. With a save of 4+ that is 1/3.
const oneShot = `rules: fow-v3
play: shooting
attackers: [{profile: rifle_team}]
defenders: [{profile: truck}]
`

const toughTrucks = "amend unarmoured_save {\n  replace standard: 4+\n}\n"

// tangle ties every team to every other, which puts its exact odds past any budget.
const tangle = `attributes team { mood: state int = 0 }

value total { all_moods: sum team.mood for team in teams }

table quarrel(team) {
  temper: roll d100
  rises:  otherwise -> set team.mood = (temper + total()) % 1000
}

sequence brawl { each: quarrel(team) for team in defenders }

report { cross: count team in defenders when team.mood > 500 }
`

const tangled = "rules: tangle.rules\nattackers: [{name: a}]\ndefenders: [{name: d, count: 12}]\n"

// duel is a whole game that is fought to its end. The attacker shoots first, and so wins two times in three.
const duel = `attributes team { down: state bool = false, aim: score = 4+, colour: int = 0 }

attributes facts { turns: local int = 0 }

profile gunner { aim: 4+ }

value standing(side) { some: any team in side when not team.down }

value target(team) { next: first enemy in team.enemies when not enemy.down }

value victor {
  won:  attackers when standing(attackers)
  lost: defenders
}

table shot(team) {
  aim: roll team.aim

  hits:   when aim -> set target(team).down = true
  misses: otherwise -> nothing
}

sequence volley(side) { fire: shot(team) for team in side when not team.down and standing(side.enemies) }

sequence turn {
  count:  set facts.turns += 1
  attack: volley(attackers)
  defend: volley(defenders)
}

sequence duel { turns: turn() repeat until not standing(attackers) or not standing(defenders) }

report duel {
  winner:    victor()
  lost:      count team in attackers when team.down
  destroyed: count team in defenders when team.down
  turns:     facts.turns
}
`

const duelling = "rules: duel.rules\nplay: duel\nattackers: [{name: a, profile: gunner}]\n" +
	"defenders: [{name: d, profile: gunner}]\n"

func fightOf(scenario, house string) work {
	return work{Scenario: file{Text: scenario}, House: file{Text: house}}
}

// folderOf writes files into a new folder. A path that starts with "../" lands beside it.
func folderOf(t *testing.T, files map[string]string) *os.Root {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "club")
	must(t, os.Mkdir(dir, 0o755))
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
	root, err := os.OpenRoot(dir)
	must(t, err)
	t.Cleanup(func() { root.Close() })
	return root
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A client talks to a workbench of its own.
type client struct {
	t   *testing.T
	url string
	*meddler
}

func start(t *testing.T, options Options) client {
	m := &meddler{next: newServer(options).routes()}
	listening := httptest.NewServer(m)
	t.Cleanup(func() {
		m.release()
		listening.Close()
	})
	return client{t, listening.URL, m}
}

// A meddler makes a workbench seem slow, or stopped.
type meddler struct {
	next    http.Handler
	isHeld  atomic.Pointer[func(route, body string) bool]
	waiting atomic.Int32 // requests that are being held
	stopped atomic.Bool
}

// hold keeps some requests in flight until they are released or abandoned.
func (m *meddler) hold(isHeld func(route, body string) bool) { m.isHeld.Store(&isHeld) }

func (m *meddler) release() { m.isHeld.Store(nil) }

func everyQuestion(_, body string) bool { return body != "" }

func exactOdds(route, body string) bool {
	return route == "/api/odds" && !strings.Contains(body, `"simulate"`)
}

func (m *meddler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // the workbench refuses what is cut short
	r.Body = io.NopCloser(bytes.NewReader(body))
	m.waiting.Add(1)
	eventually(func() bool {
		isHeld := m.isHeld.Load()
		return isHeld == nil || !(*isHeld)(r.URL.Path, string(body)) || r.Context().Err() != nil
	})
	m.waiting.Add(-1)
	if m.stopped.Load() {
		panic(http.ErrAbortHandler)
	}
	m.next.ServeHTTP(w, r)
}

func (c client) request(method, route, body string) *http.Request {
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+route, bytes.NewReader([]byte(body)))
	must(c.t, err)
	return request
}

func (c client) send(request *http.Request) (status int, body string) {
	c.t.Helper()
	response, err := http.DefaultClient.Do(request)
	must(c.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(c.t, err)
	return response.StatusCode, string(data)
}

func (c client) post(route string, question any) *http.Request {
	body, err := json.Marshal(question)
	must(c.t, err)
	return c.request(http.MethodPost, route, string(body))
}

func answerTo[Answer any](c client, request *http.Request) (answer Answer) {
	c.t.Helper()
	status, body := c.send(request)
	if status != http.StatusOK {
		c.t.Fatalf("%s: status %d: %s", request.URL.Path, status, body)
	}
	must(c.t, json.Unmarshal([]byte(body), &answer))
	return answer
}

func (c client) draft(q draftQuestion) draft {
	c.t.Helper()
	return answerTo[draft](c, c.post("/api/draft", q))
}

func (c client) odds(q oddsQuestion) odds {
	c.t.Helper()
	return answerTo[odds](c, c.post("/api/odds", q))
}

func (c client) run(q runQuestion) run {
	c.t.Helper()
	return answerTo[run](c, c.post("/api/run", q))
}
