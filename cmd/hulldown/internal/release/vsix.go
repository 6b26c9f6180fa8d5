package main

import (
	"encoding/json"
	"fmt"
	"html"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

const (
	extensionFolder = "docs/editors/vscode"
	extensionName   = "hulldown.vsix"

	contentTypes = `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>
`
	vsixManifest = `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="%s" Version="%s" Publisher="%s"/>
    <DisplayName>%s</DisplayName>
    <Description xml:space="preserve">%s</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="%s"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>
`
)

var packageVersion = regexp.MustCompile(`"version": "[^"]*"`)

// vsix packs the VS Code extension. It takes the release's version, so that VS Code sees each release as an upgrade.
func vsix(root fs.FS, version string) (member, error) {
	version = strings.TrimPrefix(version, "v")
	files, err := gather(root, extensionFolder)
	if err != nil {
		return member{}, err
	}
	var about struct {
		Name, Publisher, DisplayName, Description string
		Engines                                   struct{ VSCode string }
	}
	for i := range files {
		file := &files[i]
		file.name = "extension" + strings.TrimPrefix(file.name, extensionFolder)
		if file.name == "extension/package.json" {
			file.data = packageVersion.ReplaceAllLiteral(file.data, fmt.Appendf(nil, `"version": %q`, version))
			if err := json.Unmarshal(file.data, &about); err != nil {
				return member{}, fmt.Errorf("%s: %w", file.name, err)
			}
		}
	}
	manifest := fmt.Appendf(nil, vsixManifest, about.Name, version, about.Publisher,
		html.EscapeString(about.DisplayName), html.EscapeString(about.Description), html.EscapeString(about.Engines.VSCode))
	packed, err := zipFile("",
		slices.Concat([]member{{"extension.vsixmanifest", 0o644, manifest},
			{"[Content_Types].xml", 0o644, []byte(contentTypes)}}, files))
	return member{extensionName, 0o644, packed}, err
}
