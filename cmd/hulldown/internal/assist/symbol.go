package assist

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// A symbol is a name, and what is known of it.
type symbol struct {
	name   string
	kind   Kind
	typ    string         // of an attribute, as it is written
	detail string         // a few words to show beside it
	text   string         // as a rule file has it
	doc    string         // its comment
	at     grammar.Span   // where it is declared
	block  *grammar.Block // if it names one
}

func typeNames(words []string) []symbol {
	symbols := make([]symbol, len(words))
	for i, word := range words {
		symbols[i] = symbol{name: word, kind: Keyword}
	}
	return symbols
}

func blockSymbol(block *grammar.Block) symbol {
	s := symbol{name: block.Name.Text, detail: heading(block), doc: block.Doc, at: block.Name.Span, block: block}
	switch block.Kind {
	case grammar.Let, grammar.Inch:
		s.kind = Constant
	case grammar.Enum:
		s.kind = Enum
	case grammar.Attributes, grammar.Notation, grammar.Profile, grammar.SharedWeapon, grammar.Platoon, grammar.Army:
		s.kind = Card
	default:
		s.kind = Callable
	}
	s.text = s.detail
	if len(block.Lines) > 0 {
		rows := []string{s.detail + " {"}
		for _, line := range block.Lines {
			rows = append(rows, "  "+lineText(line))
		}
		s.text = strings.Join(append(rows, "}"), "\n")
	}
	return s
}

func heading(block *grammar.Block) string {
	if block.Constant != nil {
		return block.Heading() + " = " + block.Constant.Span.Text()
	}
	return block.Heading()
}

// lineText leaves out the `before` or `after` that an added line was written with.
func lineText(line *grammar.Line) string {
	if body := line.Body.Text(); body != "" {
		return line.Name.Text + ": " + body
	}
	return line.Name.Text
}

func lineSymbol(block *grammar.Block, line *grammar.Line) symbol {
	s := symbol{
		name:   line.Name.Text,
		kind:   Line,
		detail: strings.Join(strings.Fields(line.Body.Text()), " "),
		text:   lineText(line),
		doc:    line.Doc,
		at:     line.Name.Span,
	}
	switch {
	case block.Kind == grammar.Enum:
		s.kind = EnumValue
		s.detail = heading(block)
		s.text = blockSymbol(block).text
	case block.Kind == grammar.Attributes && line.WrittenType() != nil:
		s.kind = Attribute
		s.typ = line.WrittenType().Span.Text()
	}
	return s
}

func linesOf(blocks ...*grammar.Block) []symbol {
	var symbols []symbol
	for _, block := range blocks {
		for _, line := range block.Lines {
			symbols = append(symbols, lineSymbol(block, line))
		}
	}
	return symbols
}

func symbolsOf(blocks []*grammar.Block) []symbol {
	symbols := make([]symbol, len(blocks))
	for i, block := range blocks {
		symbols[i] = blockSymbol(block)
	}
	return symbols
}

func variable(name grammar.Name, typ string) symbol {
	text := strings.TrimSuffix(name.Text+": "+typ, ": ")
	return symbol{name: name.Text, kind: Variable, detail: typ, text: text, at: name.Span}
}

// named finds the first symbol with a name. It is the zero symbol if there is none.
func named(name string, symbols []symbol) symbol {
	for _, s := range symbols {
		if s.name == name {
			return s
		}
	}
	return symbol{}
}
