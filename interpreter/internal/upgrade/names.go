package upgrade

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/check/folder"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
	"github.com/hulldown/hulldown/interpreter/internal/rules/symbols"
)

const (
	// ownPrefix makes a new name for something of the user's.
	ownPrefix = "own_"
	// asidePrefix is what the second release put before a built-in name that a user's file had declared too.
	asidePrefix = "built_in_"
)

// giveUpNames mends the declarations of the user's whose names the built-in rules have taken.
// There may be hundreds, so it mends all that it can see at once.
func (a *attempt) giveUpNames(g *folder.Game) bool {
	for _, d := range g.Errors {
		switch d.Code {
		case "ambiguous-name":
			a.giveUpWord(g, d.Span.Text())
		case "duplicate-name":
			a.giveUpName(g, d)
		}
	}
	for _, clash := range g.Flat.Clashes {
		if own, shipped, ok := sidesOf(g, clash); ok {
			a.giveUpContested(g, own.Span, shipped.Span)
		}
	}
	return len(a.pending) > 0
}

// takePlaces mends the lines of the user's that must stand instead of built-in ones of the same names. It follows
// the renames, since a rating that a card has gained is no rival to one for the user's own attribute.
func (a *attempt) takePlaces(g *folder.Game) bool {
	for _, d := range g.Errors {
		if own, rival, ok := rivalsIn(g, d); ok {
			if edit := standingInstead(g, own); edit != nil {
				a.putInstead(edit, rival.Text())
			}
		}
	}
	return len(a.pending) > 0
}

// giveUpName mends a name that is declared twice.
func (a *attempt) giveUpName(g *folder.Game, d grammar.Diagnostic) {
	if len(d.Notes) == 0 {
		declaration, found := declarationAt(g, d.Span)
		if found && isShippedParam(g, declaration) {
			a.rename(g, declaration, nil)
		}
		return
	}
	own, rival, ok := rivalsIn(g, d)
	if !ok || standingInstead(g, own) != nil {
		return
	}
	if declaration, found := declarationAt(g, own); found {
		a.rename(g, declaration, &rival)
	}
}

// rivalsIn gives the two places of a name that is declared twice, if just one is the user's.
// The error may stand at either.
func rivalsIn(g *folder.Game, d grammar.Diagnostic) (own, shipped grammar.Span, ok bool) {
	if d.Code != "duplicate-name" || len(d.Notes) == 0 {
		return own, shipped, false
	}
	if isShipped(g, d.Span) {
		return d.Notes[0].Span, d.Span, !isShipped(g, d.Notes[0].Span)
	}
	return d.Span, d.Notes[0].Span, isShipped(g, d.Notes[0].Span)
}

// standingInstead gives the edit that declares a name, if [standsInstead] holds for it.
func standingInstead(g *folder.Game, name grammar.Span) *grammar.Edit {
	statement, edit, _ := g.Flat.PartsAt(name)
	if edit == nil || name != edit.Line.Name.Span || !standsInstead(g, statement, edit) {
		return nil
	}
	return edit
}

// giveUpContested mends a clash in which the user and a later edition declare one block, or add one line.
func (a *attempt) giveUpContested(g *folder.Game, own, shipped grammar.Span) {
	name := declaredAt(g, own)
	if name.Text == "" || name.Text != declaredAt(g, shipped).Text {
		return
	}
	if declaration, found := declarationAt(g, name.Span); found {
		a.rename(g, declaration, nil)
	}
}

// declaredAt gives the name that a statement or an edit declares, if it does.
func declaredAt(g *folder.Game, at grammar.Span) grammar.Name {
	statement, edit, _ := g.Flat.PartsAt(at)
	switch {
	case edit != nil && edit.Verb == grammar.Add:
		return edit.Line.Name
	case statement.Verb == grammar.Add:
		return statement.Block.Name
	}
	return grammar.Name{}
}

func declarationAt(g *folder.Game, name grammar.Span) (symbols.Mention, bool) {
	for _, mention := range g.Mentions(isOwn) {
		if mention.Declares && mention.Span == name {
			return mention, true
		}
	}
	return symbols.Mention{}, false
}

// isShippedParam reports whether a variable has the name of a parameter that its block has from the shipped rules.
func isShippedParam(g *folder.Game, variable symbols.Mention) bool {
	return slices.ContainsFunc(g.Index().Block(variable.Block).Params, func(p grammar.Param) bool {
		return p.Name.Text == variable.Name() && isShipped(g, p.Name.Span)
	})
}

// giveUpWord renames the user's value of an enum, where a built-in enum has one of the same name.
func (a *attempt) giveUpWord(g *folder.Game, word string) {
	hasWord := func(enum *symbols.Block) bool { return enum.Line(word) != nil }
	if !slices.ContainsFunc(a.shipped(g).Blocks(grammar.Enum), hasWord) {
		return
	}
	for _, mention := range g.Mentions(isOwn) {
		if mention.Declares && mention.Line == word && g.Index().Block(mention.Block).Kind == grammar.Enum {
			a.rename(g, mention, nil)
		}
	}
}

// standsInstead reports whether a line that the user added must take the place of the built-in one, and not stand
// beside it. A team has each rating and each weapon once, and only an attribute called `points` gives a price.
func standsInstead(g *folder.Game, statement *grammar.Statement, edit *grammar.Edit) bool {
	line := edit.Line
	switch g.Index().Block(statement.Block.Key()).Kind {
	case grammar.Profile, grammar.SharedWeapon, grammar.Platoon:
		return true
	case grammar.Attributes:
		isPlain := !line.State && !line.Local && !line.Required
		return isPlain && line.Name.Text == "points" && line.WrittenType().Text == "int"
	default:
		return false
	}
}

func (a *attempt) putInstead(edit *grammar.Edit, builtIn string) {
	// The line keeps its own place if that can matter, as the order of weapons does.
	patch := edit.Span.Before("remove " + builtIn + ", ")
	isPlaceless := edit.Anchor == nil && (edit.Line.Form == grammar.Plain || edit.Line.Form == grammar.Attribute)
	if isPlaceless && edit.Line.Name.Text == builtIn {
		patch = changingVerb(edit, grammar.Replace)
	}
	a.change([]grammar.Patch{patch}, "has its own `%s` in place of the built-in one", builtIn)
}

// rename gives a declaration of the user's a name that none of the files has. Rival is the built-in one, if known.
func (a *attempt) rename(g *folder.Game, declaration symbols.Mention, rival *grammar.Span) bool {
	patches, name := a.renaming(g, declaration, rival)
	a.change(patches, "renames `%s` to `%s`, since the built-in rules have that name", declaration.Name(), name)
	return len(patches) > 0
}

func (a *attempt) renaming(g *folder.Game, declaration symbols.Mention, rival *grammar.Span) ([]grammar.Patch, string) {
	mentions, err := a.MentionsOf(declaration.Symbol, declaration.Span.Source.Name, isOwn)
	if err != nil {
		a.obstacle = err
		return nil, ""
	}
	for _, other := range a.Games() {
		if slices.Contains(other.Keys, a.Key(declaration.Span.Source.Name)) {
			mentions = append(mentions, hiddenUses(other, declaration)...)
		}
	}
	// Where two names differed in letter case and both were in force, a scenario got the one that it spelt exactly.
	if rival != nil && rival.Text() != declaration.Name() && wasAlwaysTaken(g, renamed(declaration, rival.Text())) {
		mentions = slices.DeleteFunc(mentions, func(m symbols.Mention) bool { return m.Span.Text() == rival.Text() })
	}
	name := ownPrefix + declaration.Name()
	for a.hasWord(name) {
		name = ownPrefix + name
	}
	return folder.Renaming(name, mentions...), name
}

// renamed gives the symbol that a mention would have with another name.
func renamed(mention symbols.Mention, name string) symbols.Symbol {
	symbol := mention.Symbol
	switch {
	case symbol.Variable != "":
		symbol.Variable = name
	case symbol.Line != "":
		symbol.Line = name
	default:
		symbol.Block = name
	}
	return symbol
}

var anyWord = regexp.MustCompile(`[\pL\pN_]+`)

func wordsIn(text string) []string { return anyWord.FindAllString(strings.ToLower(text), -1) }

// hasWord reports whether a rule file of the group had a word before the upgrade.
func (a *attempt) hasWord(word string) bool {
	if a.words == nil {
		a.words = map[string]bool{}
		for _, path := range a.Paths {
			if layer.IsFileName(path) {
				for _, found := range wordsIn(a.File(path).SavedText()) {
					a.words[found] = true
				}
			}
		}
	}
	return a.words[strings.ToLower(word)]
}

// dropPrefix mends the use of a built-in name by the other name that the second release gave it.
func (a *attempt) dropPrefix(g *folder.Game, d grammar.Diagnostic) bool {
	if d.Code != "unknown-name" || isShipped(g, d.Span) || !strings.Contains(d.Span.Text(), asidePrefix) {
		return false
	}
	for _, mention := range g.Mentions(isOwn) {
		if d.Span.Contains(mention.Span) && a.dropPrefixOf(g, mention) {
			return true
		}
	}
	return false
}

func (a *attempt) dropPrefixInScenarios(g *folder.Game) bool {
	if g.Program == nil {
		return false
	}
	for _, document := range g.Scenarios {
		for _, mention := range document.Mentions(g.Index()) {
			a.dropPrefixOf(g, mention)
		}
	}
	return len(a.pending) > 0
}

func (a *attempt) dropPrefixOf(g *folder.Game, mention symbols.Mention) bool {
	name, isAside := strings.CutPrefix(program.Fold(mention.Name()), asidePrefix)
	if !isAside || name == "" || g.Index().Declares(mention.Symbol) {
		return false
	}
	// A removal or a replacement that the second release let pass has to be undone before the name can be used.
	original := renamed(mention, name)
	if a.restore(g, original) {
		return true
	}
	// The user's own may still have the name, if these built-in rules have nothing that made it give way.
	isItsDeclaration := func(m symbols.Mention) bool { return m.Declares && m.Symbol == original }
	if slices.ContainsFunc(g.Mentions(isOwn), isItsDeclaration) {
		return false
	}
	// An entry that is called after its profile must not come to be taken for the user's own.
	if mention.Label != nil && (g.Index().Quotes(name) || slices.Contains(wordsIn(mention.Span.Source.Text), name)) {
		mention.Along = mention.Label
	}
	a.change(folder.Renaming(name, mention), "renames `%s` to `%s`", mention.Name(), name)
	return true
}
