package grammar

// This file is the grammar. A word is a Kind or a Keyword only if what follows makes it one (see symbolAt):
// `first team in teams` picks a team, while `first` on its own is a name.
// Participle pays for each alternative that it tries, so the most common come first.

// entrySyntax lists what an entry can be. Each is parsed on its own, chosen by where the entry stands.
type entrySyntax struct {
	Statement *statementSyntax `parser:"  @@"`
	Edit      *editSyntax      `parser:"| @@"`
	Line      *lineSyntax      `parser:"| @@"`
}

type statementSyntax struct {
	Add     *headSyntax   `parser:"  'add'? (?= Kind | 'inch' | 'report' | 'require' | 'loss') @@"`
	Use     *quotedSyntax `parser:"| 'use' @@"`
	Amend   *targetSyntax `parser:"| 'amend' @@"`
	Remove  *targetSyntax `parser:"| 'remove' @@"`
	Replace *headSyntax   `parser:"| 'replace' @@"`
}

type targetSyntax struct {
	Kind string     `parser:"( (?= Kind) @( 'value' | 'sequence' | 'table' | 'let' | 'profile' | 'weapon' | 'platoon' | 'notation' | 'enum' | 'attributes' | 'order' | 'placement' | 'report' | 'require' ) )?"`
	Name nameSyntax `parser:"@@"`
}

type headSyntax struct {
	targetSyntax
	Constant *exprSyntax    `parser:"( '=' @@"`
	Base     *nameSyntax    `parser:"| 'like' @@"`
	Brackets bool           `parser:"| @'('"`
	Params   []*paramSyntax `parser:"  ( @@ ( (?! ',' ')') ',' @@ )* ','? )? ')' )?"`
}

type paramSyntax struct {
	Name    nameSyntax  `parser:"@@"`
	Type    *nameSyntax `parser:"( ':' @@ )?"`
	Default *exprSyntax `parser:"( '=' @@ )?"`
}

type editSyntax struct {
	Add     *additionSyntax `parser:"  'add' @@"`
	Replace *lineSyntax     `parser:"| 'replace' @@"`
	Remove  *nameSyntax     `parser:"| 'remove' @@"`
	Move    *nameSyntax     `parser:"| 'move' @@"`
	To      *anchorSyntax   `parser:"  @@"`
}

type additionSyntax struct {
	Name   nameSyntax    `parser:"@@"`
	Anchor *anchorSyntax `parser:"@@?"`
	Body   *bodySyntax   `parser:"( ':' @@ )?"`
}

type anchorSyntax struct {
	After bool       `parser:"( 'before' | @'after' )"`
	Name  nameSyntax `parser:"@@"`
}

type lineSyntax struct {
	Name nameSyntax  `parser:"@@"`
	Body *bodySyntax `parser:"( ':' @@ )?"`
}

type bodySyntax struct {
	Teams     *teamsSyntax    `parser:"( @@"`
	Value     *valueSyntax    `parser:"| @@"`
	Form      *formSyntax     `parser:"| (?! Reserved) @@ )?"`
	Loops     []*loopSyntax   `parser:"( 'for' @@ )*"`
	When      *exprSyntax     `parser:"( 'when' @@"`
	Otherwise bool            `parser:"| @'otherwise' )?"`
	Effects   []*actionSyntax `parser:"( '->' @@ ( ',' @@ )* )?"`
}

type teamsSyntax struct {
	Count   countSyntax `parser:"@@"`
	Profile nameSyntax  `parser:"@@"`
	Carrier *nameSyntax `parser:"( 'in' @@ )?"`
}

type formSyntax struct {
	Attribute *attributeSyntax `parser:"  (?= Word '=' | (?= Keyword) ('state' | 'temporary' | 'local' | 'required' | 'printed')) @@"`
	Keyword   *keywordSyntax   `parser:"| (?= Keyword) @@"`
	Steps     []*actionSyntax  `parser:"| @@ ( ',' @@ )*"`
}

type keywordSyntax struct {
	Roll    *rollSyntax   `parser:"  'roll' @@"`
	Words   []string      `parser:"| @( 'plus' | 'minus' | 'sum' | 'lowest' | 'highest' | 'only' | 'prefer' | 'within' | 'at' ('least' | 'most') | 'no' 'closer' 'to' | 'clear' 'of' | 'take' 'off' )"`
	Operand *exprSyntax   `parser:"  @@"`
	Pick    string        `parser:"| @( 'count' | 'any' | 'all' | 'first' )"`
	Among   *loopSyntax   `parser:"  @@"`
	Spread  bool          `parser:"| @'spread' 'evenly'"`
	By      []*exprSyntax `parser:"  ( 'by' @@ ( ',' @@ )* )?"`
}

type attributeSyntax struct {
	State     bool        `parser:"( @'state':Keyword"`
	Temporary bool        `parser:"| @'temporary':Keyword"`
	Local     bool        `parser:"| @'local':Keyword"`
	Printed   bool        `parser:"| @'printed':Keyword"`
	Required  bool        `parser:"| @'required':Keyword )*"`
	Type      nameSyntax  `parser:"@@"`
	Default   *exprSyntax `parser:"( '=' @@ )?"`
	During    *nameSyntax `parser:"( 'during' @@ )?"`
}

type loopSyntax struct {
	Name nameSyntax `parser:"@@ 'in'"`
	List exprSyntax `parser:"@@"`
}

type actionSyntax struct {
	Tokens  matched
	Command *commandSyntax `parser:"( (?= Keyword) @@"`
	Call    *exprSyntax    `parser:"| @@ )"`
	// In `repeat until times`, the word is a name that the file has declared.
	Until *exprSyntax `parser:"( (?= 'repeat' 'until') (?! 'repeat' @@ 'times') 'repeat' 'until' @@"`
	Times *exprSyntax `parser:"| 'repeat' @@ 'times' )?"`
}

type commandSyntax struct {
	Set      *setSyntax   `parser:"  'set' @@"`
	Scorer   *exprSyntax  `parser:"| 'score' 'hit' 'by' @@"`
	With     *exprSyntax  `parser:"  ( 'with' @@ )?"`
	Allocate *nameSyntax  `parser:"| 'allocate' 'by' @@"`
	Place    *placeSyntax `parser:"| 'place' @@"`
}

type setSyntax struct {
	Target   exprSyntax `parser:"@@"`
	Operator string     `parser:"@('=' | '+=' | '-=')"`
	Value    exprSyntax `parser:"@@"`
}

type placeSyntax struct {
	Team      exprSyntax    `parser:"@@ 'by'"`
	Placement nameSyntax    `parser:"@@"`
	Then      *actionSyntax `parser:"( 'then' @@ )?"`
	Else      *actionSyntax `parser:"( 'else' @@ )?"`
}
