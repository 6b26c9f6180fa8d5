package grammar

import "strings"

// This file turns the syntax of statements and edits into their trees.

// statement reads one statement into the file.
func (p *parser) statement(e sentence, file *File) {
	if own := p.tokens[e.first:e.end]; own.at(0).is("use") && (own.at(1).isWord() || own.at(1).is(".", "..", "/")) {
		path := Span{p.source, own[1].start(), own[len(own)-1].end()}
		p.problems = append(p.problems, unquotedUse.at(path, path.Text()))
		return
	}
	r, syntax := read[openingSyntax](p, e, p.tokens[e.first:e.end])
	if !r.failed && syntax.Use != nil {
		r.forbidBody()
		name := Name{r.text(syntax.Use.index), r.span(syntax.Use.index, syntax.Use.index)}
		if !r.failed {
			file.Uses = append(file.Uses, name)
		}
		return
	}
	statement := r.head(syntax)
	if statement.Verb == Amend {
		statement.Edits = p.edits(e.body)
	} else if statement.Block.Constant == nil {
		statement.Block.Lines = p.lines(e.body, statement.Block.Kind)
	}
	// A block with a slip in its head is kept for the sake of its lines, if its name is known.
	if !r.failed || e.braced && statement.Block.Name.Text != "" && statement.Block.Constant == nil {
		statement.Span = r.spanFrom(0)
		statement.Block.Span = statement.Span
		if r.own[0].is("add", "replace", "remove", "amend") {
			statement.Block.Span = r.spanFrom(1)
		}
		statement.Block.Doc = p.doc(e)
		file.Statements = append(file.Statements, statement)
	}
}

func (r *reading) head(syntax *openingSyntax) *Statement {
	switch {
	case r.failed:
		return r.salvageHead()
	case syntax.Amend != nil:
		r.requireBody()
		return &Statement{Verb: Amend, Block: r.target(*syntax.Amend)}
	case syntax.Remove != nil:
		r.forbidBody()
		return &Statement{Verb: Remove, Block: r.target(*syntax.Remove)}
	case syntax.Replace != nil:
		return &Statement{Verb: Replace, Block: r.block(syntax.Replace)}
	}
	head := *syntax.Add // a copy, since sentences share their syntax
	kind := Kind(r.name(head.Target.Name).Text)
	if head.Target.Kind == "" && (kind == Loss || kind == Goals || kind == Cautions) {
		head.Target.Kind = string(kind) // only here: in `amend loss` it may be the name of a block of any kind
	}
	return &Statement{Verb: Add, Block: r.block(&head)}
}

// salvageHead makes what it can of a head that did not parse, so that the lines below it are still read.
func (r *reading) salvageHead() *Statement {
	statement := &Statement{Verb: Add, Block: &Block{}}
	if body := r.sentence.body; r.own.at(0).lower() == string(Amend) ||
		len(body) > 0 && r.tokens[body[0].first].in(editWords) && r.tokens.at(body[0].first+1).isWord() {
		statement.Verb = Amend
	} else if r.own.at(0).in(namedKinds) && r.own.at(1).isWord() && r.own.at(2).is("(") {
		statement.Block = &Block{Kind: Kind(r.own[0].text), Name: r.name(nameSyntax{1})}
	}
	return statement
}

func (r *reading) target(syntax targetSyntax) *Block {
	block := &Block{Kind: Kind(syntax.Kind), Name: r.name(syntax.Name)}
	if kind := Kind(block.Name.Text); kind == Inch || kind == Report || kind == Require {
		if block.Kind != Unstated && (block.Kind != Let || kind != Inch) {
			r.refuse(reservedName, syntax.Name.index)
		}
		block.Kind = kind
	}
	return block
}

func (r *reading) block(syntax *headSyntax) *Block {
	block := r.target(syntax.Target)
	afterName := syntax.Target.Name.index + 1
	if block.Kind == Unstated && syntax.Constant != nil {
		block.Kind = Let
	}
	if syntax.Base != nil {
		block.Base = new(r.name(*syntax.Base))
		if !block.Kind.MayInherit() && block.Kind != Unstated {
			r.refuse(misplacedLike, afterName)
		}
	}
	switch block.Kind {
	case Let, Inch:
		if syntax.Constant == nil {
			r.fail(r.explain(afterName, quote("=")))
			return &Block{}
		}
		block.Name = r.variable(syntax.Target.Name)
		block.Constant = r.expr(syntax.Constant)
		r.forbidBody()
		return block
	case Value, Table, Order, Placement, Sequence, Loss, Unstated:
		block.Name = r.variable(syntax.Target.Name)
		block.Params = r.params(syntax.Params)
	default:
		if syntax.Brackets {
			r.fail(noParameters.at(r.span(afterName, afterName), string(block.Kind)))
		}
	}
	if syntax.Constant != nil {
		r.fail(notAConstant.at(r.span(afterName, afterName), string(block.Kind), block.Name.Text))
	}
	r.requireBody()
	return block
}

func (r *reading) params(list []*paramSyntax) []Param {
	var params []Param
	for _, syntax := range list {
		name := r.variable(syntax.Name)
		param := Param{Name: name, Type: name, Default: r.expr(syntax.Default)}
		if syntax.Type != nil {
			param.Type = r.name(*syntax.Type)
		}
		params = append(params, param)
	}
	return params
}

func (r *reading) requireBody() {
	if !r.sentence.braced {
		r.refuse(missingBrace, len(r.own)-1)
	}
}

func (r *reading) forbidBody() {
	if r.sentence.braced {
		r.fail(misplacedBrace.about(r.source, r.tokens[r.sentence.end]))
	}
}

func (p *parser) edits(sentences []sentence) []*Edit {
	var edits []*Edit
	for e := range p.untilLimit(sentences) {
		if r, syntax := read[editSyntax](p, e, p.withNotation(e)); !r.failed {
			if edit := r.edit(syntax); !r.failed {
				edits = append(edits, edit)
			}
		}
	}
	return edits
}

func (r *reading) edit(syntax *editSyntax) *Edit {
	edit := &Edit{Verb: Verb(r.own[0].text), Span: r.spanFrom(0)}
	anchor := syntax.To
	switch edit.Verb {
	case Add:
		edit.Line = r.line(syntax.Add.Name, syntax.Add.Body)
		anchor = syntax.Add.Anchor
	case Replace:
		edit.Line = r.line(syntax.Replace.Name, syntax.Replace.Body)
		if syntax.Replace.Body == nil {
			r.refuse(missingColon, syntax.Replace.Name.index)
		}
	case Remove:
		edit.Line = r.line(*syntax.Remove, nil)
	case Move:
		edit.Line = r.line(*syntax.Move, nil)
	case Amend:
		panic("grammar: a line cannot be amended")
	}
	if anchor != nil {
		edit.Anchor = new(r.name(anchor.Name))
		edit.After = anchor.After
	}
	return edit
}

// text reads a token in quotes. A backslash protects a quote or another backslash, and nothing else.
func (r *reading) text(i int) string {
	quoted := r.own[i].text
	var out strings.Builder
	for at := 1; at < len(quoted)-1; at++ {
		if quoted[at] == '\\' {
			at++
			if !strings.ContainsRune(`\"'`, rune(quoted[at])) {
				r.refuse(badEscape, i)
			}
		}
		out.WriteByte(quoted[at])
	}
	return out.String()
}
