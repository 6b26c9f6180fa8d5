// Package amend writes an edit into a rule file for its author, as the workbench's buttons and an editor's
// quick fixes do.
//
// An edit adds, replaces, removes or moves one line of a block. It goes into the file's last `amend` of that
// block, or into a new one at the end, and nothing else in the file changes. A line that is simply added to
// a block of the file's own goes into that block.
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

// Write makes an edit, unless the file has one like it. Either way it gives the part of that edit which the
// author is most likely to change. The span's source is the file as it then stands.
func Write(source *grammar.Source, e Edit) grammar.Span {
	file, _ := grammar.Parse(source)
	if e.Verb == grammar.Add && e.Line == "" {
		e.Line = e.freeName(file)
	}
	if at, ok := e.findIn(file); ok {
		return likelyChange(source, at)
	}
	patch := e.Patch(file)
	patched := grammar.NewSource(source.Name, source.Patched([]grammar.Patch{patch}))
	// The edit is the last thing in the patch, but for a brace.
	at := strings.LastIndex(patch.Text, e.withoutVerb())
	row := strings.LastIndex(patch.Text[:at], "\n") + 1
	return likelyChange(patched, patch.Span.Start+row)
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

func (e Edit) freeName(file *grammar.File) string {
	e.Line = newLine
	for number := 2; ; number++ {
		_, isWritten := e.findIn(file)
		if !isWritten && !slices.Contains(e.Taken, e.Line) {
			return e.Line
		}
		e.Line = fmt.Sprintf("%s_%d", newLine, number)
	}
}

// rivals gives, for each verb, those of the edits that the author should change and not add to.
var rivals = map[grammar.Verb][]grammar.Verb{
	grammar.Add:     {grammar.Add},
	grammar.Replace: {grammar.Add, grammar.Remove, grammar.Replace},
	grammar.Remove:  {grammar.Add, grammar.Remove, grammar.Replace, grammar.Move},
	grammar.Move:    {grammar.Add, grammar.Remove, grammar.Move},
}

// findIn gives the offset at which a file already writes or edits the line or the constant.
func (e Edit) findIn(file *grammar.File) (offset int, found bool) {
	if e.Line == "" {
		return findConstant(file.Source, e.Block)
	}
	for _, statement := range e.statementsIn(file) {
		tokens := grammar.Scan(statement.Span)
		for i := 1; i < len(tokens); i++ {
			if !tokens[i].BeginsRow && tokens[i-1].Text != "{" && tokens[i-1].Text != "," {
				continue
			}
			name := i
			if statement.Verb == grammar.Amend {
				if !slices.Contains(rivals[e.Verb], grammar.Verb(tokens[i].Text)) {
					continue
				}
				name++
			}
			if name < len(tokens) && tokens[name].Text == e.Line {
				return tokens[i].Start, true
			}
		}
	}
	return 0, false
}

func findConstant(source *grammar.Source, name string) (offset int, found bool) {
	tokens := grammar.Scan(grammar.Span{Source: source, End: len(source.Text)})
	for i, token := range tokens {
		endsHead := i+1 == len(tokens) || tokens[i+1].Text == "=" || tokens[i+1].BeginsRow
		if token.Text != name || !endsHead {
			continue
		}
		first := i
		for first > 0 && slices.Contains([]string{"let", "replace", "remove"}, tokens[first-1].Text) {
			first--
		}
		if tokens[first].BeginsRow && (first < i || name == string(grammar.Inch)) {
			return tokens[first].Start, true
		}
	}
	return 0, false
}

// likelyChange picks a part of the row that goes on from an offset: a condition or a name that is yet to be
// written, the line that a move is beside, the first number of the body, the whole body, or else the row's end.
func likelyChange(source *grammar.Source, offset int) grammar.Span {
	row, _, _ := strings.Cut(source.Text[offset:], "\n")
	tokens := grammar.Scan(grammar.Span{Source: source, Start: offset, End: offset + len(row)})
	tokens = slices.DeleteFunc(tokens, func(t grammar.Token) bool { return t.Class == grammar.Comment })
	if len(tokens) > 0 && tokens[len(tokens)-1].Text == "}" {
		tokens = tokens[:len(tokens)-1] // typing over it would leave the block open
	}
	if len(tokens) == 0 {
		return grammar.Span{Source: source, Start: offset, End: offset}
	}
	spanOf := func(i int) grammar.Span {
		return grammar.Span{Source: source, Start: tokens[i].Start, End: tokens[i].Start + len(tokens[i].Text)}
	}
	if i := slices.IndexFunc(tokens, func(t grammar.Token) bool { return t.Text == Condition }); i >= 0 {
		return spanOf(i)
	}
	verb := grammar.Verb(tokens[0].Text)
	if verb == grammar.Add && len(tokens) > 1 && strings.HasPrefix(tokens[1].Text, newLine) {
		return spanOf(1)
	}
	if verb == grammar.Move && len(tokens) > 3 {
		return spanOf(3)
	}
	end := spanOf(len(tokens) - 1).End
	body := 1 + slices.IndexFunc(tokens, func(t grammar.Token) bool { return t.Text == ":" || t.Text == "=" })
	if body == 0 || body == len(tokens) {
		return grammar.Span{Source: source, Start: end, End: end}
	}
	isNumber := func(t grammar.Token) bool { return unicode.IsDigit(rune(t.Text[0])) }
	if i := slices.IndexFunc(tokens[body:], isNumber); i >= 0 {
		return spanOf(body + i)
	}
	return grammar.Span{Source: source, Start: tokens[body].Start, End: end}
}
