package sheet

import (
	_ "embed"
	"html/template"
	"io"
	"strconv"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
)

//go:embed page.html
var pageTemplate string

// WriteHTML writes pages as one document, which has no script and loads nothing.
func WriteHTML(w io.Writer, pages []Page) error {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"hasHeadings": Table.hasHeadings,
		"plain":       terminal.Printable,
		"share":       func(cell Cell) string { return strconv.FormatFloat(cell.Share, 'f', 3, 64) },
	}).Parse(pageTemplate)).Execute(w, pages)
}
