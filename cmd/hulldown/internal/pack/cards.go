package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/render"
	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
	"github.com/hulldown/hulldown/interpreter"
)

// A deck sets the cards of one ruleset.
type deck struct {
	*Pack
	interpreter.Vocabulary
}

// cardsChapter has the club's armies, platoons and teams, and those that they are made of.
// Rules with no house rules and no units of the club's are a whole game, and get every card.
func (p *Pack) cardsChapter() render.Chapter {
	d := deck{p, p.rules.Vocabulary()}
	wanted := slices.Clone(p.house.Units)
	isWanted := func(card interpreter.Card) bool {
		return slices.Contains(wanted, card.Name) || len(p.house.Units)+len(p.house.Rules) == 0
	}
	var armies, platoons, teams []render.Article
	for _, army := range d.Armies {
		if isWanted(army.Card) {
			armies = append(armies, d.armyCard(army))
			wanted = append(wanted, result.Map(army.Platoons, func(c interpreter.Contingent) string { return c.Platoon })...)
		}
	}
	for _, platoon := range d.Platoons {
		if isWanted(platoon.Card) {
			platoons = append(platoons, d.platoonCard(platoon))
			wanted = append(wanted, result.Map(platoon.Members, func(m interpreter.Member) string { return m.Base })...)
		}
	}
	for _, profile := range d.Profiles {
		if isWanted(profile.Card) {
			teams = append(teams, d.teamCard(profile))
		}
	}
	articles := slices.Concat(headed("Armies", armies), headed("Platoons", platoons), headed("Teams", teams))
	return render.Chapter{Title: "Unit cards", Layout: render.Cards, Articles: articles}
}

func nameOf(card interpreter.Card) string { return cmp.Or(card.Title, capital(words(card.Name))) }

// face starts the article of a card.
func (d deck) face(card interpreter.Card, points string) render.Article {
	labels := []string{capital(card.Nation), card.Kind, points}
	if numbers := d.rulesBehind(card.Name); len(numbers) > 0 {
		labels = append(labels, "house "+ruleNumbers(numbers))
	}
	labels = slices.DeleteFunc(labels, func(label string) bool { return label == "" })
	return render.Article{Title: nameOf(card), Aside: strings.Join(labels, " · "), Paragraphs: paragraphsOf(card.Doc)}
}

func price(points int) string {
	if points == 0 {
		return ""
	}
	return render.Count(points, "point")
}

func (d deck) armyCard(army interpreter.Army) render.Article {
	total := price(army.Points)
	if army.Limit > 0 && army.Limit != army.Points {
		total = fmt.Sprintf("%d of %s", army.Points, price(army.Limit))
	}
	table := render.Table{Columns: slices.Concat(columns(render.Label, "Platoon"), columns(render.Figure, "Points"))}
	for _, contingent := range army.Platoons {
		i := slices.IndexFunc(d.Platoons, func(r interpreter.Roster) bool { return r.Name == contingent.Platoon })
		platoon := d.Platoons[i]
		name := strings.TrimPrefix(fmt.Sprintf("%d × %s", contingent.Count, nameOf(platoon.Card)), "1 × ")
		points := absent()
		if platoon.Points > 0 {
			points = cell(fmt.Sprint(contingent.Count * platoon.Points))
		}
		table.Rows = append(table.Rows, []render.Cell{cell(name), points})
	}
	article := d.face(army.Card, total)
	article.Tables = []render.Table{table}
	return article
}

func (d deck) platoonCard(platoon interpreter.Roster) render.Article {
	table := render.Table{Columns: columns(render.Label, "")}
	for _, member := range platoon.Members {
		i := slices.IndexFunc(d.Profiles, func(p interpreter.Profile) bool { return p.Name == member.Base })
		teams := cell(fmt.Sprintf("%d × %s", member.Count, cmp.Or(member.Title, nameOf(d.Profiles[i].Card))))
		extras := result.Extras(member.Profile, d.Profiles[i])
		if member.Carrier != "" {
			extras = slices.Insert(extras, 0, "carried by "+member.Carrier)
		}
		teams.Detail = capital(words(strings.Join(extras, ", ")))
		table.Rows = append(table.Rows, []render.Cell{teams})
	}
	own := result.Filter(platoon.Settings, func(s interpreter.Setting) bool { return s.Attribute != "points" })
	if len(own) > 0 {
		table.Notes = []string{capital(words(strings.Join(result.Map(own, result.Rating), ", "))) + "."}
	}
	article := d.face(platoon.Card, price(platoon.Points))
	article.Tables = []render.Table{table}
	return article
}

func (d deck) teamCard(profile interpreter.Profile) render.Article {
	const mostInRow = 5
	article := d.face(profile.Card, "")
	ratings, specials := d.printed(d.withUsual(profile.Settings), "team", d.Team)
	last := max(len(ratings)-1, 0)
	rows := last/mostInRow + 1
	for row := range slices.Chunk(ratings, last/rows+1) {
		table := render.Table{Rows: make([][]render.Cell, 1)}
		for _, rating := range row {
			table.Columns = append(table.Columns, columns(render.Figure, rating.Attribute)...)
			table.Rows[0] = append(table.Rows[0], cell(rating.Value))
		}
		article.Tables = append(article.Tables, table)
	}
	weapons := d.weaponsTable(profile.Weapons)
	if specials != "" {
		weapons.Notes = []string{specials + "."}
	}
	article.Tables = append(article.Tables, weapons)
	return article
}

// withUsual adds what a card takes by default: its scores, and the words, such as a grade, that other cards give.
func (d deck) withUsual(settings []interpreter.Setting) []interpreter.Setting {
	settings = slices.Clone(settings)
	for _, attribute := range d.Team {
		isIt := func(s interpreter.Setting) bool { return s.Attribute == attribute.Name }
		givesIt := func(p interpreter.Profile) bool { return slices.ContainsFunc(p.Settings, isIt) }
		isWanted := attribute.Type == "score" || attribute.Choices != nil && slices.ContainsFunc(d.Profiles, givesIt)
		if isWanted && attribute.Default != "" && !attribute.Derived && !slices.ContainsFunc(settings, isIt) {
			settings = append(settings, interpreter.Setting{Attribute: attribute.Name, Value: attribute.Default})
		}
	}
	return settings
}

func (d deck) weaponsTable(weapons []interpreter.Card) render.Table {
	table := render.Table{Columns: columns(render.Label, "Weapon")}
	for _, weapon := range weapons {
		ratings, specials := d.printed(weapon.Settings, "weapon", d.Weapon)
		row := []render.Cell{{Text: nameOf(weapon), Detail: specials}}
		for _, rating := range ratings {
			heading := render.Column{Heading: rating.Attribute, Kind: render.Figure}
			if !slices.Contains(table.Columns, heading) {
				table.Columns = append(table.Columns, heading)
			}
			column := slices.Index(table.Columns, heading)
			row = padded(row, column+1)
			row[column] = cell(rating.Value)
		}
		table.Rows = append(table.Rows, row)
	}
	table.Rows = result.Map(table.Rows, func(row []render.Cell) []render.Cell { return padded(row, len(table.Columns)) })
	return table
}

func padded(row []render.Cell, length int) []render.Cell {
	for len(row) < length {
		row = append(row, absent())
	}
	return row
}

// printed gives some settings as a card prints them: joined as the notations say, and with the flags apart.
func (d deck) printed(settings []interpreter.Setting, owner string, attributes []interpreter.Attribute,
) (ratings []interpreter.Setting, specials string) {
	values := map[string]string{}
	for _, setting := range settings {
		values[setting.Attribute] = setting.Value
	}
	headings := map[string]string{}
	for _, notation := range d.Notations {
		parts := result.Map(notation.Parts, func(part string) string { return values[part] })
		if notation.Owner != owner || len(parts) == 0 || slices.Contains(parts, "") {
			continue
		}
		for _, part := range append([]string{notation.Name}, notation.Parts...) {
			delete(values, part)
		}
		values[notation.Parts[0]] = strings.Join(parts, "/")
		headings[notation.Parts[0]] = notation.Name
	}
	var flags []string
	for _, setting := range settings {
		i := slices.IndexFunc(attributes, func(a interpreter.Attribute) bool { return a.Name == setting.Attribute })
		attribute := attributes[i]
		name := words(cmp.Or(headings[attribute.Name], attribute.Name))
		switch value := values[attribute.Name]; {
		case value == "":
		case attribute.Type != "bool":
			ratings = append(ratings, interpreter.Setting{Attribute: capital(name), Value: capital(words(value))})
		case value == "true":
			flags = append(flags, name)
		case attribute.Default != "false":
			flags = append(flags, "no "+name)
		}
	}
	return ratings, capital(strings.Join(flags, ", "))
}
