package upgrade

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/folder"
	"github.com/hulldown/hulldown/interpreter/internal/layer"
	"github.com/hulldown/hulldown/interpreter/internal/program"
	"github.com/hulldown/hulldown/interpreter/internal/symbols"
)

const (
	// ownPrefix makes a new name for something of the user's.
	ownPrefix = "own_"
	// asidePrefix is what the second release put before a built-in name that a user's file had declared too.
	asidePrefix = "built_in_"
)

// giveUpName mends a declaration of the user's whose name the built-in rules have taken.
func (a *attempt) giveUpName(g *folder.Game, d grammar.Diagnostic) bool {
	switch d.Code {
	case "ambiguous-name":
		return a.giveUpWord(g, d.Span.Text())
	case "duplicate-name", "clash":
	default:
		return false
	}
	places := []grammar.Span{d.Span}
	if len(d.Notes) > 0 {
		places = append(places, d.Notes[0].Span)
	}
	if a.isShipped(g, d.Span) {
		slices.Reverse(places)
	}
	own := places[0]
	if a.isShipped(g, own) || len(places) > 1 && !a.isShipped(g, places[1]) {
		return false
	}
	statement, edit, _ := partsAt(g, own)
	name := statement.Block.Name.Span
	if edit != nil {
		name = edit.Line.Name.Span
	}
	if d.Code == "clash" {
		rival, rivalEdit, _ := partsAt(g, places[1])
		if !isSameDeclaration(statement, edit, rival, rivalEdit) {
			return false
		}
		own = name
	}
	if edit != nil && own == name && len(places) > 1 && d.Code != "clash" && standsInstead(g, statement, edit) {
		return a.putInstead(edit, places[1].Text())
	}
	for _, mention := range g.Mentions(a.isOwn) {
		if mention.Declares && mention.Span == own && (len(places) > 1 || a.isShippedParam(g, mention)) {
			return a.rename(mention, &places[len(places)-1])
		}
	}
	return false
}

// isSameDeclaration reports whether two statements declare one block, or two edits add one line.
func isSameDeclaration(one *grammar.Statement, oneEdit *grammar.Edit, other *grammar.Statement, otherEdit *grammar.Edit) bool {
	if oneEdit == nil || otherEdit == nil {
		return one.Verb == grammar.Add && other.Verb == grammar.Add
	}
	return oneEdit.Verb == grammar.Add && otherEdit.Verb == grammar.Add && oneEdit.Line.Name.Text == otherEdit.Line.Name.Text
}

// isShippedParam reports whether a variable has the name of a parameter that its block has from the shipped rules.
func (a *attempt) isShippedParam(g *folder.Game, variable symbols.Mention) bool {
	return slices.ContainsFunc(g.Index().Block(variable.Block).Params, func(p grammar.Param) bool {
		return p.Name.Text == variable.Name() && a.isShipped(g, p.Name.Span)
	})
}

// giveUpWord renames the user's value of an enum, where a built-in enum has one of the same name.
func (a *attempt) giveUpWord(g *folder.Game, word string) bool {
	isShared := slices.ContainsFunc(g.Index().Blocks(grammar.Enum), func(enum *symbols.Block) bool {
		return enum.Line(word) != nil && a.isShipped(g, enum.Line(word).Span)
	})
	for _, mention := range g.Mentions(a.isOwn) {
		if isShared && mention.Declares && mention.Name() == word && g.Index().Block(mention.Block).Kind == grammar.Enum {
			return a.rename(mention, nil)
		}
	}
	return false
}

// standsInstead reports whether a line that the user added must take the place of the built-in one, and not stand
// beside it. A team has each rating and each weapon once, and only an attribute called `points` gives a price.
func standsInstead(g *folder.Game, statement *grammar.Statement, edit *grammar.Edit) bool {
	line := edit.Line
	switch g.Index().Block(statement.Block.Key()).Kind {
	case grammar.Profile, grammar.SharedWeapon, grammar.Platoon:
		return true
	case grammar.Attributes:
		return line.Name.Text == "points" && line.Operands[0].Text == "int" && !line.State && !line.Local && !line.Required
	default:
		return false
	}
}

func (a *attempt) putInstead(edit *grammar.Edit, builtIn string) bool {
	const step = "has its own `%s` in place of the built-in one"
	if edit.Line.Form == grammar.Attribute || edit.Line.Form == grammar.Plain && edit.Anchor == nil && edit.Line.Name.Text == builtIn {
		a.change([]grammar.Patch{changingVerb(edit, grammar.Replace)}, step, builtIn)
	} else { // the line keeps its own place, since the order of weapons matters
		a.change([]grammar.Patch{edit.Span.Before("remove " + builtIn + ", ")}, step, builtIn)
	}
	return true
}

// rename gives a declaration of the user's a name that none of the files has. Rival is the built-in one, if it is known.
func (a *attempt) rename(declaration symbols.Mention, rival *grammar.Span) bool {
	patches, name := a.renaming(declaration, rival)
	a.change(patches, "renames `%s` to `%s`, since the built-in rules have that name", declaration.Name(), name)
	return len(patches) > 0
}

func (a *attempt) renaming(declaration symbols.Mention, rival *grammar.Span) ([]grammar.Patch, string) {
	mentions, err := a.MentionsOf(declaration.Symbol, declaration.Span.Source.Name, a.isOwn)
	if err != nil {
		return nil, "" // the file that cannot be read is reported in its turn
	}
	// Where two names differed in letter case and both were in force, a scenario got the one that it spelt exactly.
	if rival != nil && rival.Text() != declaration.Name() && wasReleasedFirst(declaration.Symbol, rival.Text()) {
		mentions = slices.DeleteFunc(mentions, func(m symbols.Mention) bool { return m.Span.Text() == rival.Text() })
	}
	name := ownPrefix + declaration.Name()
	for a.hasWord(name) {
		name = ownPrefix + name
	}
	return folder.Renaming(name, mentions...), name
}

func wasReleasedFirst(like symbols.Symbol, name string) bool {
	if like.Line == "" {
		return firstRelease().Declares(symbols.Symbol{Block: name})
	}
	return firstRelease().Declares(symbols.Symbol{Block: like.Block, Line: name})
}

// hasWord reports whether a rule file of the group had a word before the upgrade.
func (a *attempt) hasWord(word string) bool {
	pattern := regexp.MustCompile(`(^|[^\pL\pN_])` + regexp.QuoteMeta(strings.ToLower(word)) + `($|[^\pL\pN_])`)
	return slices.ContainsFunc(a.Paths, func(path string) bool {
		return layer.IsFileName(path) && pattern.MatchString(strings.ToLower(a.File(path).SavedText()))
	})
}

// dropPrefix mends the use of a built-in name by the other name that the second release gave it.
func (a *attempt) dropPrefix(g *folder.Game, d grammar.Diagnostic) bool {
	if a.isShipped(g, d.Span) || !strings.Contains(d.Span.Text(), asidePrefix) {
		return false
	}
	for _, mention := range g.Mentions(a.isOwn) {
		if d.Code == "unknown-name" && d.Span.Contains(mention.Span) && a.dropPrefixOf(g, mention) {
			return true
		}
	}
	return false
}

func (a *attempt) dropPrefixInScenarios(g *folder.Game) bool {
	for _, document := range g.Scenarios {
		for _, mention := range document.Mentions(g.Index()) {
			if g.Program != nil && a.dropPrefixOf(g, mention) {
				return true
			}
		}
	}
	return false
}

func (a *attempt) dropPrefixOf(g *folder.Game, mention symbols.Mention) bool {
	name, isAside := strings.CutPrefix(program.Fold(mention.Name()), asidePrefix)
	if !isAside || name == "" || g.Index().Declares(mention.Symbol) {
		return false
	}
	// A removal that the second release let pass has to be undone before the name can be used.
	for _, change := range g.Flat.Changes {
		isItsRemoval := change.Verb == grammar.Remove && change.Block == name && change.Line == ""
		if isItsRemoval && !a.isShipped(g, change.Span) {
			return a.undoRemoval(g, change)
		}
	}
	a.change(folder.Renaming(name, mention), "renames `%s` to `%s`", mention.Name(), name)
	return true
}
