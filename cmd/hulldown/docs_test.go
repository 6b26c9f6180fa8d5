package main

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestDocs follows README.md and each page in docs/ from top to bottom, in a new empty folder.
//
//   - A block that opens as ```yaml file=NAME is written to that file, and append=NAME adds it after a blank line.
//   - In a ```console block, a line that starts with "$ " is run, and the lines below must be all that it prints.
//     A line "..." stands for any number of lines. The command must succeed, unless it ends as in "# exits with 1".
//   - The commands are hulldown (or go run ./cmd/hulldown), cd and cat. Quotes, "< FILE" and a final "> FILE" work.
//   - A page with the comment <!-- in a clone --> starts with a copy of docs/, rulesets/ and testdata/.
//   - Every other block, such as ```sh, is left alone.
//
// With -update, output that differs is written into the page, unless it is shown with "...".
func TestDocs(t *testing.T) {
	root := repositoryRoot(t)
	for _, path := range pagesOfTheManual(root) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			r := &reader{T: t, folder: t.TempDir()}
			page := string(r.read(path))
			if strings.Contains(page, "<!-- in a clone -->") {
				for _, name := range []string{"docs", "rulesets", "testdata"} {
					r.must(os.CopyFS(filepath.Join(r.folder, name), os.DirFS(filepath.Join(root, name))))
				}
			}
			if updated := fencedBlock.ReplaceAllStringFunc(page, r.follow); updated != page {
				r.must(os.WriteFile(path, []byte(updated), 0o644))
			}
		})
	}
}

func pagesOfTheManual(root string) (pages []string) {
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/guides/*.md", "docs/reference/*.md"} {
		matches, _ := filepath.Glob(filepath.Join(root, pattern)) // fails only on a bad pattern
		pages = append(pages, matches...)
	}
	return pages
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading := regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor := regexp.MustCompile(`[^a-z0-9 -]`)
	r := &reader{T: t}
	for _, page := range pagesOfTheManual(repositoryRoot(t)) {
		for _, match := range link.FindAllStringSubmatch(string(r.read(page)), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
			isNamed := func(found []string) bool {
				return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-") == match[2]
			}
			_, err := os.Stat(target)
			leads := err == nil
			if leads && match[2] != "" {
				leads = slices.ContainsFunc(heading.FindAllStringSubmatch(string(r.read(target)), -1), isNamed)
			}
			if !leads {
				t.Errorf("%s has a link to nowhere: %s", filepath.Base(page), match[0])
			}
		}
	}
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```([^\n]*)\n(.*?)^```$")
	fileOption  = regexp.MustCompile(`\b(file|append)=(\S+)`)
	commandLine = regexp.MustCompile(`^(.*?)(?:\s+>\s*(\S+))?(?:\s+# (?:exits with (\d+)|.*))?$`)
	shellWord   = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'])+`)
	quoted      = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// A reader does what a page says.
type reader struct {
	*testing.T
	folder string
}

// follow acts on one fenced block, and returns it as it should stand.
func (r *reader) follow(block string) string {
	parts := fencedBlock.FindStringSubmatch(block)
	info := parts[1]
	body := parts[2]
	if option := fileOption.FindStringSubmatch(info); option != nil {
		path := filepath.Join(r.folder, option[2])
		if option[1] == "append" {
			body = string(r.read(path)) + "\n" + body
		}
		r.write(path, []byte(body))
	}
	if info != "console" {
		return block
	}
	steps := strings.Split("\n"+strings.TrimSuffix(body, "\n"), "\n$ ")
	if steps[0] != "" {
		r.Fatalf("a console block must start with a command:\n%s", body)
	}
	for i, step := range steps[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		switch got := r.run(command); {
		case matches(shown, got):
		case *update && !slices.Contains(strings.Split(shown, "\n"), "..."):
			steps[i+1] = strings.TrimRight(command+"\n"+got, "\n")
		default:
			r.Errorf("$ %s\nthe page shows:\n%s\nbut it prints:\n%s", command, shown, got)
		}
	}
	return "```console" + strings.Join(steps, "\n$ ") + "\n```"
}

func matches(shown, got string) bool {
	pattern := "^"
	for line := range strings.SplitSeq(strings.TrimRight(shown, "\n"), "\n") {
		if strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line) + `\n`
		}
	}
	return regexp.MustCompile(pattern + "$").MatchString(strings.TrimRight(got, "\n") + "\n")
}

// run runs a command, checks its exit status, and returns what it shows on the screen.
func (r *reader) run(line string) string {
	parts := commandLine.FindStringSubmatch(strings.Replace(line, "go run ./cmd/hulldown", "hulldown", 1))
	words := shellWord.FindAllString(parts[1], -1)
	for i, word := range words {
		words[i] = quoted.ReplaceAllString(word, "$1$2")
	}
	switch {
	case len(words) == 2 && words[0] == "cd":
		r.folder = filepath.Join(r.folder, words[1])
		return ""
	case len(words) == 2 && words[0] == "cat":
		return string(r.read(filepath.Join(r.folder, words[1])))
	case len(words) == 0 || words[0] != "hulldown":
		r.Fatalf("cannot run %q: put it in a block of type sh", line)
	}
	var input []byte
	if i := slices.Index(words, "<"); i >= 0 {
		input = r.read(filepath.Join(r.folder, words[i+1]))
		words = slices.Delete(words, i, i+2)
	}
	var screen, redirected bytes.Buffer
	command := exec.CommandContext(r.Context(), words[0], words[1:]...)
	command.Stdin = bytes.NewReader(input)
	command.Dir = r.folder
	command.Stdout = &screen
	command.Stderr = &screen
	if parts[2] != "" {
		command.Stdout = &redirected
		defer func() { r.write(filepath.Join(r.folder, parts[2]), redirected.Bytes()) }()
	}
	if err := command.Run(); !errors.As(err, new(*exec.ExitError)) {
		r.must(err)
	}
	got := strconv.Itoa(command.ProcessState.ExitCode())
	want := cmp.Or(parts[3], "0")
	if got != want {
		r.Fatalf("$ %s\nexits with %s, not %s:\n%s", line, got, want, &screen)
	}
	return filepath.ToSlash(screen.String())
}

func (r *reader) read(path string) []byte {
	data, err := os.ReadFile(path)
	r.must(err)
	return data
}

func (r *reader) write(path string, data []byte) {
	r.must(os.MkdirAll(filepath.Dir(path), 0o755))
	r.must(os.WriteFile(path, data, 0o644))
}

func (r *reader) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}
