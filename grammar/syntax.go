package grammar

import "github.com/alecthomas/participle/v2/lexer"

// This file is the grammar, which grammar.ebnf lays out for reading. The terminals are in terminal.go.
//
// A word is a Kind, an Opener, a Qualifier or a Command only if what follows makes it one (see symbolAt):
// `first team in teams` picks a team, while `first` on its own is a name.
// Participle pays for each alternative that it tries, so the commonest come first.

// The first four productions say how sentences nest. End is the mark that the outline puts after each.
// [Parse] does not start from them: it follows the outline, and starts afresh from openingSyntax, editSyntax or
// lineSyntax for each sentence, so that an error costs only that one. Tests hold whatever it accepts to fileSyntax.

type fileSyntax struct {
	Statements []*statementSyntax `parser:"( @@ End )*"`
}

type statementSyntax struct {
	Amend   *openingSyntax `parser:"  (?= 'amend') @@"`
	Edits   *editsSyntax   `parser:"  @@"`
	Opening *openingSyntax `parser:"| @@"`
	Lines   *linesSyntax   `parser:"  @@?"`
}

type editsSyntax struct {
	Edits []*editSyntax  `parser:"'{' ( @@"`
	Cards []*linesSyntax `parser:"      @@? End )* '}'"`
}

type linesSyntax struct {
	Lines []*lineSyntax  `parser:"'{' ( @@"`
	Cards []*linesSyntax `parser:"      @@? End )* '}'"`
}

type openingSyntax struct {
	Add     *headSyntax   `parser:"  'add'? (?= Kind | 'inch' | 'report' | 'require' | 'goals' | 'cautions' | 'loss') @@"`
	Use     *quotedSyntax `parser:"| 'use' @@"`
	Amend   *targetSyntax `parser:"| 'amend' @@"`
	Remove  *targetSyntax `parser:"| 'remove' @@"`
	Replace *headSyntax   `parser:"| 'replace' @@"`
}

type targetSyntax struct {
	Kind string     `parser:"@Kind?"`
	Name nameSyntax `parser:"@@"`
}

type headSyntax struct {
	Target   targetSyntax   `parser:"@@"`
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
	Notated   bool            `parser:"( @Notated+"`
	Value     *plainSyntax    `parser:"| @@"`
	Teams     *teamsSyntax    `parser:"| @@"`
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
	Keyword   *keywordSyntax   `parser:"  (?= Opener) @@"`
	Attribute *attributeSyntax `parser:"| (?= Qualifier | Word ( '=' | 'during' )) @@"`
	Steps     []*actionSyntax  `parser:"| @@ ( ',' @@ )*"`
}

type keywordSyntax struct {
	Roll    *rollSyntax    `parser:"  'roll' @@"`
	Words   []string       `parser:"| @( 'plus' | 'minus' | 'sum' | 'lowest' | 'highest' | 'only' | 'prefer' | 'within' | 'at' ('least' | 'most') | 'no' 'closer' 'to' | 'clear' 'of' | 'take' 'off' )"`
	Operand *exprSyntax    `parser:"  @@"`
	Pick    string         `parser:"| @( 'count' | 'any' | 'all' | 'first' )"`
	Among   *loopSyntax    `parser:"  @@"`
	Spread  bool           `parser:"| @'spread' 'evenly'"`
	By      []*exprSyntax  `parser:"  ( 'by' @@ ( ',' @@ )* )?"`
	Choice  *choiceSyntax  `parser:"| 'choose' @@"`
	Usually *keywordSyntax `parser:"| 'usually' @@"`
	Once    bool           `parser:"  @( 'at' 'least' 'once' )?"`
}

type choiceSyntax struct {
	Options    *exprSyntax `parser:"  'from' @@"`
	Chooser    *exprSyntax `parser:"  'by' @@"`
	Usual      *exprSyntax `parser:"  'usually' @@"`
	Weighing   *exprSyntax `parser:"  ( 'weighing' @@ )?"`
	Allocator  *exprSyntax `parser:"| 'by' @@"`
	Preference *exprSyntax `parser:"  'usually' 'prefer' @@"`
}

type rollSyntax struct {
	Operand diceSyntax          `parser:"@@"`
	Dice    *diceSyntax         `parser:"( 'on' @@ )?"`
	Clauses []*rollClauseSyntax `parser:"@@*"`
}

type rollClauseSyntax struct {
	extent
	Reroll  *rerollSyntax `parser:"  'reroll' @@"`
	Explode bool          `parser:"| @'explode'"`
	Face    *faceSyntax   `parser:"  @@?"`
	Keep    string        `parser:"| 'keep' @( 'highest' | 'lowest' )"`
	Kept    *keptSyntax   `parser:"  @@?"`
}

type rerollSyntax struct {
	Passes   bool          `parser:"( @'passes'"`
	Failures bool          `parser:"| @'failures'"`
	Faces    []*faceSyntax `parser:"| @@ ( ',' @@ )*"`
	Each     *nameSyntax   `parser:"| 'each' @@ )"`
	If       *exprSyntax   `parser:"( 'if' @@ )?"`
}

type attributeSyntax struct {
	Qualifiers []string    `parser:"@Qualifier*"`
	Type       nameSyntax  `parser:"@@"`
	Default    *exprSyntax `parser:"( '=' @@ )?"`
	During     *nameSyntax `parser:"( 'during' @@ )?"`
}

type loopSyntax struct {
	Name nameSyntax `parser:"@@ 'in'"`
	List exprSyntax `parser:"@@"`
}

type actionSyntax struct {
	extent
	Command *commandSyntax `parser:"( (?= Command) @@"`
	Call    *exprSyntax    `parser:"| @@ )"`
	// In `repeat until times`, the word is a name that the file has declared.
	Until *exprSyntax `parser:"( (?= 'repeat' 'until') (?! 'repeat' @@ 'times') 'repeat' 'until' @@"`
	Times *exprSyntax `parser:"| 'repeat' @@ 'times' )?"`
}

type commandSyntax struct {
	Set      *setSyntax   `parser:"  'set' @@"`
	Scorer   *exprSyntax  `parser:"| 'score' 'hit' 'by' @@"`
	With     *exprSyntax  `parser:"  ( 'with' @@ )?"`
	On       *exprSyntax  `parser:"  ( 'on' @@ )?"`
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

// An extent is where participle found a production to start and end.
type extent struct{ Pos, EndPos lexer.Position }
