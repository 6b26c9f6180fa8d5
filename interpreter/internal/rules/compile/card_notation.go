package compile

import (
	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func (c *compiler) compileNotation(source *layer.Block) {
	owner, ok := c.ownerNamed(source.Syntax.Name)
	if !ok {
		return
	}
	for _, line := range source.Lines {
		if !c.allow(line.Syntax, grammar.Notation) {
			continue
		}
		list := line.Syntax.Value
		if list.Shape != grammar.ListExpr || len(list.Items) == 0 {
			c.report(wrongForm(line.Syntax, grammar.Notation))
			continue
		}
		notation := &program.Notation{Name: line.Syntax.Name.Text, Doc: line.Doc}
		for _, written := range list.Items {
			if written.Shape != grammar.NameExpr {
				c.report(wrongForm(line.Syntax, grammar.Notation))
			} else if attribute := c.givable(owner, grammar.Name{Text: written.Text, Span: written.Span}); attribute != nil {
				notation.Parts = append(notation.Parts, attribute)
			}
		}
		c.program.Notations[owner] = append(c.program.Notations[owner], notation)
	}
}
