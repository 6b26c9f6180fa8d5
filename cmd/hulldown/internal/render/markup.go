package render

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strconv"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
)

// markdownOf lays pages out as GitHub-flavoured Markdown.
func markdownOf(pages []Page) string {
	var paragraphs []string
	for _, page := range pages {
		paragraphs = append(paragraphs, "## "+escape(page.Title))
		for _, alert := range page.Alerts {
			paragraphs = append(paragraphs, "**"+escape(alert)+"**")
		}
		for _, note := range page.Notes {
			paragraphs = append(paragraphs, escape(note))
		}
		for _, table := range page.Tables {
			title := strings.TrimSuffix(table.Title+": "+table.Summary, ": ")
			paragraphs = append(paragraphs, "### "+escape(title))
			if table.Caption != "" {
				paragraphs = append(paragraphs, "_"+escape(table.Caption)+"_")
			}
			if len(table.Rows) > 0 {
				paragraphs = append(paragraphs, table.markdown())
			}
			paragraphs = append(paragraphs, result.Map(table.Notes, escape)...)
		}
	}
	return strings.Join(paragraphs, "\n\n") + "\n"
}

func (t Table) markdown() string {
	headings := "|"
	rules := "|"
	for _, column := range t.Columns {
		headings += " " + escape(column.Heading) + " |"
		if column.Kind == Figure {
			rules += "--:|"
		} else {
			rules += "---|"
		}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s", headings, rules)
	for _, row := range t.Rows {
		out.WriteString("\n|")
		for i, cell := range row {
			text := escape(t.textOf(i, cell))
			if cell.Detail != "" {
				text += "<br>_" + escape(cell.Detail) + "_"
			}
			fmt.Fprintf(&out, " %s |", text)
		}
	}
	return out.String()
}

// escape keeps text from being read as emphasis, a link, a tag, a formula or the edge of a cell.
func escape(text string) string {
	var out strings.Builder
	for _, r := range strings.TrimSpace(terminal.Printable(text)) {
		if strings.ContainsRune("\\`*_[]<>|&~#$@", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return strings.NewReplacer("://", `\://`, "www.", `www\.`).Replace(out.String())
}

//go:embed page.html
var pageTemplate string

// writeHTML writes pages as one document, which has no script and loads nothing.
func writeHTML(w io.Writer, pages []Page) error {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"hasHeadings": Table.hasHeadings,
		"plain":       terminal.Printable,
		"share":       func(cell Cell) string { return strconv.FormatFloat(cell.Share, 'f', 3, 64) },
	}).Parse(pageTemplate)).Execute(w, pages)
}
