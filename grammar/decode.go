package grammar

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxFileSize is the size in bytes of the largest rule file or scenario that is read.
const MaxFileSize = 2 << 20

// Decode turns the bytes of a rule file or a scenario into text. It reads UTF-8, and UTF-16 that
// starts with a byte-order mark. Every line end becomes "\n", and accented letters take their
// composed form. The error, if any, is a [Diagnostics].
func Decode(name string, data []byte) (*Source, error) {
	start := Span{Source: NewSource(name, "")}
	if len(data) > MaxFileSize {
		return nil, Diagnostics{Errorf(start, "file-too-large", "this file is larger than %d MB", MaxFileSize>>20).WithHint("Split it into smaller files.")}
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, Diagnostics{Errorf(start, "encoding", "this file is not UTF-8 text").WithHint("Save the file as UTF-8.")}
	}
	lineEnds := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	source := NewSource(name, norm.NFC.String(lineEnds.Replace(string(decoded))))
	if at := strings.IndexAny(source.Text, "\x00"+string(utf8.RuneError)); at >= 0 {
		return nil, Diagnostics{Errorf(Span{source, at, at + 1}, "encoding", "this is not UTF-8 text: the file may be in an older code page, or in UTF-16 with no byte-order mark").WithHint("Save the file as UTF-8.")}
	}
	return source, nil
}
