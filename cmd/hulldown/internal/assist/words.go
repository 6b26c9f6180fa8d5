package assist

import (
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

var (
	ownerTypes = strings.Fields("team weapon platoon entry facts")
	thingTypes = strings.Fields("team weapon platoon entry side hit")
	plainTypes = strings.Fields("bool int score distance angle dice size")
	givenTypes = slices.Concat(plainTypes, []string{"teams"})
	localTypes = slices.Concat(plainTypes, strings.Fields("side platoon entry"))

	statementKeywords = keywordsWhere(hasRole(grammar.StatementRole, grammar.KindRole))
	editKeywords      = keywordsWhere(hasRole(grammar.EditRole))
	anchorKeywords    = keywordsWhere(hasRole(grammar.AnchorRole))
	clauseKeywords    = keywordsWhere(hasRole(grammar.ClauseRole))
	// A line cannot end with one of the unfinished keywords.
	unfinishedKeywords = keywordsWhere(func(k grammar.Keyword) bool {
		return k.Takes != grammar.NoFollower && belongsInLines(k)
	})

	belongsInLines = hasRole(
		grammar.FormRole, grammar.ActionRole, grammar.ClauseRole, grammar.OperatorRole, grammar.LiteralRole,
	)
)

func hasRole(roles ...grammar.Role) func(grammar.Keyword) bool {
	return func(k grammar.Keyword) bool { return slices.Contains(roles, k.Role) }
}

func keywordsWhere(wanted func(grammar.Keyword) bool) (symbols []symbol) {
	for _, k := range grammar.Keywords() {
		if wanted(k) {
			keyword := symbol{name: k.Text, kind: Keyword, text: k.Text, doc: k.Doc}
			symbols = append(symbols, keyword)
		}
	}
	return symbols
}

// lineKeywords lists what a line of some kind of block may use. Its actions count only where one could stand.
func lineKeywords(kind grammar.Kind, acting bool) []symbol {
	return keywordsWhere(func(k grammar.Keyword) bool {
		fits := len(k.In) == 0 || slices.Contains(k.In, kind)
		return belongsInLines(k) && fits && (acting || k.Role != grammar.ActionRole)
	})
}

func (t token) isAmong(keywords []symbol) bool { return named(t.Text, keywords).name != "" }
