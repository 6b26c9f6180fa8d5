package upgrade

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

// gainParams mends the user's edits of the built-in blocks that have gained a last parameter.
// A call from any other block is left to fail, since a variable there may have the name and mean something else.
func (a *attempt) gainParams(g *folder.Game) bool {
	then := a.released(g)
	gained := func(key string) (grammar.Param, bool) {
		old := then.Block(key)
		params := a.shipped(g).Block(key).Params
		if old.Key == "" || len(params) != len(old.Params)+1 {
			return grammar.Param{}, false
		}
		return params[len(old.Params)], true
	}
	for _, statement := range ownStatements(g) {
		key := statement.Block.Key()
		param, ok := gained(key)
		if !ok || statement.Verb != grammar.Replace && statement.Verb != grammar.Amend {
			continue
		}
		patches := narrowing(statement, a.shipped(g).Block(key), param)
		grammar.Walk(statement, func(node grammar.Node) bool {
			call, ok := node.(*grammar.Expr)
			if !ok || call.Shape != grammar.CallExpr {
				return true
			}
			wanted, ok := gained(call.Text)
			if ok && wanted.Name.Text == param.Name.Text && len(call.Args) == len(then.Block(call.Text).Params) {
				patches = append(patches, addingLast(call.Word, param.Name.Text))
			}
			return true
		})
		if statement.Verb == grammar.Replace && lacksParam(statement.Block, then.Block(key)) {
			if slices.Contains(wordsIn(grammar.Canonical(statement.Span)), param.Name.Text) {
				// It has a use of its own for the name, and so cannot pass the parameter on.
				param.Name.Text = ownPrefix + param.Name.Text
				patches = nil
			}
			patches = append(patches, addingLast(statement.Block.Name.Span, param.String()))
		}
		if len(patches) > 0 && a.isOld() {
			a.change(patches, "uses the parameter `%s`, which `%s` has gained", param.Name.Text, key)
		}
	}
	return len(a.pending) > 0
}

// lacksParam reports whether a replacement has the heading that its block used to have.
func lacksParam(own *grammar.Block, old *symbols.Block) bool {
	return own.Kind == old.Kind && slices.EqualFunc(own.Params, old.Params, isSameType)
}

func isSameType(a, b grammar.Param) bool { return a.Type.Text == b.Type.Text }

// narrowing has the user's counts and steps go through one platoon, where the built-in ones now do,
// and not through all the attackers.
func narrowing(statement *grammar.Statement, shipped *symbols.Block, param grammar.Param) []grammar.Patch {
	teams := param.Name.Text + ".teams"
	isNarrowed := func(line *grammar.Line) bool { return strings.Contains(line.Body.Text(), " in "+teams) }
	if !slices.ContainsFunc(shipped.Lines, isNarrowed) {
		return nil
	}
	lines := slices.Clone(statement.Block.Lines)
	for _, edit := range statement.Edits {
		lines = append(lines, edit.Line)
	}
	var patches []grammar.Patch
	for _, line := range lines {
		canNarrow := line.Form == grammar.Count || shipped.Kind == grammar.Sequence
		if canNarrow && len(line.Loops) > 0 && line.Loops[0].List.Span.Text() == "attackers" {
			patches = append(patches, grammar.Patch{Span: line.Loops[0].List.Span, Text: teams})
		}
	}
	return patches
}

// addingLast gives the patch that adds an item to the brackets after a name, or writes those too.
func addingLast(name grammar.Span, item string) grammar.Patch {
	last := name
	depth := 0
	for _, token := range grammar.Scan(grammar.Span{Source: name.Source, Start: name.End, End: len(name.Source.Text)}) {
		switch {
		case token.Text == "(":
			depth++
		case depth == 0:
			return name.After("(" + item + ")")
		case token.Text == ")":
			depth--
		}
		if depth == 0 {
			break
		}
		if !strings.HasPrefix(token.Text, "//") && strings.Trim(token.Text, ", \n") != "" {
			last = grammar.Span{Source: name.Source, Start: token.Start, End: token.Start + len(token.Text)}
		}
	}
	if last.Text() == "(" {
		return last.After(item)
	}
	return last.After(", " + item)
}
