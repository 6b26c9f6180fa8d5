// Package grammar reads rule files. [Decode] turns bytes into text, [Parse] turns text into a tree
// in which every part knows its place, and [Format] lays text out. It knows nothing of what rules mean.
// The syntax is written out in grammar.ebnf.
//
// A token is a word, a sign, text in quotes, or a numeral: anything that starts with a digit, such as 5, 3+, 16in or
// 2d6. A sentence is the opening of a statement, an edit or a named line. It may have other sentences in braces after
// it, and may run over several rows of the file's text, which are called rows because a line is a part of a block.
//
// A file is read in four steps:
//
//  1. The scanner cuts the text into tokens, and sets the comments aside (scan.go).
//  2. The outline finds where each sentence ends, and how sentences nest (outline.go).
//  3. Participle matches each sentence on its own to a production, and leaves its expressions raw (syntax.go).
//  4. A reading turns that syntax into the tree, and has expr parse each expression (statement.go, line.go).
//
// The outline comes before the grammar because participle stops at its first error. With the
// sentences already apart, a slip costs one line, and the rest of the file is still read. It also
// bounds the work: no step looks ahead beyond one sentence, and a sentence has a limited size.
// The formatter walks the same outline and changes only white space, so it cannot lose a comment.
//
// Neither library is shown the names and numerals themselves, only stand-ins, and each answers with places among
// the tokens. So sentences and expressions of one shape are parsed once (match.go).
//
// The authors are not programmers, so few words are reserved: a keyword is one only where it could
// be nothing else. And the libraries only say where they stopped. What the author probably meant
// is worked out from the tokens there (explain.go, slips.go), and all the wording is in messages.go.
package grammar
