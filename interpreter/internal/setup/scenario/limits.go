package scenario

// Limits on what is read, beside grammar.MaxFileSize. Each is checked before the memory that it guards is taken.
const (
	MostScenarios = 5_000   // in one file
	MostMarks     = 100_000 // commas, colons, opening brackets, list dashes and other marks of YAML in one file
	MostValues    = 400_000 // in one file, with each alias written out
	DeepestNest   = 32      // lists and mappings inside one another
	LongestText   = 500     // characters in one key or value
	MostTeams     = 5_000   // in one scenario, with counts expanded
	MostWeapons   = 20_000  // likewise
	MostCorners   = 5_000   // of all the outlines in one scenario
	MostErrors    = 50      // reported at once
)
