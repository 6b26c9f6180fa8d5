// Package grammar reads rule files. [Decode] turns bytes into text, [Parse] turns text into a tree
// in which every part knows its place, and [Format] lays text out. It knows nothing of what rules mean.
//
// A file is read in four steps:
//
//  1. The scanner cuts the text into tokens, and sets the comments aside.
//  2. The outline finds where each statement and each named line ends, and how they nest.
//  3. A participle grammar parses each of those entries on its own, and leaves its expressions raw.
//  4. expr parses each expression, with stand-ins for names and for players' notation.
//
// The outline comes before the grammar because participle stops at its first error. With the
// entries already apart, a slip costs one line, and the rest of the file is still read. It also
// bounds the work: no step recurses or looks ahead beyond one entry, and an entry has a limited size.
// The formatter walks the same outline and changes only white space, so it cannot lose a comment.
//
// The authors are not programmers, so few words are reserved: a keyword is one only where it could
// be nothing else. And the libraries only say where they stopped. What the author probably meant
// is worked out from the tokens there, and all the wording is in messages.go.
package grammar
