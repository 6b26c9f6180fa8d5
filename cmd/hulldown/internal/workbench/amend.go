package workbench

import (
	"context"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/amend"
	"github.com/hulldown/hulldown/grammar"
)

// An amendQuestion asks for an edit to be written into the text of the house rule.
type amendQuestion struct {
	editing
	Edit amend.Edit `json:"edit"`
}

// An amended house rule comes with the part to select.
type amended struct {
	Text string `json:"text"`
	extent
}

func (s *server) amend(_ context.Context, q amendQuestion) (amended, error) {
	source, err := grammar.Decode("", []byte(q.House.Text)) // as in the page's editor, a line then ends in one character
	if err != nil {
		return amended{}, err
	}
	around := s.surroundingsOf(q.editing)
	selected := amend.Write(source, q.Edit, func(text string) []*grammar.Block {
		return around.OutlineOf(q.Opening + text)
	})
	text := selected.Source.Text
	return amended{text, extent{unitsIn(text[:selected.Start]), unitsIn(text[:selected.End])}}, nil
}
