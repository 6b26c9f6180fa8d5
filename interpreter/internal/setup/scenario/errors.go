package scenario

import "github.com/hulldown/hulldown/grammar"

// A fault is the wording of one thing that can be wrong with a scenario. The message is a format; the hint is not.
type fault struct{ code, message, hint string }

func (f fault) at(span grammar.Span, args ...any) grammar.Diagnostic {
	diagnostic := grammar.Errorf(span, f.code, f.message, args...)
	diagnostic.Hint = f.hint
	return diagnostic
}

// The text, as YAML.
var (
	badCharacter = fault{"yaml-syntax", "the invisible character %U cannot be used here", "Delete it."}
	badYAML      = fault{
		"yaml-syntax", "this cannot be read as YAML",
		"Check the indentation, brackets and quotes here and on the line above.",
	}
	unclosed      = fault{"yaml-syntax", "this `%s` is not closed, or a comma is missing inside it", ""}
	unclosedQuote = fault{"yaml-syntax", "this quote is not closed", ""}
	strayColon    = fault{
		"yaml-syntax", "a key cannot start here",
		"Line each key up with its neighbours, and put quotes around text that holds a colon.",
	}
	missingColon = fault{"yaml-syntax", "this line needs a colon and a space after its key", "Write it as `key: value`."}
	tightColon   = fault{"yaml-syntax", "`%s` needs a space after its colon", ""}
	misaligned   = fault{
		"yaml-syntax", "this does not line up with the lines above, or follows a value that has ended",
		"Keys of one mapping start in the same column, and so do the dashes of one list.",
	}
	badStart  = fault{"yaml-syntax", "a value cannot start with this character", "Put quotes around the value."}
	badEscape = fault{
		"yaml-syntax", "a backslash has a special meaning inside double quotes", "Use single quotes, or / in a path.",
	}
	unknownAnchor = fault{
		"yaml-syntax", "this alias names no anchor above it in the same scenario",
		"Mark the original with `&name` before using `*name`.",
	}
	tagged = fault{
		"yaml-syntax", "tags such as `%s` have no meaning in a scenario",
		"Remove it, or put quotes around text that starts with `!`.",
	}
	badDirective = fault{
		"yaml-syntax", "this directive cannot be used here", "Remove it, or write `%YAML 1.2` once, above a line of `---`.",
	}
	badKey    = fault{"yaml-syntax", "a key must be a word or a number", ""}
	badMerge  = fault{"yaml-syntax", "`<<` takes a mapping, or a list of mappings", ""}
	tabIndent = fault{"indentation", "this line is indented with a tab", "YAML is indented with spaces only."}
	oddSpace  = fault{
		"indentation", "this is a no-break space, which often comes with text copied from a web page",
		"Replace each with an ordinary space.",
	}
	aliasCycle  = fault{"alias-cycle", "this alias is inside the very thing that it names", ""}
	repeatedKey = fault{
		"repeated-key", "`%s` is given twice", "Keep one. Scenarios in one file are separated by a line of `---`.",
	}
	emptyFile = fault{
		"no-scenario", "this file holds no scenario", "A scenario has at least `attackers` and `defenders`.",
	}
)

// Limits.
var (
	tooManyMarks = fault{
		"scenario-too-large", "this file has more than %d commas, colons, brackets and other marks",
		"Split it into smaller files.",
	}
	tooManyValues = fault{
		"scenario-too-large", "with its aliases written out, this file would hold more than %d values", "",
	}
	tooManyScenarios = fault{"scenario-too-large", "a file may hold at most %d scenarios", "Split it into smaller files."}
	tooLong          = fault{"scenario-too-large", "a key or a value may have at most %d characters", ""}
	tooDeep          = fault{"nested-too-deep", "lists and mappings may be nested at most %d deep", ""}
	tooManyTeams     = fault{"too-many-teams", "a scenario may have at most %d teams", ""}
	tooManyWeapons   = fault{"too-many-weapons", "a scenario may have at most %d weapons", ""}
	tooManyCorners   = fault{"too-many-corners", "the outlines of a scenario may have at most %d corners in all", ""}
	tooManyErrors    = fault{"too-many-errors", "there are more errors than the %d shown", ""}
)

// Values.
var (
	noValue      = fault{"missing-value", "%s is needed here, but nothing is given", ""}
	wrongShape   = fault{"wrong-type", "%s is needed here, not %s", ""}
	notPair      = fault{"wrong-type", "%s is needed here, not a list of %d", ""}
	notFlag      = fault{"wrong-type", "`%s` is not true or false", "Write true, false, yes or no."}
	notWhole     = fault{"wrong-type", "`%s` is not a whole number", ""}
	notScore     = fault{"wrong-type", "`%s` is not a score", "Write it like 3+, or AUTO."}
	notLength    = fault{"wrong-type", "`%s` is not a distance", `Write it like 16in, 16" or 40cm.`}
	notAngle     = fault{"wrong-type", "`%s` is not an angle", "Write it in degrees, like 90 or 90deg."}
	notDice      = fault{"wrong-type", "`%s` is not a roll of dice", "Write it like d6, 2d6+1 or 3."}
	notGivable   = fault{"wrong-type", "a scenario cannot give %s", ""}
	unknownValue = fault{"unknown-value", "`%s` is not a value of %s", ""}
	decimalComma = fault{
		"decimal-comma", "the comma in `%s` is ambiguous",
		"Write decimals with a point, as in 1.5, and thousands with no separator.",
	}
	leadingZero = fault{
		"leading-zero", "`%s` is ambiguous, because YAML can read a number that starts with 0 as octal",
		"Leave out the leading zero.",
	}
	lengthsDiffer = fault{
		"lengths-differ", "`%s` gives two different distances: in these rules %gin is %.6gcm", "Give just one of them.",
	}
	tooSmall = fault{"out-of-range", "`%s` is too small: the least is %v", ""}
	tooLarge = fault{"out-of-range", "`%s` is too large: the most is %v", ""}
	noExtent = fault{"out-of-range", "a width and a depth must be more than 0", ""}
	badName  = fault{"bad-name", "a name must be one line of visible text", ""}
)

// Keys and names.
var (
	unknownKey       = fault{"unknown-key", "`%s` is not a key of %s", ""}
	unknownAttribute = fault{"unknown-attribute", "these rules declare no `%s` for %s", ""}
	localGiven       = fault{
		"unknown-attribute", "`%s` is local to the rules, so a scenario cannot give it",
		"Leave it out, or declare it as a `state`.",
	}
	misplaced      = fault{"unknown-attribute", "`%s` belongs to %s, not to %s", ""}
	misplacedRange = fault{
		"unknown-attribute", "`%s` is not a key of %s", "To place teams, give their entry a `range`.",
	}
	unknownProfile    = fault{"unknown-profile", "these rules have no profile `%s`", ""}
	unknownWeaponCard = fault{
		"unknown-profile", "neither the team's profile nor these rules have a weapon `%s`",
		"Give its ratings, as in {name: NAME, range: 24in}.",
	}
	platoonAsTeam = fault{"wrong-type", "`%s` is a whole platoon, and one team is needed here", ""}
	armyAsTeam    = fault{"unknown-profile", "`%s` is an army, and a team is needed here", ""}
	notForArmy    = fault{"unknown-key", "`%s` cannot be given to the whole army `%s`", "List its platoons one by one."}
	notForPlatoon = fault{
		"unknown-key", "`%s` cannot be given to the whole platoon `%s`",
		"List its teams one by one, or build a platoon on it in a rule file.",
	}
	repeatedPlatoon = fault{
		"duplicate-name", "two platoons are named `%s`", "Give each a name of its own, or use one entry with a `count`.",
	}
	unknownPlay    = fault{"unknown-play", "these rules have no play `%s`", ""}
	unknownPlatoon = fault{"unknown-platoon", "no team is in a platoon named `%s`", ""}
	unknownForce   = fault{"unknown-name", "no entry or platoon is named `%s`", ""}
	partOfEntry    = fault{"part-of-entry", "`%s` is only a part of an entry",
		"Name the whole entry, or list that team apart."}
	missingPlay      = fault{"missing-play", "this scenario needs a `play`", ""}
	nothingToPlay    = fault{"missing-play", "these rules have no sequence to play", ""}
	missingName      = fault{"missing-name", "this team needs a `name` or a `profile`", ""}
	missingAttribute = fault{"missing-attribute", "`%s` needs `%s`, which is %s", ""}
	emptySide        = fault{"empty-side", "this scenario has no %s", "List at least one team on each side."}
	repeatedScenario = fault{"duplicate-name", "two scenarios in this file are named `%s`", ""}
	repeatedTeam     = fault{
		"duplicate-name", "two teams are named `%s`", "Give each a `name` of its own, or use one entry with a `count`.",
	}
	sharedOutcome = fault{"duplicate-name", "`%s.%s` would be an outcome of both %s and %s", "Rename one of them."}
	splitPlatoon  = fault{
		"platoon-on-both-sides", "the platoon `%s` has both attackers and defenders",
		"Give each side's platoon a name of its own.",
	}
	nestedPassengers = fault{"nested-passengers", "passengers cannot carry passengers of their own", ""}
)

// Positions.
var (
	unplaced = fault{
		"missing-position", "`%s` has no `at`, but other teams have",
		"Give every team that is not a passenger a position, or none.",
	}
	placedPassenger = fault{"passenger-position", "a passenger cannot have `%s`: it is wherever its carrier is", ""}
	wrongPlaces     = fault{
		"position-count", "the number of points here is %d, but the number of teams is %d",
		"Give one point for each team, as in `at: [[10, 4], [13, 4]]`.",
	}
	rangeWithPlaces = fault{
		"range-with-positions",
		"`range` cannot be given with positions, because distances are measured on the table", "Leave out `range`.",
	}
	needsPlaces = fault{
		"needs-positions", "`%s` means nothing unless the teams have positions", "Give each team an `at`, or leave this out.",
	}
	missingOutline = fault{
		"bad-outline", "this terrain needs an `outline`", "List its corners, as in `outline: [[0, 0], [4, 0], [4, 3]]`.",
	}
	badOutline = fault{"bad-outline", "%v", ""}
)

// Assignments.
var (
	notAssignment = fault{
		"bad-assignment", "this is not of the form NAME=VALUE", "Write it like range=20in or TEAM.KEY=VALUE.",
	}
	severalValues = fault{"bad-assignment", "an assignment takes one value", ""}
	rulesAssigned = fault{"bad-assignment", "the rules cannot be changed with --set", "Use --rules or --with."}
	nameAssigned  = fault{
		"bad-assignment", "a team or a weapon cannot be renamed with --set, since outcomes go by its name", "",
	}
	notPath            = fault{"bad-assignment", "`%s` is neither KEY nor OWNER.KEY", ""}
	keyUnderSet        = fault{"bad-assignment", "`%s` is a key of the scenario itself", "Move it out of `set`."}
	tooManyAssignments = fault{"limit", "`set` may hold at most %d changes", ""}
	wholeEntryOnly     = fault{"bad-assignment", "`%s` can be set only on an entry or a side, and `%s` is neither", ""}
	unknownSetting     = fault{
		"unknown-target", "`%s` is neither a key of a scenario nor a fact of these rules",
		"To change a team, write TEAM.KEY=VALUE.",
	}
	unknownTarget   = fault{"unknown-target", "this scenario has no team or platoon named `%s`", ""}
	ambiguousName   = fault{"ambiguous-target", "`%s` is in this scenario more than once", ""}
	unknownWeapon   = fault{"unknown-target", "`%s` has no weapon named `%s`", ""}
	unarmed         = fault{"unknown-target", "`%s` belongs to a weapon, and `%s` has none", ""}
	ambiguousWeapon = fault{"ambiguous-target", "`%s` has several weapons, so name one, as in `%s.%s.%s`", ""}
)

// What is under `state`.
var (
	unknownHolder = fault{"unknown-target", "this scenario has no team, weapon or platoon named `%s`", ""}
	notState      = fault{"bad-state", "`%s` never changes in a play, so is no part of `state`", "Give it in the entry."}
	notPassenger  = fault{"bad-state", "`%s` is not a passenger, so `state` cannot give it `%s`", ""}
)

// Swaps. Each is given a key and the name of the new unit.
var (
	doubtfulSetting = fault{"ambiguous-swap", "the old unit's `%s` may or may not be meant for `%s`", ""}
	mixedSituation  = fault{"ambiguous-swap", "the old entries differ in `%s`, and `%s` can take over only one", ""}
	doubtfulCount   = fault{"ambiguous-swap", "the old `%s` does not suit `%s`: one is a team, one a platoon", ""}
	severalCounts   = fault{"ambiguous-swap", "the %s have several entries, so `%s` needs a count", ""}
)

// Expectations.
var (
	checksNothing = fault{"empty-expect", "`%s` checks nothing", "Say what is expected, or leave it out."}
	notFigure     = fault{
		"bad-figure", "`%s` is not a fraction, a decimal or a percentage", "Write it like 4/9, 0.444, 44.4% or at least 40%.",
	}
	zeroDivisor = fault{"bad-figure", "`%s` divides by zero", ""}
	percentMean = fault{"bad-figure", "a mean is a number, not a percentage", ""}
	notChance   = fault{"bad-figure", "`%s` is not a chance, which is from 0 to 1", "A percentage needs its % sign."}
)

// TooManyErrors stands in for the first fault that is not shown.
func TooManyErrors(at grammar.Span) grammar.Diagnostic { return tooManyErrors.at(at, MostErrors) }

// A report collects diagnostics, each one once, up to MostErrors.
type report struct {
	found grammar.Diagnostics
	seen  map[sighting]bool
	// failures counts repeats too, so that a reader can tell whether a part of its work went wrong.
	failures int
}

type sighting struct {
	span    grammar.Span
	message string
}

func (r *report) fail(f fault, at grammar.Span, args ...any) { r.add(f.at(at, args...)) }

func (r *report) add(diagnostic grammar.Diagnostic) {
	r.failures++
	if !r.wants(diagnostic) {
		return
	}
	if r.seen == nil {
		r.seen = map[sighting]bool{}
	}
	r.seen[sighting{diagnostic.Span, diagnostic.Message}] = true
	if len(r.found) == MostErrors {
		diagnostic = TooManyErrors(diagnostic.Span)
	}
	r.found = append(r.found, diagnostic)
}

// suggest adds a diagnostic with the nearest choice as its hint. The search is skipped if it would not be shown.
func (r *report) suggest(diagnostic grammar.Diagnostic, wrong string, choices []string) {
	if r.wants(diagnostic) {
		diagnostic = diagnostic.Suggesting(wrong, choices)
	}
	r.add(diagnostic)
}

func (r *report) wants(diagnostic grammar.Diagnostic) bool {
	return !r.full() && !r.seen[sighting{diagnostic.Span, diagnostic.Message}]
}

// full reports whether no more will be shown, so that a long search for more can stop.
func (r *report) full() bool { return len(r.found) > MostErrors }
