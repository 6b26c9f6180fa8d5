package compile

import (
	"maps"
	"slices"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/layer"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

var (
	valueKinds = []program.Kind{
		program.Flag, program.Number, program.Score, program.Length, program.Angle, program.Dice, program.Size, program.Side,
		program.Platoon, program.Entry,
	}
	attributeKinds = append([]program.Kind{program.Force}, valueKinds...)
	parameterKinds = append([]program.Kind{program.Team, program.Weapon, program.Hit}, valueKinds...)
	// yieldingKinds may have their names taken by an enum.
	yieldingKinds = []program.Kind{program.Side, program.Entry, program.Force}
)

func kindNamed(name string, among []program.Kind) (program.Kind, bool) {
	i := slices.IndexFunc(among, func(kind program.Kind) bool { return kind.String() == name })
	if i < 0 {
		return program.Invalid, false
	}
	return among[i], true
}

func keywordsOf(kinds []program.Kind) []string {
	keywords := make([]string, len(kinds))
	for i, kind := range kinds {
		keywords[i] = kind.String()
	}
	return keywords
}

func (c *compiler) typeNamed(name grammar.Name, among []program.Kind) program.Type {
	kind, ok := kindNamed(name.Text, among)
	enum := c.enums[name.Text]
	if ok && (enum == nil || !slices.Contains(yieldingKinds, kind) || !c.hides(enum.Span, name.Span)) {
		return program.Type{Kind: kind}
	}
	if enum != nil {
		enum.Used = true
		return program.Type{Kind: program.Word, Enum: enum}
	}
	c.suggest(unknownType(name), part{block: name.Text}, func() []string {
		return append(keywordsOf(among), slices.Sorted(maps.Keys(c.enums))...)
	})
	return program.Type{}
}

func (c *compiler) declareInch(source *layer.Block) {
	length := source.Syntax.Constant
	if length.Shape != grammar.LengthExpr || length.Text != "cm" || length.Amount < 1 || length.Amount > 10 {
		c.report(badInch(length.Span))
		return
	}
	c.program.CentimetresPerInch = length.Amount
}

func (c *compiler) declareEnum(source *layer.Block) {
	name := source.Syntax.Name
	if kind, taken := kindNamed(name.Text, parameterKinds); taken && !slices.Contains(yieldingKinds, kind) {
		c.report(builtInName(name, "type"))
	}
	if len(source.Lines) == 0 {
		c.report(emptyBlock(source.Syntax))
	}
	enum := &program.Enum{Name: name.Text, Span: name.Span}
	for _, line := range source.Lines {
		if c.allow(line.Syntax, grammar.Enum) {
			c.declareWord(enum, line.Syntax.Name, c.facesIn(line.Syntax))
			enum.Docs = append(enum.Docs, line.Doc)[:len(enum.Values)]
		}
	}
	c.enums[name.Text] = enum
	c.program.Enums = append(c.program.Enums, enum)
}

// A word is one value of an enum.
type word struct {
	enum  *program.Enum
	value program.Value
	span  grammar.Span
}

func (c *compiler) declareWord(enum *program.Enum, name grammar.Name, faces int) {
	if c.wordCount == mostWords {
		c.report(tooManyWords(name.Span))
	}
	c.wordCount++
	if c.wordCount > mostWords {
		return
	}
	c.checkHidesNoGlobal(name)
	c.words[name.Text] = append(c.words[name.Text], word{enum, program.Value(len(enum.Values)), name.Span})
	for range min(faces, program.MostSides+1-len(enum.Faces)) {
		enum.Faces = append(enum.Faces, program.Value(len(enum.Values)))
	}
	enum.Values = append(enum.Values, name.Text)
}

func (c *compiler) checkHidesNoWord(name grammar.Name) {
	if words := c.words[name.Text]; len(words) > 0 && c.hides(words[0].span, name.Span) {
		c.report(hidesWord(name, words[0]))
	}
}

func (c *compiler) checkHidesNoGlobal(name grammar.Name) {
	if _, taken := globals[name.Text]; taken {
		c.report(builtInName(name, "name"))
	}
}

func (c *compiler) compileConstant(d *declaration) {
	value := c.newScope().constant(d.Syntax.Constant, program.Type{})
	d.constant.Type = value.Type
	d.constant.Value = value.Value
}

// checkSpellings refuses a name that differs from a built-in one only in letter case, where scenarios use it.
// They ignore case, and would quietly get the wrong one.
func (c *compiler) checkSpellings() {
	builtIn := map[part]grammar.Name{}
	note := func(among string, name grammar.Name) {
		key := part{among, program.Fold(name.Text)}
		if c.flat.IsBuiltIn(name.Span.Source) {
			builtIn[key] = name
		} else if taken, ok := builtIn[key]; ok {
			c.report(sameToAScenario(name, taken))
		}
	}
	for _, block := range c.flat.Blocks {
		kind := block.Syntax.Kind
		switch kind {
		case grammar.Profile, grammar.Platoon, grammar.Army:
			note("units", block.Syntax.Name)
		case grammar.Sequence, grammar.SharedWeapon:
			note(string(kind), block.Syntax.Name)
		default:
		}
		named := []grammar.Kind{grammar.Attributes, grammar.Enum, grammar.Report, grammar.Goals, grammar.Profile}
		if slices.Contains(named, kind) {
			for _, line := range block.Lines {
				note("lines of "+block.Syntax.Key(), line.Syntax.Name)
			}
		}
	}
}
