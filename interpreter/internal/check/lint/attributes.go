package lint

import (
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

func (p *path) given(attribute *program.Attribute, owner *object) bool {
	return attribute.Required || !attribute.Local && p.flag(atom{op: program.Given, of: owner, attribute: attribute})
}

// read gives an attribute. A state may be anything once play has begun. Any other is what the scenario gives, or
// else its default.
func (p *path) read(attribute *program.Attribute, owner *object) value {
	question := atom{op: program.Read, of: owner, attribute: attribute}
	switch {
	case attribute.State && p.now != nil:
		question.version = p.now.of(attribute.ID)
		return p.unknown(question, attribute.Type, bounds{-boundless, boundless, p.boundsOf(attribute).usual})
	case attribute.Default == nil:
		p.require(atom{op: program.Given, of: owner, attribute: attribute}, 1)
	case p.isAsked(attribute) || !givesAnyValue(attribute.Type):
		if !p.given(attribute, owner) {
			return p.byDefault(attribute, owner)
		}
	}
	return p.unknown(question, attribute.Type, p.boundsOf(attribute))
}

// givesAnyValue reports whether a scenario can give whatever a default might, so that
// the default adds nothing unless a rule asks has().
func givesAnyValue(t program.Type) bool {
	return t.Kind == program.Flag || t.Kind == program.Word || t.Kind == program.Number
}

func (p *path) byDefault(attribute *program.Attribute, owner *object) value {
	return p.settle(atom{op: program.Const, of: owner, attribute: attribute}, func() (v value) {
		const deepest = 200 // defaults may need each other for ever, team after team
		p.defaulting++
		if p.defaulting > deepest {
			panic(outOfSteps)
		}
		p.at(nil, func() { v = p.eval(attribute.Default, frame{slots: []value{{object: owner}}}) })
		p.defaulting--
		return v
	})
}

// typable gives, for some kinds, the least that a scenario can type and the value to try first.
var typable = map[program.Kind]bounds{
	program.Number: {-boundless, boundless, 1},
	program.Score:  {1, boundless, 4},
	program.Length: {0, boundless, program.Inch},
}

// boundsOf says what a scenario can give an attribute, or a profile, which may go lower.
func (x *survey) boundsOf(attribute *program.Attribute) bounds {
	within, listed := typable[attribute.Type.Kind]
	if !listed {
		within = anyNumber
	}
	if onCard, set := x.leastOnCards[attribute]; set {
		within.least = min(within.least, onCard)
	}
	if attribute.Default != nil && attribute.Default.Op == program.Const {
		within.usual = attribute.Default.Value
	}
	return within
}
