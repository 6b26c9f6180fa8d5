// Package amend writes an edit into a rule file for its author, as the workbench's buttons and an editor's
// quick fixes do.
//
// An edit adds, replaces, removes or moves one line of a block. It goes into the file's last `amend` of that
// block, or into a new one at the end. A line that is simply added to a block of the file's own goes into
// that block. Nothing else in the file changes, but for the earlier edits that a removal or a move outdates.
//
// The file may be half typed. The parser still finds its statements, but drops a line that it cannot read, so
// lines and constants are sought among the tokens. An edit that its author has begun is then not written again.
package amend

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
)

// Condition stands, in the body of an edit, for a condition that the author has yet to write.
const Condition = "CONDITION"

// newLine starts the name of a line that the author has yet to name.
const newLine = "new_line"

// An Edit is a change to one line of a block, or to a constant.
type Edit struct {
	Verb  grammar.Verb `json:"verb"`
	Block string       `json:"block"` // its key
	// Line is empty for a constant, and for an added line whose name is to be made up.
	Line   string `json:"line,omitempty"`
	Anchor string `json:"anchor,omitempty"` // such as "before standard"
	Body   string `json:"body,omitempty"`

	Taken    []string `json:"taken,omitempty"`    // the names that a made-up one must avoid
	NewBlock bool     `json:"newBlock,omitempty"` // the rules have no such block to amend
}

// Declaring gives the edit that declares an attribute, as a flag.
func Declaring(attribute grammar.Undeclared) Edit {
	block := grammar.Block{Kind: grammar.Attributes, Name: grammar.Name{Text: attribute.Owner}}
	body := TypeFor("")
	if attribute.Owner == "entry" { // which has nothing but locals
		body = "local " + body
	}
	return Edit{Verb: grammar.Add, Block: block.Key(), Line: attribute.Name, Body: body}
}

var likelyTypes = []struct {
	value *regexp.Regexp
	body  string
}{
	{regexp.MustCompile(`^-?\d+$`), "int = 0"},
	{regexp.MustCompile(`^\d+\+$`), "score = 4+"},
	{regexp.MustCompile(`^[\d.]+ ?(in|cm|")$`), "distance = 0in"},
	{regexp.MustCompile(`(?i)^\d*d\d+`), "dice = 0"},
}

// TypeFor gives the body of a declaration that would take a value as a scenario has typed it.
func TypeFor(value string) string {
	for _, likely := range likelyTypes {
		if likely.value.MatchString(value) {
			return likely.body
		}
	}
	return "bool = false"
}

// An Outliner gives the rules that the file would have with some text.
type Outliner func(text string) []*grammar.Block

// Write makes an edit, unless the file has one like it. Either way it gives the part of that edit which the
// author is most likely to change. The span's source is the file as it then stands.
func Write(source *grammar.Source, e Edit, outline Outliner) grammar.Span {
	if e.Verb == grammar.Add && e.Line == "" {
		e.Line = e.freeName(source)
	}
	written := e.madeIn(source, outline)
	if made, ok := e.findIn(written); ok {
		return made.likelyChange(e.Verb)
	}
	// The edit took earlier ones back, and left nothing of its own.
	same := 0
	for same < min(len(source.Text), len(written.Text)) && source.Text[same] == written.Text[same] {
		same++
	}
	row := written.Offset(written.Position(same).Line, 1)
	return grammar.Span{Source: written, Start: row, End: row}
}

func (e Edit) madeIn(source *grammar.Source, outline Outliner) *grammar.Source {
	earlier, found := e.findIn(source)
	isRemoved := found && earlier.verb == grammar.Remove
	switch {
	case isRemoved && e.Verb == grammar.Remove:
		return source
	case isRemoved && e.Verb != grammar.Add:
		return e.madeIn(earlier.deleted(), outline)
	case e.Verb == grammar.Remove:
		return e.removedFrom(source, outline)
	case e.Verb == grammar.Move:
		return e.movedIn(source, outline)
	case found && !isRemoved:
		return source
	}
	return e.appendedTo(source)
}

func (e Edit) appendedTo(source *grammar.Source) *grammar.Source {
	file, _ := grammar.Parse(source)
	return patched(source, e.Patch(file))
}

func patched(source *grammar.Source, patches ...grammar.Patch) *grammar.Source {
	return grammar.NewSource(source.Name, source.Patched(patches))
}

// Patch gives the change to a file that makes the edit.
func (e Edit) Patch(file *grammar.File) grammar.Patch {
	edit := string(e.Verb) + " " + e.withoutVerb()
	if e.Line == "" {
		return appending(file.Source, edit)
	}
	statements := e.statementsIn(file)
	for _, statement := range slices.Backward(statements) {
		if !isClosed(statement) {
			continue
		}
		end := spaceBefore(file.Source, statement.Span.End-len("}"))
		if statement.Verb == grammar.Amend {
			return grammar.Patch{Span: end, Text: "\n  " + edit + "\n"}
		}
		if e.Verb == grammar.Add && e.Anchor == "" {
			return grammar.Patch{Span: end, Text: "\n  " + e.withoutVerb() + "\n"}
		}
	}
	if e.NewBlock && len(statements) == 0 {
		return appending(file.Source, e.Block+" { "+e.withoutVerb()+" }")
	}
	return appending(file.Source, "amend "+e.Block+" {\n  "+edit+"\n}")
}

func (e Edit) withoutVerb() string {
	text := e.Line
	separator := ": "
	if e.Line == "" {
		text = e.Block
		separator = " = "
	}
	if e.Anchor != "" {
		text += " " + e.Anchor
	}
	if e.Body != "" {
		text += separator + e.Body
	}
	return text
}

func appending(source *grammar.Source, statement string) grammar.Patch {
	end := spaceBefore(source, len(source.Text))
	if end.Start > 0 {
		statement = "\n\n" + statement
	}
	return grammar.Patch{Span: end, Text: statement + "\n"}
}

func spaceBefore(source *grammar.Source, offset int) grammar.Span {
	start := len(strings.TrimRightFunc(source.Text[:offset], unicode.IsSpace))
	return grammar.Span{Source: source, Start: start, End: offset}
}

func isClosed(statement *grammar.Statement) bool {
	depth := 0
	last := ""
	for _, token := range grammar.Scan(statement.Span) {
		last = token.Text
		switch last {
		case "{":
			depth++
		case "}":
			depth--
		}
	}
	return depth == 0 && last == "}"
}

func (e Edit) statementsIn(file *grammar.File) []*grammar.Statement {
	isOther := func(statement *grammar.Statement) bool { return statement.Block.Key() != e.Block }
	return slices.DeleteFunc(slices.Clone(file.Statements), isOther)
}

func (e Edit) freeName(source *grammar.Source) string {
	taken := slices.Clone(e.Taken)
	for _, written := range e.entriesIn(source) {
		taken = append(taken, written.name)
	}
	name := newLine
	for number := 2; slices.Contains(taken, name); number++ {
		name = fmt.Sprintf("%s_%d", newLine, number)
	}
	return name
}
