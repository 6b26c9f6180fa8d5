package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"
)

func TestPrintedSchemaTellsScenariosFromMisspeltOnes(t *testing.T) {
	var printed bytes.Buffer
	e := newEnv(t.Context())
	e.stdout.Writer = &printed
	if err := (&schemaCommand{Rulesets: []string{"fow-v3"}}).Run(e); err != nil {
		t.Fatal(err)
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(printed.Bytes(), &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	paths, _ := filepath.Glob("../../../../testdata/bench/*.yaml")
	if err != nil || len(paths) == 0 {
		t.Fatal(err, paths)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for key, sound := range map[string]bool{"type:": true, "tipe:": false} {
			var scenario map[string]any
			if err := yaml.Unmarshal([]byte(strings.Replace(string(text), "type:", key, 1)), &scenario); err != nil {
				t.Fatal(err)
			}
			if err := resolved.Validate(scenario); (err == nil) != sound {
				t.Errorf("%s with %s: %v", path, key, err)
			}
		}
	}
}
