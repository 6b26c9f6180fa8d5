package workbench

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestHostAndOrigin(t *testing.T) {
	c := start(t, Options{Host: "club.test"})
	own := strings.TrimPrefix(c.url, "http://")
	for _, test := range []struct {
		host, origin string
		want         int
	}{
		{own, "", http.StatusOK},
		{own, c.url, http.StatusOK},
		{"LOCALHOST:8000", "", http.StatusOK},
		{"[::1]:8000", "http://[::1]:8000", http.StatusOK},
		{"club.test:8000", "http://club.test:8000", http.StatusOK},
		{"stranger.test", "", http.StatusForbidden},
		{"stranger.test", "http://stranger.test", http.StatusForbidden},
		{"localhost.stranger.test", "", http.StatusForbidden},
		{"192.0.2.1", "", http.StatusForbidden},
		{own, "http://stranger.test", http.StatusForbidden},
		{own, "http://127.0.0.1:1", http.StatusForbidden},
		{own, "null", http.StatusForbidden},
	} {
		requests := []*http.Request{
			c.request("GET", "/", ""), c.request("GET", "/api/files", ""), c.request("POST", "/api/odds", "{}"),
		}
		for _, request := range requests {
			request.Host = test.host
			request.Header.Set("Origin", test.origin)
			if got, _ := c.send(request); got != test.want {
				t.Errorf("%s with Host %q and Origin %q: status %d, want %d", request.URL.Path, test.host, test.origin,
					got, test.want)
			}
		}
	}
}

func TestPageHasStrictPolicy(t *testing.T) {
	response := httptest.NewRecorder()
	newServer(Options{}).routes().ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://localhost/", nil))
	policy := response.Header().Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") ||
		!strings.Contains(response.Body.String(), "<title>Hulldown") {
		t.Errorf("the policy is %q, and the page %q", policy, response.Body)
	}
}

func TestWrongRequests(t *testing.T) {
	c := start(t, Options{})
	editing := func(edits ...edit) *http.Request {
		return c.post("/api/draft", draftQuestion{work: fightOf(oneShot, ""), Edits: edits})
	}
	for want, requests := range map[int][]*http.Request{
		http.StatusRequestEntityTooLarge: {c.post("/api/draft", fightOf(strings.Repeat("#", largestRequest), ""))},
		http.StatusMethodNotAllowed:      {c.request("PUT", "/api/files/a.rules", "")},
		http.StatusBadRequest: {
			c.request("POST", "/api/run", "rules: fow-v3"),
			c.post("/api/odds", oddsQuestion{work: fightOf(oneShot, ""), Trials: mostTrials + 1}),
			editing(slices.Repeat([]edit{{Path: []string{"range"}, Value: []byte("1")}}, mostEdits+1)...),
			editing(edit{Path: []string{"attackers", "7"}, Value: []byte("1")}),
			editing(edit{Path: slices.Repeat([]string{"a"}, 100), Value: []byte("1")}),
			editing(edit{Path: []string{"a"}, Value: []byte(strings.Repeat("[", 100) + strings.Repeat("]", 100))}),
			editing(edit{Path: []string{"attackers", "0"}, To: new(1)}),
			editing(edit{Path: []string{"nowhere", "0"}, To: new(0)}),
			editing(edit{Path: nil, Value: []byte("1")}),
		},
	} {
		for _, request := range requests {
			if got, body := c.send(request); got != want {
				t.Errorf("%s: status %d, want %d: %s", request.URL.Path, got, want, body)
			}
		}
	}
}

func TestReadingStaysInTheFolder(t *testing.T) {
	const secret = "use \"fow-v3\"\nlet secret = 1\n"
	root := folderOf(t, map[string]string{
		"../outside.rules": secret, ".hidden/a.rules": secret, "notes.txt": secret,
		"inside.rules": secret, "leaky.rules": `use "../outside.rules"`, "more/fight.yaml": oneShot,
	})
	outside := filepath.Join(root.Name(), "..", "outside.rules")
	for link, target := range map[string]string{
		"link.rules": "../outside.rules", "whole.rules": outside, "up": "..", "near.rules": "inside.rules",
		"notes.rules": "notes.txt", "shown": ".hidden",
	} {
		if err := os.Symlink(target, filepath.Join(root.Name(), link)); err != nil {
			t.Skip("links cannot be made here:", err)
		}
	}
	c := start(t, Options{Folder: root})
	want := []string{"inside.rules", "leaky.rules", "more/fight.yaml", "near.rules"}
	if got := answerTo[listing](c, c.request("GET", "/api/files", "")).Files; !slices.Equal(got, want) {
		t.Errorf("listed %q, want %q", got, want)
	}
	for _, name := range []string{"inside.rules", "near.rules"} {
		if got := leaks(c, name); len(got) != 4 {
			t.Errorf("%s is read only through %q", name, got)
		}
	}
	for _, name := range []string{
		"../outside.rules", outside, "link.rules", "whole.rules", "up/outside.rules",
		".hidden/a.rules", "notes.txt", "notes.rules", "shown/a.rules",
	} {
		if got := leaks(c, name); got != nil {
			t.Errorf("%s is read through %q", name, got)
		}
	}
	if got := leaks(c, "leaky.rules"); got != nil {
		t.Errorf("a file that leaky.rules uses is read through %q", got)
	}
}

func TestNoFolderNoReading(t *testing.T) {
	t.Chdir(folderOf(t, map[string]string{"here.rules": "use \"fow-v3\"\nlet secret = 1\n"}).Name())
	c := start(t, Options{})
	if got := leaks(c, "here.rules"); got != nil {
		t.Errorf("here.rules is read through %q", got)
	}
	if got := answerTo[listing](c, c.request("GET", "/api/files", "")); len(got.Files) > 0 || len(got.BuiltIn) == 0 {
		t.Errorf("listed %+v", got)
	}
}

// leaks names the ways of asking for a file by which the word "secret" in it comes back.
func leaks(c client, name string) (ways []string) {
	dir, base := filepath.Split(name)
	for _, way := range []struct {
		name    string
		request *http.Request
	}{
		{"files", c.request("GET", "/api/files/"+strings.ReplaceAll(name, "/", "%2F"), "")},
		{"rules", c.post("/api/draft", fightOf("rules: "+name, ""))},
		{"use", c.post("/api/draft", fightOf(oneShot, `use "`+name+`"`))},
		{"path", c.post("/api/draft", work{Scenario: file{Path: dir + "fight.yaml", Text: "rules: " + base}})},
	} {
		if _, body := c.send(way.request); strings.Contains(body, "secret") {
			ways = append(ways, way.name)
		}
	}
	return ways
}

func TestWorkIsBoundedAndCutShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(Options{})
		started := make(chan struct{}, 2*mostAtOnce)
		s.handlers["wait"] = answering(func(ctx context.Context, _ work) (int, error) {
			started <- struct{}{}
			<-ctx.Done()
			return 0, ctx.Err()
		})
		ask := func(ctx context.Context) *httptest.ResponseRecorder {
			response := httptest.NewRecorder()
			go s.serveAPI(response, httptest.NewRequestWithContext(ctx, "POST", "/api/wait", strings.NewReader("{}")))
			synctest.Wait()
			return response
		}
		first, abandon := context.WithCancel(t.Context())
		ask(first)
		var last *httptest.ResponseRecorder
		for range mostAtOnce + 1 {
			last = ask(t.Context())
		}
		if len(started) != mostAtOnce {
			t.Errorf("%d requests are at work, want %d", len(started), mostAtOnce)
		}
		abandon()
		synctest.Wait()
		if len(started) != mostAtOnce+1 {
			t.Errorf("%d requests have started after one was abandoned, want %d", len(started), mostAtOnce+1)
		}
		time.Sleep(longestWork) // on the test's own clock
		synctest.Wait()
		if last.Code != http.StatusServiceUnavailable || len(s.turns) != 0 {
			t.Errorf("after the time limit the status is %d, and %d requests are at work", last.Code, len(s.turns))
		}
	})
}

func TestAFaultStopsOnlyItsOwnRequest(t *testing.T) {
	s := newServer(Options{})
	s.handlers["fail"] = func(context.Context, []byte) response { panic("a slip") }
	for range mostAtOnce + 1 { // each must give its turn back
		answer := s.respond(t.Context(), "fail", nil)
		equal(t, answer.status, http.StatusInternalServerError)
		includes(t, string(answer.body), "a slip")
	}
	equal(t, s.respond(t.Context(), "draft", []byte("{}")).status, http.StatusOK)
}

func TestAbandonedOddsStop(t *testing.T) {
	s := newServer(Options{Folder: folderOf(t, map[string]string{"tangle.rules": tangle})})
	gone, abandon := context.WithCancel(t.Context())
	abandon()
	for _, trials := range []int{0, mostTrials} {
		answer, _ := s.odds(gone, oddsQuestion{work: fightOf(tangled, ""), Trials: trials})
		if len(answer.Problems) != 1 || answer.Problems[0].Message != context.Canceled.Error() {
			t.Errorf("with %d trials, the answer is %+v", trials, answer)
		}
	}
}

func TestServeEndsWithItsContext(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- Serve(ctx, listener, Options{}) }()
	c := client{t: t, url: "http://" + listener.Addr().String()}
	if status, _ := c.send(c.request("GET", "/", "")); status != http.StatusOK {
		t.Errorf("status %d", status)
	}
	stop()
	must(t, <-ended)
}
