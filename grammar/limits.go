package grammar

// The limits of a rule file. They lie far above real use, and keep the cost of reading a
// stranger's file in proportion to its size.
const (
	MaxFileSize       = 2 << 20           // bytes in a rule file or a scenario
	MaxTokens         = 120_000           // words, numbers and signs in a rule file
	MaxNesting        = 50                // brackets and braces that are open at once
	MaxLineSize       = 2_000             // words, numbers and signs in one named line
	MaxExpressionSize = 1_000             // values and operators in one expression
	MaxNameLength     = 100               // characters in a name
	MaxNumber         = 1_000_000_000_000 // a number or a score
	MaxAmount         = 100_000           // a length or an angle, in the unit that it is written in
	MaxDice           = 1000              // dice in one throw, such as 100d6
	MaxSides          = 1_000             // sides of a die
	MaxErrors         = 50                // errors reported for one file
)
