package render

import (
	_ "embed"
	"html/template"
	"io"
	"regexp"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/terminal"
)

// A Booklet is a document to print or to read through, as a [Page] is one to glance at.
type Booklet struct {
	Title    string
	Intro    []string
	Chapters []Chapter
}

// A Chapter is some articles that are set alike.
type Chapter struct {
	Title    string
	Layout   Layout
	Notes    []string
	Articles []Article
}

// A Layout says how a chapter is set on paper.
type Layout string

// The layouts.
const (
	Prose Layout = "prose" // across the page
	Sheet Layout = "sheet" // in small type, in columns, on pages of its own
	Cards Layout = "cards" // in boxes, to be cut out
)

// An Article has a title, and is kept on one page if it can be.
type Article struct {
	Heading    string // of a run of articles that starts with this one
	Title      string
	Aside      string // a few words beside the title
	Paragraphs []string
	Tables     []Table
}

// WriteBooklet writes a booklet as Markdown, or else as HTML that has no script and loads nothing.
func (o Output) WriteBooklet(b Booklet) error {
	if o.Format == Markdown {
		_, err := io.WriteString(o, b.markdown())
		return err
	}
	return template.Must(template.New("").Funcs(template.FuncMap{
		"hasHeadings": Table.hasHeadings,
		"plain":       terminal.Printable,
		"lines":       terminal.PrintableLines,
	}).Parse(bookletTemplate)).Execute(o, b)
}

//go:embed booklet.html
var bookletTemplate string

func (b Booklet) markdown() string {
	paragraphs := append([]string{"# " + escape(b.Title)}, result.Map(b.Intro, markdownText)...)
	for _, chapter := range b.Chapters {
		paragraphs = append(paragraphs, "## "+escape(chapter.Title))
		paragraphs = append(paragraphs, result.Map(chapter.Notes, markdownText)...)
		level := "### "
		for _, article := range chapter.Articles {
			if article.Heading != "" {
				paragraphs = append(paragraphs, "### "+escape(article.Heading))
				level = "#### "
			}
			paragraphs = append(paragraphs, article.markdown(level)...)
		}
	}
	return strings.Join(paragraphs, "\n\n") + "\n"
}

func (a Article) markdown(level string) (paragraphs []string) {
	if a.Title != "" {
		paragraphs = append(paragraphs, level+escape(a.Title))
	}
	if a.Aside != "" {
		paragraphs = append(paragraphs, "_"+escape(a.Aside)+"_")
	}
	paragraphs = append(paragraphs, result.Map(a.Paragraphs, markdownText)...)
	for _, table := range a.Tables {
		if table.Title != "" {
			paragraphs = append(paragraphs, "**"+escape(table.Title)+"**")
		}
		if table.hasRows() {
			paragraphs = append(paragraphs, table.markdown())
		}
		paragraphs = append(paragraphs, result.Map(table.Notes, markdownText)...)
	}
	return paragraphs
}

var blockMark = regexp.MustCompile(`^(\d*)([-.)+=](?:[-=\s]|$))`)

// markdownText escapes a paragraph, and keeps its rows apart. None may seem to open a list or underline a heading.
func markdownText(paragraph string) string {
	rows := result.Map(strings.Split(paragraph, "\n"), func(row string) string {
		return blockMark.ReplaceAllString(escape(row), `$1\$2`)
	})
	return strings.Join(rows, "\\\n")
}
