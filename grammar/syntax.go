package grammar

// This file is the grammar. A lookahead in front of a keyword is what makes it contextual:
// `first team in teams` picks a team, while `first` on its own is a name.

// entrySyntax lists what an entry can be. Each is parsed on its own, chosen by where the entry stands.
type entrySyntax struct {
	Statement *statementSyntax `parser:"  @@"`
	Edit      *editSyntax      `parser:"| @@"`
	Line      *lineSyntax      `parser:"| @@"`
}

type statementSyntax struct {
	Use     *quotedSyntax `parser:"  'use' @@"`
	Amend   *targetSyntax `parser:"| 'amend' @@"`
	Remove  *targetSyntax `parser:"| 'remove' @@"`
	Replace *headSyntax   `parser:"| 'replace' @@"`
	Add     *headSyntax   `parser:"| 'add'? (?= 'let' | 'enum' | 'attributes' | 'profile' | 'value' | 'table' | 'order' | 'placement' | 'sequence' | 'inch' | 'report' | 'require') @@"`
}

type targetSyntax struct {
	Kind string     `parser:"( (?= Word (Word | Reserved)) @('let' | 'enum' | 'attributes' | 'profile' | 'value' | 'table' | 'order' | 'placement' | 'sequence') )?"`
	Name nameSyntax `parser:"@@"`
}

type headSyntax struct {
	Target   targetSyntax   `parser:"@@"`
	Constant *exprSyntax    `parser:"( '=' @@"`
	Brackets bool           `parser:"| @'('"`
	Params   []*paramSyntax `parser:"  ( @@ ( (?! ',' ')') ',' @@ )* ','? )? ')' )?"`
}

type paramSyntax struct {
	Name nameSyntax  `parser:"@@"`
	Type *nameSyntax `parser:"( ':' @@ )?"`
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
	Form      *formSyntax     `parser:"@@?"`
	Loops     []*loopSyntax   `parser:"( 'for' @@ )*"`
	When      *exprSyntax     `parser:"( 'when' @@"`
	Otherwise bool            `parser:"| @'otherwise' )?"`
	Effects   []*actionSyntax `parser:"( '->' @@ ( ',' @@ )* )?"`
}

type formSyntax struct {
	Keyword   *keywordSyntax   `parser:"  (?= Word (Word | Figure | Text | '(' | '[' | '-' | '+' | '!')) @@"`
	Attribute *attributeSyntax `parser:"| (?= Word '=') @@ | (?= ('state' | 'required') Word) @@"`
	Steps     []*actionSyntax  `parser:"| @@ ( ',' @@ )*"`
}

type keywordSyntax struct {
	Roll    *rollSyntax   `parser:"  'roll' @@"`
	Words   []string      `parser:"| ( @('plus' | 'minus' | 'sum' | 'lowest' | 'highest' | 'only' | 'prefer' | 'within') | (?= Word Word) @('at' ('least' | 'most') | 'no' 'closer' 'to' | 'clear' 'of' | 'take' 'off') )"`
	Operand *exprSyntax   `parser:"  @@"`
	Pick    string        `parser:"| (?= Word Word) @('count' | 'any' | 'all' | 'first')"`
	Among   *loopSyntax   `parser:"  @@"`
	Spread  bool          `parser:"| (?= Word Word) @'spread' 'evenly'"`
	By      []*exprSyntax `parser:"  ( 'by' @@ ( ',' @@ )* )?"`
}

type attributeSyntax struct {
	State    bool        `parser:"( (?= Word Word) ( @'state'"`
	Required bool        `parser:"                 | @'required' ) )*"`
	Type     nameSyntax  `parser:"@@"`
	Default  *exprSyntax `parser:"( '=' @@ )?"`
}

type rollSyntax struct {
	Operand exprSyntax      `parser:"@@"`
	Dice    *exprSyntax     `parser:"( 'on' @@ )?"`
	Rerolls []*rerollSyntax `parser:"@@*"`
}

type rerollSyntax struct {
	Tokens   matched
	Passes   bool          `parser:"'reroll' ( @'passes'"`
	Failures bool          `parser:"         | @'failures'"`
	Faces    []*faceSyntax `parser:"         | @@ ( ',' @@ )* )"`
	If       *exprSyntax   `parser:"( 'if' @@ )?"`
}

type loopSyntax struct {
	Name nameSyntax `parser:"@@ 'in'"`
	List exprSyntax `parser:"@@"`
}

type actionSyntax struct {
	Tokens  matched
	Command *commandSyntax `parser:"( (?= Word Word) @@"`
	Call    *exprSyntax    `parser:"| @@ )"`
	Times   *exprSyntax    `parser:"( 'repeat' @@ 'times' )?"`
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
