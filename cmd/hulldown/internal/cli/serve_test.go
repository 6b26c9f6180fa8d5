package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestServe(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "a.yaml"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	e := &env{ctx: ctx, stdout: stream{Writer: stdout}, stderr: stream{Writer: io.Discard}}
	ended := make(chan error, 1)
	go func() {
		defer stdout.Close()
		ended <- (&serveCommand{Folder: folder, Listen: "127.0.0.1:0"}).Run(e)
	}()
	address, _ := bufio.NewReader(printed).ReadString('\n')
	response, err := http.Get(strings.TrimSpace(address) + "api/files/a.yaml")
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Errorf("opening a file gives %s", response.Status)
	}

	for want, command := range map[string]serveCommand{
		"cannot listen on":       {Listen: response.Request.URL.Host},
		"is not an address":      {Listen: "8000"},
		"cannot open the folder": {Folder: filepath.Join(folder, "a.yaml"), Listen: "127.0.0.1:0"},
	} {
		if err := command.Run(e); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want %q", command, err, want)
		}
	}
	if hint := listenHint("127.0.0.1:7576"); !strings.Contains(hint, "`--listen 127.0.0.1:7577`") {
		t.Errorf("a busy port gives the hint %q", hint)
	}
	interrupt()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
