package narrate

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

const arrow = " → "

// Words turns a name from a rule file into words.
func Words(name string) string { return strings.ReplaceAll(name, "_", " ") }

func title(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + Words(name[size:])
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

var sentenceEnd = regexp.MustCompile(`[.!?] [\p{Lu}(]`)

// sentence gives the first sentence of a line's comment, or else its name.
func sentence(line *program.Line) string {
	const longest = 200
	text := oneLine(line.Doc)
	if text == "" {
		return title(line.Name) + "."
	}
	if end := sentenceEnd.FindStringIndex(text); end != nil {
		text = text[:end[0]+1]
	}
	if letters := []rune(text); len(letters) > longest {
		return string(letters[:longest]) + "…"
	}
	return text
}

// hundredths rounds a measurement as finely as a player cares for. Adding 0 turns -0 into 0.
func hundredths(amount float64) string {
	return strconv.FormatFloat(math.Round(amount*100)/100+0, 'f', -1, 64)
}

// Possessive gives "scout's" or "scouts'".
func Possessive(name string) string {
	if strings.HasSuffix(name, "s") {
		return name + "'"
	}
	return name + "'s"
}

// Counted writes a number with its noun, as in "1 die" and "2 dice".
func Counted(count int, one, many string) string {
	if count == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", count, many)
}

func either(holds bool, yes, no string) string {
	if holds {
		return yes
	}
	return no
}

func timesOver(times int) string {
	if times == 1 {
		return ""
	}
	return fmt.Sprintf(" %d times", times)
}

// Series joins one or more items, as in "a, b and c".
func Series(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// listed joins a few items, and counts the rest.
func listed(items []string) string {
	const most = 8
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}

func recite(facts []fact) string {
	texts := make([]string, len(facts))
	for i, f := range facts {
		texts[i] = f.text
	}
	return strings.Join(texts, "; ")
}

// as gives facts as the end of a sentence.
func as(facts []fact) string {
	if len(facts) == 0 {
		return ""
	}
	return ", as " + recite(facts)
}

func notApplied(line *program.Line, facts []fact) string {
	return fmt.Sprintf("not %q%s", Words(line.Name), as(facts))
}
