// Release builds the archives of a release, the VS Code extension, the static site, and their checksums. It needs
// nothing but Go.
//
//	go run ./cmd/hulldown/internal/release v1.0.0 --source https://example.org/hulldown.git
package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/starter"
)

const (
	module  = "github.com/hulldown/hulldown"
	program = "hulldown"
)

type release struct {
	Version   string         `arg:"" help:"What hulldown --version will print, such as v1.0.0."`
	Source    starter.Source `placeholder:"ADDRESS" help:"Where the workflow from hulldown init will clone this release from. The version must be a tag there."`
	Out       string         `default:".dist" type:"path" help:"The folder to write to."`
	Platforms []string       `default:"${platforms}" enum:"${platforms}" help:"The platforms to build for."`
	SiteOnly  bool           `help:"Build only the static site."`
}

const platforms = "darwin/amd64,darwin/arm64,linux/amd64,linux/arm64,windows/amd64,windows/arm64"

func main() {
	var r release
	call := kong.Parse(&r, kong.Name("release"), kong.Vars{"platforms": platforms})
	call.FatalIfErrorf(r.run())
	if r.Source.Address == "" && !r.SiteOnly {
		fmt.Fprintln(os.Stderr,
			"With no --source, users of this release must tell `hulldown init` where their workflow can clone it from.")
	}
}

var versionPattern = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[\w.-]+)?$`)

func (r release) run() error {
	if !versionPattern.MatchString(r.Version) {
		return fmt.Errorf("%q is not a version such as v1.0.0 or v1.1.0-rc.1", r.Version)
	}
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		return fmt.Errorf("cannot find the source of %s: %w", program, err)
	}
	products, err := r.products(strings.TrimSpace(string(root)))
	if err != nil {
		return err
	}
	var checksums []byte
	for _, product := range products {
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(product.data), product.name)
	}
	if err := os.MkdirAll(r.Out, 0o777); err != nil {
		return err
	}
	for _, product := range append(products, member{name: "checksums.txt", data: checksums}) {
		path := filepath.Join(r.Out, product.name)
		if err := os.WriteFile(path, product.data, 0o666); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}

// products makes all that users download.
func (r release) products(root string) ([]member, error) {
	site, err := r.site(root)
	if err != nil || r.SiteOnly {
		return []member{site}, err
	}
	extension, err := vsix(os.DirFS(root), r.Version)
	if err != nil {
		return nil, err
	}
	pages, err := gather(os.DirFS(root), manual...)
	if err != nil {
		return nil, err
	}
	products := []member{site, extension}
	for _, platform := range r.Platforms {
		goos, goarch, _ := strings.Cut(platform, "/")
		archive, err := r.pack(target{root, goos, goarch}, append(slices.Clip(pages), extension))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", platform, err)
		}
		products = append(products, archive)
	}
	return products, nil
}

// pack makes one platform's archive. It unpacks to one folder, which holds the program, its notices and some other
// files.
func (r release) pack(t target, others []member) (member, error) {
	const source, variables = "./cmd/" + program, module + "/cmd/hulldown/internal/cli."
	binary := program
	extension := ".tar.gz"
	encode := tarball
	if t.goos == "windows" {
		binary = program + ".exe"
		extension = ".zip"
		encode = zipFile
	}
	built, err := t.build(source, "-X "+variables+"release="+r.Version+" -X "+variables+"source="+r.Source.String())
	if err != nil {
		return member{}, err
	}
	notices, err := t.notices(source)
	if err != nil {
		return member{}, err
	}
	folder := strings.Join([]string{program, r.Version, t.goos, t.goarch}, "-")
	archive, err := encode(folder, append([]member{{binary, 0o755, built}, notices}, others...))
	return member{name: folder + extension, data: archive}, err
}
