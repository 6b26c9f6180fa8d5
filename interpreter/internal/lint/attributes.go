package lint

import "github.com/hulldown/hulldown/interpreter/internal/program"

func (t *trial) given(attribute *program.Attribute, owner string) bool {
	return attribute.Required || t.flag("has "+leadOf(owner)+"."+attribute.Name)
}

// listed reads an attribute as it is before play: what the scenario gives, or else its default.
func (t *trial) listed(attribute *program.Attribute, owner string) value {
	name := leadOf(owner) + "." + attribute.Name
	switch {
	case attribute.Default == nil:
		t.assume("has " + name)
	case t.asked[attribute] || !givesAnyValue(attribute.Type):
		if !t.given(attribute, owner) {
			return t.byDefault(attribute, owner)
		}
	}
	if kind := attribute.Type.Kind; kind == program.Dice || kind == program.Size {
		return t.world.guess(name, attribute.Type)
	}
	return t.free(name, attribute.Type, t.boundsOf(attribute))
}

// givesAnyValue reports whether a scenario can give whatever a default might, so that
// the default adds nothing unless a rule asks has().
func givesAnyValue(t program.Type) bool {
	return t.Kind == program.Flag || t.Kind == program.Word || t.Kind == program.Number
}

func (t *trial) byDefault(attribute *program.Attribute, owner string) value {
	name := "default " + owner + "." + attribute.Name
	return t.settle(name, func() (v value) {
		const deepest = 200 // defaults may need each other for ever, team after team
		if t.defaulting++; t.defaulting > deepest {
			panic(outOfSteps)
		}
		t.at(nil, func() { v = t.eval(attribute.Default, &frame{slots: []value{{thing: owner}}}) })
		t.defaulting--
		return v
	})
}

// boundsOf says what a scenario or a profile can give an attribute.
func (t *trial) boundsOf(attribute *program.Attribute) bounds {
	within := anyNumber
	switch attribute.Type.Kind {
	case program.Number:
		within.usual = 1
	case program.Score:
		within.least, within.usual = t.least(attribute, 1), 4
	case program.Length:
		within.least, within.usual = t.least(attribute, 0), program.Inch
	case program.Angle:
		if !t.world.admitsDoubt() {
			within = wholeTurn
		}
	default:
	}
	if attribute.Default != nil && attribute.Default.Op == program.Const {
		within.usual = attribute.Default.Value
	}
	return within
}

var (
	wholeTurn = bounds{most: 360*program.Degree - 1}
	halfTurn  = bounds{most: 180 * program.Degree}
)

// least allows for profiles, which may go below what a scenario can type.
func (t *trial) least(attribute *program.Attribute, typed program.Value) program.Value {
	if onCard, set := t.leastOnCards[attribute]; set {
		return min(typed, onCard)
	}
	return typed
}
