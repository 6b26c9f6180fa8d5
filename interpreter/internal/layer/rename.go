package layer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/grammar"
)

// A renamer rewrites the built-in files. It changes their text, and not just their trees,
// so that whatever quotes a rule, `show` included, quotes the names that are in force.
type renamer struct {
	*hygiene
	declarations map[string]*grammar.Block // the latest of each key, even if it has since been removed
	enumOf       map[string][]string       // the enums that have each value
	patches      []patch

	// Where it has got to.
	block  *grammar.Block
	recent bool // the first release did not have this, or the user's files have done away with it
	scope  scope
}

// A patch puts new text in place of a span.
type patch struct {
	at   grammar.Span
	text string
}

// rewrite changes the built-in files as the claims and losses require, and reports whether there was any need.
func (h *hygiene) rewrite(files []*file) bool {
	if len(h.renamed)+len(h.kept)+len(h.overruled) == 0 {
		return false
	}
	r := &renamer{hygiene: h, declarations: map[string]*grammar.Block{}, enumOf: map[string][]string{}}
	for _, block := range h.shipped.Blocks {
		for _, line := range block.Lines {
			if text := line.Syntax.Name.Text; block.Syntax.Kind == grammar.Enum {
				r.enumOf[text] = append(r.enumOf[text], block.Syntax.Key())
			}
		}
	}
	for _, f := range files {
		r.patches = nil
		for _, statement := range f.syntax.Statements {
			r.statement(statement)
		}
		if r.patches != nil {
			f.syntax = patched(f.syntax.Source, r.patches)
		}
		h.dropOverruled(f.syntax)
	}
	return true
}

func patched(source *grammar.Source, patches []patch) *grammar.File {
	slices.SortFunc(patches, func(a, b patch) int { return cmp.Compare(a.at.Start, b.at.Start) })
	var text strings.Builder
	done := 0
	for _, p := range patches {
		text.WriteString(source.Text[done:p.at.Start] + p.text)
		done = p.at.End
	}
	syntax, faults := grammar.Parse(grammar.NewSource(source.Name, text.String()+source.Text[done:]))
	if err := faults.Err(); err != nil {
		panic(err) // only names have changed, in a file that parsed
	}
	return syntax
}

// dropOverruled takes out the lines of profiles that a user's file has added for itself.
func (h *hygiene) dropOverruled(syntax *grammar.File) {
	for _, s := range syntax.Statements {
		overruled := func(n grammar.Name) bool { return h.overruled[name{block: s.Block.Key(), part: n.Text}] }
		s.Block.Lines = slices.DeleteFunc(s.Block.Lines, func(line *grammar.Line) bool { return overruled(line.Name) })
		s.Edits = slices.DeleteFunc(s.Edits, func(edit *grammar.Edit) bool {
			if edit.Anchor != nil && overruled(*edit.Anchor) {
				edit.Anchor = nil
			}
			return overruled(edit.Line.Name)
		})
	}
}

func (r *renamer) put(written grammar.Name, text string) {
	if text != "" && text != written.Text {
		r.patches = append(r.patches, patch{written.Span, text})
	}
}

// reference gives what a use of a name must now say.
func (r *renamer) reference(n name) string {
	if lost := r.kept[n]; lost != nil && r.recent {
		lost.wanted = true
		return lost.as
	}
	return cmp.Or(r.renamed[n], n.text())
}

func (r *renamer) refer(written *grammar.Name) {
	if written != nil {
		r.put(*written, r.reference(name{block: written.Text}))
	}
}

// mention is for a sequence that is spoken of and not run, for which a replacement of any shape will do.
func (r *renamer) mention(written *grammar.Name) {
	if written == nil {
		return
	}
	if lost := r.kept[name{block: written.Text}]; lost == nil || lost.instead == nil {
		r.refer(written)
	}
}

func (r *renamer) statement(s *grammar.Statement) {
	written, key := s.Block, s.Block.Key()
	if s.Verb == grammar.Add || s.Verb == grammar.Replace && written.Kind != grammar.Unstated || r.declarations[key] == nil {
		r.declarations[key] = written
	}
	r.block, r.scope = r.declarations[key], r.scopeOf(r.declarations[key], nil)
	whole := name{block: key}
	r.recent = !r.released[whole] || r.kept[whole] != nil
	switch {
	case key == written.Name.Text:
		r.put(written.Name, r.renamed[whole])
	case written.Kind == grammar.Report || written.Kind == grammar.Require:
		r.mention(&written.Name)
	}
	r.refer(written.Base)
	r.expressions(written.Constant)
	for _, param := range written.Params {
		r.param(param)
	}
	for _, line := range written.Lines {
		r.line(line)
	}
	for _, edit := range s.Edits {
		r.line(edit.Line)
		if edit.Anchor != nil {
			r.put(*edit.Anchor, r.lineName(r.lineOf(edit.Anchor.Text)))
		}
	}
}

func (r *renamer) param(p grammar.Param) {
	own, typ := cmp.Or(r.renamed[name{r.block.Key(), p.Name.Text, true}], p.Name.Text), r.typeName(p.Type.Text)
	if p.Type.Span != p.Name.Span {
		r.put(p.Name, own)
		r.put(p.Type, typ)
	} else if own != p.Name.Text || typ != p.Type.Text {
		r.put(p.Name, own+": "+typ)
	}
	r.expressions(p.Default)
}

func (r *renamer) typeName(text string) string {
	if r.isA(text, grammar.Enum) {
		return r.reference(name{block: text})
	}
	return text
}

func (r *renamer) isA(key string, kind grammar.Kind) bool {
	return r.blocks[key] != nil && r.blocks[key].Syntax.Kind == kind
}

// lineOf finds a line of the present block. One that is no longer in force is known only by its name.
func (r *renamer) lineOf(text string) *grammar.Line {
	return cmp.Or(r.shippedLine(name{block: r.block.Key(), part: text}), &grammar.Line{Name: grammar.Name{Text: text}})
}

// lineName gives the new name of a line, if it has one. The lines of cards are named after attributes.
func (r *renamer) lineName(line *grammar.Line) string {
	owner, isCard := cardOwners[r.block.Kind]
	if !isCard {
		return r.renamed[name{block: r.block.Key(), part: line.Name.Text}]
	}
	if line.Form != grammar.Plain || r.namesWeapon(line) {
		return ""
	}
	return r.reference(attributeOf(owner, line.Name.Text))
}

var cardOwners = map[grammar.Kind]string{grammar.Profile: "team", grammar.SharedWeapon: "weapon", grammar.Platoon: "platoon"}

func attributeOf(owner, text string) name {
	return name{block: string(grammar.Attributes) + " " + owner, part: text}
}

// namesWeapon tells `aa: fifty_cal` from `type: tank`.
func (r *renamer) namesWeapon(line *grammar.Line) bool {
	word := line.Operands[0]
	attribute := r.shippedLine(attributeOf("team", line.Name.Text))
	isValue := attribute != nil && slices.Contains(r.enumOf[word.Text], attribute.Operands[0].Text)
	return word.Shape == grammar.NameExpr && !isValue && (word.Text == "none" || r.isA(word.Text, grammar.SharedWeapon))
}

func (r *renamer) line(line *grammar.Line) {
	key := r.block.Key()
	own := name{block: key, part: line.Name.Text}
	r.recent = !r.released[own] || r.kept[own] != nil || r.kept[name{block: key}] != nil
	r.scope = r.scopeOf(r.block, line)
	if line.Body.Source == nil {
		r.put(line.Name, r.lineName(r.lineOf(line.Name.Text)))
		return
	}
	r.put(line.Name, r.lineName(line))
	for _, loop := range line.Loops {
		r.put(loop.Name, r.renamed[name{key, loop.Name.Text, true}])
	}
	r.mention(line.During)
	switch _, isCard := cardOwners[r.block.Kind]; {
	case isCard:
		r.cardLine(line)
	case r.block.Kind == grammar.Notation:
		for _, part := range line.Operands[0].Operands {
			r.put(nameOf(part), r.reference(attributeOf(r.block.Name.Text, part.Text)))
		}
	case r.block.Kind == grammar.Attributes:
		r.put(nameOf(line.Operands[0]), r.typeName(line.Operands[0].Text))
		r.expressions(line.Operands[1:]...)
	default:
		r.walk(line)
	}
}

func (r *renamer) cardLine(line *grammar.Line) {
	r.refer(line.Base)
	if line.Form == grammar.Plain && r.namesWeapon(line) {
		if r.isA(line.Operands[0].Text, grammar.SharedWeapon) {
			r.refer(new(nameOf(line.Operands[0])))
		}
		return
	}
	r.expressions(line.Operands...)
	owner := map[grammar.Form]string{grammar.Weapon: "weapon", grammar.Teams: "team"}[line.Form]
	for _, field := range line.Fields {
		if !r.namesWeapon(field) {
			r.put(field.Name, r.reference(attributeOf(owner, field.Name.Text)))
		}
		r.cardLine(field)
	}
}

func nameOf(e *grammar.Expr) grammar.Name { return grammar.Name{Text: e.Text, Span: e.Word} }

func (r *renamer) expressions(list ...*grammar.Expr) {
	for _, e := range list {
		if e != nil {
			r.walk(e)
		}
	}
}

func (r *renamer) walk(node grammar.Node) {
	blockNames := map[*grammar.Expr]bool{}
	grammar.Walk(node, func(node grammar.Node) bool {
		if action, is := node.(*grammar.Action); is && (action.Act == grammar.Allocate || action.Act == grammar.Place) {
			blockNames[action.Operands[len(action.Operands)-1]] = true
		}
		switch e, is := node.(*grammar.Expr); {
		case !is:
		case blockNames[e]:
			r.refer(new(nameOf(e)))
		case e.Shape == grammar.NameExpr:
			r.put(nameOf(e), r.word(e.Text))
		case e.Shape == grammar.MemberExpr:
			r.put(nameOf(e), r.reference(attributeOf(r.scope.ownerOf(e.Operands[0]), e.Text)))
		case e.Shape == grammar.CallExpr:
			r.scope.enter(e)
			r.call(e)
		}
		return true
	})
}

// word resolves a bare word as the compiler does: a variable, else an enum value, else a constant, or an enum used as a die.
func (r *renamer) word(text string) string {
	key := r.block.Key()
	if line := r.shippedLine(name{block: key, part: text}); line != nil && line.Form == grammar.Roll {
		return r.renamed[name{block: key, part: text}]
	}
	if _, bound := r.scope.variables[text]; bound {
		return r.renamed[name{key, text, true}]
	}
	for _, enum := range r.enumOf[text] {
		if now := r.reference(name{block: enum, part: text}); now != text {
			return now
		}
	}
	if r.enumOf[text] == nil && (r.isA(text, grammar.Let) || r.isA(text, grammar.Enum)) {
		return r.reference(name{block: text})
	}
	return ""
}

// call leaves a call to a user's replacement if that takes just the things that are given.
func (r *renamer) call(e *grammar.Expr) {
	callee := r.blocks[e.Text]
	if callee == nil || !slices.Contains([]grammar.Kind{grammar.Value, grammar.Table, grammar.Sequence}, callee.Syntax.Kind) {
		return
	}
	given := callee.Syntax.Params[:min(len(e.Operands), len(callee.Syntax.Params))]
	if lost := r.kept[name{block: e.Text}]; lost == nil || lost.instead == nil || !slices.EqualFunc(lost.instead.Params, given, sameParam) {
		r.refer(new(nameOf(e)))
	}
}
