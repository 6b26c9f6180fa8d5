package grammar

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Decode turns the bytes of a rule file or a scenario into text. It reads UTF-8, and UTF-16 that
// starts with a byte-order mark. Every line end becomes "\n", and accented letters take their
// composed form. It refuses the marks that a chat or a forum puts round pasted text.
// The error, if any, is a [Diagnostics].
func Decode(name string, data []byte) (*Source, error) {
	start := Span{Source: NewSource(name, "")}
	if len(data) > MaxFileSize {
		return nil, Diagnostics{fileTooLarge.at(start)}
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, Diagnostics{notUTF8.at(start)}
	}
	text := strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
	source := NewSource(name, norm.NFC.String(text))
	if strings.ContainsRune(text, 0) {
		return nil, Diagnostics{zeroBytes.at(firstOf(source, 0))}
	}
	// This finds both bytes that are not UTF-8 and what stands in for damaged UTF-16.
	if !utf8.Valid(data) && strings.ContainsRune(text, utf8.RuneError) {
		return nil, Diagnostics{notUTF8.at(firstOf(source, utf8.RuneError))}
	}
	if problems := findMarkup(source); problems != nil {
		return nil, problems
	}
	return source, nil
}

var codeTag = regexp.MustCompile(`(?i)^(?:\[/?(?:code|quote)\b[^]]*]|</?(?:pre|code)\b[^>]*>)`)

// findMarkup finds the first mark that was pasted along with the text. Some can start a row of a sound file,
// but not its first.
func findMarkup(source *Source) Diagnostics {
	end := 0
	first := true
	for line := range strings.Lines(source.Text) {
		end += len(line)
		row := strings.TrimLeftFunc(line, isBlank)
		start := end - len(row)
		refuse := func(c complaint, mark string) Diagnostics {
			return Diagnostics{c.at(Span{source, start, start + len(mark)}, mark)}
		}
		row = strings.TrimSpace(row)
		switch {
		case row == "" || strings.HasPrefix(row, "#") || strings.HasPrefix(row, "//"):
			continue
		case strings.HasPrefix(row, "```"), strings.HasPrefix(row, "~~~"):
			return refuse(markdownFence, row[:3])
		case first && row[0] == '`':
			return refuse(markdownFence, "`")
		case first && row[0] == '>':
			return refuse(quotedReply, ">")
		case first && slices.Contains([]string{"yaml", "yml", "json", "copy code"}, strings.ToLower(row)):
			return refuse(fenceLabel, row)
		case (first || strings.HasPrefix(row[1:], "/")) && codeTag.MatchString(row):
			return refuse(forumTag, codeTag.FindString(row))
		}
		first = false
	}
	return nil
}

func firstOf(source *Source, r rune) Span {
	at := strings.IndexRune(source.Text, r)
	_, size := utf8.DecodeRuneInString(source.Text[at:])
	return Span{source, at, at + size}
}

// Encode turns text into the bytes of a file, with the encoding and the line ends of an earlier version of it.
func Encode(text string, earlier []byte) []byte {
	if bytes.Contains(earlier, []byte("\r\n")) || bytes.Contains(earlier, []byte("\r\x00\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	for _, marked := range []encoding.Encoding{
		unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		// These can encode anything, and start with their byte-order mark.
		if blank, _ := marked.NewEncoder().Bytes([]byte(" ")); bytes.HasPrefix(earlier, blank[:2]) {
			data, _ := marked.NewEncoder().Bytes([]byte(text))
			return data
		}
	}
	return []byte(text)
}
