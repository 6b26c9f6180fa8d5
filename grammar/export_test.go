package grammar

// EBNF gives the productions as participle writes them.
func EBNF() string { return fileGrammar().String() }

// MatchFile has participle parse a whole file at once, with no recovery from errors.
func MatchFile(source *Source) error {
	_, err := fileGrammar().ParseString(source.Name, source.Text)
	return err
}

// ListedWords are the words that some of the grammar's symbols stand for.
var ListedWords = map[string][]string{"<reserved>": reservedWords, "<kind>": namedKinds, "<qualifier>": qualifierWords}
