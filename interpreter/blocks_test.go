package interpreter

import (
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

func TestChangingBlocksLeavesTheRulesAlone(t *testing.T) {
	name := BuiltIn()[0].Name
	rules, err := Load(name)
	if err != nil {
		t.Fatal(err)
	}
	const spoilt = "spoilt"
	spoil := func(blocks []*grammar.Block) (already int) {
		for _, block := range blocks {
			for i := range block.Params {
				if block.Params[i].Name.Text == spoilt {
					already++
				}
				block.Params[i].Name.Text = spoilt
			}
			grammar.Walk(block, func(node grammar.Node) bool {
				if e, ok := node.(*grammar.Expr); ok {
					if e.Text == spoilt {
						already++
					}
					e.Text = spoilt
				}
				return true
			})
		}
		return already
	}
	first := rules.Blocks()
	spoil(first)
	if spoil(first) == 0 {
		t.Fatal("nothing was changed")
	}
	if shared := spoil(rules.Blocks()) + spoil(Loader{}.Outline(name)); shared > 0 {
		t.Errorf("%d changes reached later callers", shared)
	}
}
