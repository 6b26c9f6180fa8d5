package layer

import "github.com/hulldown/hulldown/grammar"

// A Ruleset is rule files layered into one flat list of blocks.
type Ruleset struct {
	// Files holds every file once, each after those that it uses, in an order that does not
	// depend on the order in which they were asked for.
	Files  []*grammar.File
	Blocks []*Block
	// Changes holds every edit that was made to another file's work, in the order of Files.
	Changes []*Change
	// Clashes holds what is behind the errors of that name.
	Clashes []Clash

	files map[*grammar.Source]*file
	byKey map[string]*Block
}

// Block finds a block in force by its key, or gives nil.
func (r *Ruleset) Block(key string) *Block { return r.byKey[key] }

// Has reports whether the block in force with a key is of some kind.
func (r *Ruleset) Has(key string, kind grammar.Kind) bool {
	return r.byKey[key] != nil && r.byKey[key].Syntax.Kind == kind
}

// A Clash is two edits that disagree.
type Clash [2]Side

// A Side is one edit of a [Clash].
type Side struct {
	Span grammar.Span
	// Remedy gives what a file that uses both sides would write to settle the clash for this one.
	Remedy func() string
}

// IsAskedFor reports whether one of the files was named to the loader, and did not just come in through a `use`.
func (r *Ruleset) IsAskedFor(source *grammar.Source) bool { return r.files[source].askedFor }

// IsBuiltIn reports whether a source is one of the ruleset's built-in files, and not a user's file of the same name.
func (r *Ruleset) IsBuiltIn(source *grammar.Source) bool {
	return r.files[source] != nil && r.files[source].builtIn
}

// Sees reports whether one of the ruleset's files is another, or builds on it.
func (r *Ruleset) Sees(viewer, other *grammar.Source) bool {
	return r.files[viewer].sees(r.files[other])
}

// Use gives what a file in a folder must write after `use` to reach one of the ruleset's files.
func (r *Ruleset) Use(folder string, target *grammar.Source) string {
	return useFor(folder, r.files[target])
}

// A Block is a block as it stands after every edit.
type Block struct {
	// Syntax is the declaration or replacement in force. Its own lines are those from before any amendment.
	Syntax *grammar.Block
	// Doc is the comment in force: a replacement with none keeps the original's.
	Doc   string
	Lines []*Line
	// Changes holds the statements that replaced or amended the block, oldest first.
	Changes []*Change
}

// Line finds the syntax of a line in force by its name. It gives nil if there is none, or the block is nil.
func (b *Block) Line(name string) *grammar.Line {
	if b == nil {
		return nil
	}
	for _, line := range b.Lines {
		if line.Syntax.Name.Text == name {
			return line.Syntax
		}
	}
	return nil
}

// A Line is a line as it stands after every edit.
type Line struct {
	Syntax *grammar.Line
	// Doc is the line's own comment or, for an edit with none, the comment on its `amend`.
	Doc string
	// Change is the last edit that added, replaced or moved the line, or nil if it stands as its block declared it.
	Change *Change
}

// A Change is one edit that a file made to what it builds on.
type Change struct {
	Verb  grammar.Verb // Add, Replace, Remove or Move
	Block string       // the block's key
	Line  string       // empty if the change is to a whole block
	Span  grammar.Span // the edit
	// OldLine or OldBlock is what a Replace or Remove did away with.
	OldLine  *grammar.Line
	OldBlock *grammar.Block
	OldLines []*Line // of that block, after every edit that it had had
}

// CommentOn gives what the author of a change wrote on its edit, and on the statement that holds it.
func (r *Ruleset) CommentOn(change grammar.Span) (ofEdit, ofStatement string) {
	statement, _, line := r.PartsAt(change)
	if line != nil {
		ofEdit = line.Doc
	}
	return ofEdit, statement.Block.Doc
}

// PartsAt finds the statement in which a place starts, and the edit and the line, if it is in any.
// Outside every statement it gives an empty one.
func (r *Ruleset) PartsAt(at grammar.Span) (statement *grammar.Statement, edit *grammar.Edit, line *grammar.Line) {
	statement = &grammar.Statement{Block: &grammar.Block{}}
	at.End = at.Start
	for _, file := range r.Files {
		grammar.Walk(file, func(node grammar.Node) bool {
			switch n := node.(type) {
			case *grammar.Statement:
				if !n.Span.Contains(at) {
					return false
				}
				statement = n
			case *grammar.Edit:
				if n.Span.Contains(at) {
					edit = n
					line = n.Line
				}
				return false
			case *grammar.Line:
				if n.Span.Contains(at) {
					line = n
				}
				return false
			}
			return true
		})
	}
	return statement, edit, line
}
