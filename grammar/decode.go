package grammar

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Decode turns the bytes of a rule file or a scenario into text. It reads UTF-8, and UTF-16 that
// starts with a byte-order mark. Every line end becomes "\n", and accented letters take their
// composed form. The error, if any, is a [Diagnostics].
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
	return source, nil
}

func firstOf(source *Source, r rune) Span {
	at := strings.IndexRune(source.Text, r)
	_, size := utf8.DecodeRuneInString(source.Text[at:])
	return Span{source, at, at + size}
}
