package lsp

import (
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

var (
	kindWords      = strings.Fields("let enum attributes profile value table order placement sequence")
	statementWords = append(strings.Fields("use amend replace remove inch report require"), kindWords...)
	editWords      = strings.Fields("add replace remove move")
	anchorWords    = strings.Fields("before after")
	attributeWords = strings.Fields("state required")
	joiningWords   = strings.Fields("and or not in when for if then else by with on repeat roll plus minus")

	ownerTypes     = strings.Fields("team weapon platoon facts")
	thingTypes     = strings.Fields("team weapon platoon hit")
	attributeTypes = strings.Fields("bool int score distance angle dice size")

	expressionWords = strings.Fields("when for in and or not true false")
	actionWords     = []string{"set", "score hit by", "allocate by", "place", "nothing", "with", "then", "else", "repeat", "times"}

	// formWords are the keywords that are particular to the lines of each kind of block.
	formWords = map[grammar.Kind][]string{
		grammar.Profile:   {"weapon"},
		grammar.Value:     {"plus", "minus", "at least", "at most", "count", "any", "all", "first", "sum", "lowest", "highest", "otherwise"},
		grammar.Table:     {"roll", "on", "reroll", "passes", "failures", "if", "otherwise"},
		grammar.Order:     {"only", "prefer", "lowest", "highest", "spread evenly"},
		grammar.Placement: {"within", "no closer to", "clear of", "take off"},
		grammar.Report:    {"count", "sum"},
	}
)
