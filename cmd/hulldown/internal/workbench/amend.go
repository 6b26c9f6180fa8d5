package workbench

import (
	"context"
	"unicode/utf16"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/amend"
	"github.com/hulldown/hulldown/grammar"
)

// An amendQuestion asks for an edit to be written into the text of the house rule.
type amendQuestion struct {
	House string     `json:"house"`
	Edit  amend.Edit `json:"edit"`
}

// An amended house rule comes with the part to select, in the UTF-16 units by which a browser counts.
type amended struct {
	Text  string `json:"text"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

func amendHouse(_ context.Context, q amendQuestion) (amended, error) {
	source, err := grammar.Decode("", []byte(q.House)) // as in the page's editor, a line then ends in one character
	if err != nil {
		return amended{}, err
	}
	selected := amend.Write(source, q.Edit)
	text := selected.Source.Text
	unitsBefore := func(offset int) int { return len(utf16.Encode([]rune(text[:offset]))) }
	return amended{Text: text, Start: unitsBefore(selected.Start), End: unitsBefore(selected.End)}, nil
}
