// Package layer reads rule files and layers them into one flat ruleset.
//
// Files form a graph, not a list: a file outranks those that it uses, directly or not, and has no
// say over any other. Applying edits to one list of lines would let whichever file came last win, so
// nothing is overwritten here. Each block and each line keeps its edits in a [history], and an edit
// overrules just those that its file can see. The edits that nothing overrules are the heads. A file
// works on the heads among the files that it sees, and so means the same in any company.
//
// Clashes are looked for only at the end, as heads that disagree. That is why settling one needs no
// machinery: an edit by a file that uses both sides overrules both, and leaves a single head.
//
// The order of lines is a list of slots. A line that is moved or removed leaves its slot behind, so
// that an unrelated file still finds the place that it meant, and the clash can be described.
//
// A file is an overlay if it edits anything, names a built-in ruleset, or uses an overlay. The blocks
// that an overlay declares count as changes. Those of a ruleset that is only split by topic do not.
package layer
