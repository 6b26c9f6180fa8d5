package scenario

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/hulldown/hulldown/grammar"
	"github.com/hulldown/hulldown/interpreter/internal/rules/notation"
	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// A schema is the part of JSON Schema, draft 7, that scenarios need.
type schema struct {
	Dialect     string            `json:"$schema,omitempty"`
	Ref         string            `json:"$ref,omitempty"`
	Title       string            `json:"title,omitempty"`
	Description string            `json:"description,omitempty"`
	Type        []string          `json:"type,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	EnumDocs    []string          `json:"enumDescriptions,omitempty"` // an extension that editors show
	Pattern     string            `json:"pattern,omitempty"`
	Minimum     *int              `json:"minimum,omitempty"`
	Maximum     int               `json:"maximum,omitempty"`
	Default     json.RawMessage   `json:"default,omitempty"`
	Items       *schema           `json:"items,omitempty"`
	MinItems    int               `json:"minItems,omitempty"`
	MaxItems    int               `json:"maxItems,omitempty"`
	Properties  map[string]schema `json:"properties,omitempty"`
	Others      any               `json:"additionalProperties,omitempty"` // false, or a schema
	Required    []string          `json:"required,omitempty"`
	AnyOf       []schema          `json:"anyOf,omitempty"`
	If          *schema           `json:"if,omitempty"`
	Else        *schema           `json:"else,omitempty"`
	Definitions map[string]schema `json:"definitions,omitempty"`
}

// Schema describes the scenarios of a ruleset to an editor, as JSON Schema, draft 7.
// It knows each name in the ruleset's own spelling only, although Bind takes others.
func Schema(p *program.Program) ([]byte, error) {
	entry := schema{AnyOf: []schema{{Ref: "#/definitions/name"}, {Ref: "#/definitions/team"}}}
	entries := listOf(entry)
	entries.MinItems = 1
	teams := schema{AnyOf: append(entry.AnyOf, entries)}
	root := object(map[string]schema{
		schemaKey: typed("string").about("Where an editor finds this schema."),
		"name":    nameSchema.about("What the scenario is called."),
		"rules":   namesSchema.about("A built-in ruleset, a .rules file relative to this one, or a list of them."),
		"play":    playSchema(p),
		"range": lengthSchema.about("The distance between the sides, " +
			"where teams have no positions and no range of their own. 0 if left out."),
		"facts":   recordSchema(p, program.Facts).about("What holds for the whole scenario."),
		attackers: teams.about("The teams that attack."),
		defenders: teams.about("The teams that are attacked."),
		"platoons": schema{Type: []string{"object"},
			Others: recordSchema(p, program.Platoon)}.about("The attributes of platoons, by name."),
		"table":   pairSchema.about("The width and depth of the table. It has no edges if left out."),
		"terrain": listOf(terrainSchema()).about("Outlines on the table."),
		"dice": listOf(typed("integer", "array", "object")).
			about("Play with just these dice, in this order. A list or a mapping by team is a handful."),
		"allocations": listOf(typed("object", "string")).
			about("Who took each hit: for each allocation, the teams that were hit, with those that scored."),
		setKey:     typed("object").about("Changes to the scenario, as --set makes them, such as {scouts.count: 3}."),
		stateKey:   stateSchema(p),
		tacticsKey: tacticsSchema(),
		"goal":     goalSchema(p),
		"choices": listOf(typed("string", "number", "boolean")).
			about("What the players chose, in this order. Any later choice is made as usual."),
		"expect": expectSchema(p),
	})
	root.Dialect = "http://json-schema.org/draft-07/schema#"
	root.Title = "Hulldown scenario"
	root.Required = []string{attackers, defenders}
	root.Definitions = map[string]schema{
		"name": unitSchema(p), "team": teamSchema(p, false), "passenger": teamSchema(p, true),
		"weapon": weaponSchema(p),
	}
	text, err := json.MarshalIndent(root, "", "  ")
	return append(text, '\n'), err
}

var (
	nameSchema   = typed("string", "number")
	namesSchema  = schema{AnyOf: []schema{typed("string"), listOf(typed("string"))}}
	flagSchema   = schema{AnyOf: []schema{typed("boolean"), {Enum: []string{"yes", "no"}}}}
	lengthSchema = schema{Type: []string{"number", "string"}, Pattern: `^[+-]?\.?[0-9]`}
	pairSchema   = schema{Type: []string{"array"}, Items: &lengthSchema, MinItems: 2, MaxItems: 2}

	kindSchemas = map[program.Kind]schema{
		program.Flag:   flagSchema,
		program.Number: typed("integer"),
		program.Score: {
			Type: []string{"integer", "string"}, Minimum: new(1), Pattern: `^([1-9][0-9]* *\+?|[Aa][Uu][Tt][Oo])$`,
		},
		program.Length: lengthSchema,
		program.Angle:  lengthSchema,
		program.Dice:   {Type: []string{"integer", "string"}, Pattern: `^([0-9]* *[Dd][0-9]+( *[+-] *[0-9]+)?|[+-]?[0-9]+)$`},
		program.Size:   pairSchema,
		program.Force:  nameSchema,
	}
)

func typed(types ...string) schema { return schema{Type: types} }

func listOf(item schema) schema { return schema{Type: []string{"array"}, Items: &item} }

func object(properties map[string]schema) schema {
	return schema{Type: []string{"object"}, Properties: properties, Others: false}
}

func (s schema) about(description string) schema {
	s.Description = description
	return s
}

// oneOfNames offers names with their docs. With none to offer it takes any text, since an empty enum is not allowed.
func oneOfNames(names, docs []string) schema {
	return schema{Type: []string{"string"}, Enum: names, EnumDocs: docs}
}

func unitSchema(p *program.Program) schema {
	cards := append(readyMade(p), armyCards(p)...)
	return oneOfNames(namesOf(cards, cardName), namesOf(cards, func(card *program.Card) string { return card.Doc }))
}

func playSchema(p *program.Program) schema {
	plays := playable(p)
	docs := namesOf(plays, func(block *program.Block) string { return block.Doc })
	return oneOfNames(namesOf(plays, blockName), docs).about("The sequence to play.")
}

func tacticsSchema() schema {
	one := oneOfNames(tactics.Enum.Values,
		[]string{"Every choice is the best for the goal.", "Every choice is the usual one, as the rules give it."})
	bySide := object(map[string]schema{attackers: one, defenders: one})
	return schema{AnyOf: []schema{one, bySide}, Default: json.RawMessage(`"best"`)}.
		about("How the players choose: both alike, or side by side.")
}

func goalSchema(p *program.Program) schema {
	var names, docs []string
	for _, line := range p.WrittenLines() {
		if line.Block.Kind == grammar.Goals && !slices.Contains(names, line.Name) {
			names = append(names, line.Name)
			docs = append(docs, line.Doc)
		}
	}
	if p.Losses != nil {
		names = append(names, program.PointsGoal)
		docs = append(docs, "Points destroyed, less points lost.")
	}
	return oneOfNames(names, docs).about("What the players play for. The play's first goal if left out.")
}

func recordSchema(p *program.Program, kind program.Kind) schema {
	record := object(map[string]schema{})
	for _, attribute := range p.AttributesOf[kind] {
		if attribute.Local {
			continue
		}
		record.Properties[attribute.Name] = attributeSchema(attribute)
		if attribute.Required {
			record.Required = append(record.Required, attribute.Name)
		}
	}
	allow := func(key string, printed schema, doc string) {
		if own, taken := record.Properties[key]; taken {
			record.Properties[key] = schema{AnyOf: []schema{own, printed}, Default: own.Default}.about(own.Description)
		} else {
			record.Properties[key] = printed.about(doc)
		}
	}
	for _, joined := range p.Notations[kind] {
		printed := attributeSchema(joined.Parts[0])
		keys := []string{joined.Name}
		if len(joined.Parts) > 1 {
			printed = schema{Type: []string{"string"}, Pattern: "/"}
			keys = slices.Compact(append(keys, joined.Parts[0].Name))
		}
		for _, key := range keys {
			allow(key, printed, joined.Doc)
		}
	}
	book := notation.BookOf(p, nil)
	for name := range record.Properties {
		if key := book.Key(kind, name); key != nil && key.Words() != nil {
			allow(name, wordsSchema(key.Words()), "")
		}
	}
	return record
}

// wordsSchema takes any of some words in any letter case, perhaps beside a number.
func wordsSchema(words []string) schema {
	patterns := namesOf(words, func(word string) string {
		var pattern strings.Builder
		for _, r := range strings.ToLower(word) {
			if r == '_' {
				pattern.WriteString("[_ -]")
			} else {
				fmt.Fprintf(&pattern, "[%c%c]", unicode.ToUpper(r), r)
			}
		}
		return pattern.String()
	})
	if slices.Contains(words, notation.Dash) {
		patterns = append(patterns, "[-‐-―−]+")
	}
	const number = `[0-9 +()]*`
	return schema{Type: []string{"string"}, Pattern: "^" + number + "(" + strings.Join(patterns, "|") + ")" + number + "$"}
}

// stateSchema lets any name have any state, since only a scenario knows what its names stand for.
func stateSchema(p *program.Program) schema {
	changes := object(map[string]schema{
		mountedKey: flagSchema.about("False for a passenger that has got off."),
		"at":       pairSchema.about("Where a passenger that has got off stands."),
	})
	for _, attribute := range p.Attributes[program.EngineAttributes:] {
		if !attribute.State || attribute.Local {
			continue
		}
		own := attributeSchema(attribute)
		if namesake, shared := changes.Properties[attribute.Name]; shared {
			own = schema{AnyOf: []schema{namesake, own}}
		}
		changes.Properties[attribute.Name] = own
	}
	return schema{Type: []string{"object"}, Others: changes}.
		about("What earlier plays have changed, by team, entry, TEAM.WEAPON, platoon or `facts`.")
}

func attributeSchema(attribute *program.Attribute) schema {
	t := attribute.Type
	s := kindSchemas[t.Kind]
	if t.Kind == program.Word {
		s.Enum = t.Enum.Values
		if strings.Join(t.Enum.Docs, "") != "" {
			s.EnumDocs = t.Enum.Docs
		}
	}
	s.Description = attribute.Doc
	switch usual := attribute.Default; {
	case usual == nil:
	case usual.Op != program.Const:
		s.Description = strings.TrimSpace(fmt.Sprintf("%s If left out: %s", s.Description, usual.Span.Text()))
	case t.Kind == program.Flag || t.Kind == program.Number:
		s.Default = json.RawMessage(t.Format(usual.Value))
	case t.Kind == program.Size:
		width, depth := usual.Value.Size()
		s.Default = fmt.Appendf(nil, "[%g, %g]", width.Inches(), depth.Inches())
	default:
		s.Default = json.RawMessage(strconv.Quote(t.Format(usual.Value)))
	}
	return s
}

func weaponSchema(p *program.Program) schema {
	weapon := recordSchema(p, program.Weapon)
	weapon.Properties["name"] = nameSchema.about("What the weapon is called.")
	return weapon
}

func teamSchema(p *program.Program, mounted bool) schema {
	team := recordSchema(p, program.Team)
	// A profile gives a name, and may give what is required.
	team.If = &schema{Required: []string{"profile"}}
	team.Else = &schema{Required: append(team.Required, "name")}
	team.Required = nil
	keys := team.Properties
	if !mounted && len(p.Rosters) > 0 {
		team.If = &schema{
			AnyOf: []schema{
				*team.If, {Required: []string{"platoon"}, Properties: map[string]schema{"platoon": {Ref: "#/definitions/name"}}},
			},
		}
		for name, ofPlatoon := range recordSchema(p, program.Platoon).Properties {
			if _, taken := keys[name]; !taken {
				keys[name] = ofPlatoon
			}
		}
	}
	keys["name"] = nameSchema.about("What the team is called. The profile's name if left out.")
	keys["count"] = schema{Type: []string{"integer"}, Minimum: new(0), Maximum: MostTeams,
		Default: json.RawMessage("1")}.about("How many such teams there are. They are numbered from 1.")
	keys["profile"] = unitSchema(p).
		about("A ready-made team, platoon or army of the ruleset. Keys given here override it.")
	keys["platoon"] = nameSchema.about("The platoon that it is in.")
	keys["weapons"] = listOf(schema{AnyOf: []schema{typed("string"),
		{Ref: "#/definitions/weapon"}}}).about("Its weapons, in place of the profile's.")
	keys["base"] = pairSchema.about("The width and depth of its base.")
	if _, taken := keys[rangeKey]; !taken && !mounted {
		keys[rangeKey] = lengthSchema.about("How far it is from the enemy, where teams have no positions. " +
			"Between two teams the greater counts. A weapon's range goes under `weapons`.")
	}
	if !mounted {
		keys[passengers] = listOf(schema{AnyOf: []schema{{Ref: "#/definitions/name"},
			{Ref: "#/definitions/passenger"}}}).about("The teams that it carries.")
		keys["at"] = schema{AnyOf: []schema{pairSchema,
			listOf(pairSchema)}}.about("The centre of its base, or a list with one point for each team.")
		keys["facing"] = lengthSchema.
			about("Degrees clockwise from the +y direction. If left out, it faces the nearest enemy.")
	}
	return team
}

func terrainSchema() schema {
	outline := listOf(pairSchema)
	outline.MinItems = 3
	terrain := object(map[string]schema{
		"name":       nameSchema.about("What the terrain is called."),
		"impassable": flagSchema.about("No base may lie on it."),
		"outline":    outline.about("Its corners, in order around the edge."),
	})
	terrain.Required = []string{"outline"}
	return terrain
}

func expectSchema(p *program.Program) schema {
	outcome := schema{Type: []string{"string", "number", "boolean", "object"}, Others: typed("string", "number")}
	expect := object(map[string]schema{
		"acts":       namesSchema.about("Rules, as block.line, that must act."),
		"never_acts": namesSchema.about("Rules, as block.line, that must never act."),
		"endless":    typed("string", "number").about("The chance that the play never ends."),
		"goal":       typed("string", "number").about("The mean of the goal."),
		"illegal":    typed("string", "boolean").about("The rule that the given allocation breaks, or true or false."),
		"hits":       outcome.about("The number of hits allocated."),
	})
	for _, line := range p.WrittenLines() {
		if line.Block.Kind == grammar.Report {
			expect.Properties[line.Name] = outcome.about(line.Doc)
		}
	}
	expect.Others = outcome
	return expect.about("What `hulldown test` checks: for each outcome, its one value or the chance of each.")
}
