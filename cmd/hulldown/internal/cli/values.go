package cli

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/hulldown/hulldown/cmd/hulldown/internal/result"
)

// These read the values of flags. kong's own readers take 010 for 8, and their messages name Go's types.

// decodeText refuses an empty value, which is most often a shell variable that was never set.
func decodeText(call *kong.DecodeContext, target reflect.Value) error {
	token := call.Scan.Pop()
	if !token.IsValue() || token.String() == "" {
		return errors.New("it needs a value")
	}
	text := token.String()
	if call.Value.Enum != "" {
		text = strings.ToLower(text)
	}
	target.SetString(text)
	return nil
}

func decodeNumber(call *kong.DecodeContext, target reflect.Value) error {
	token := call.Scan.Pop()
	if token.IsEOL() {
		return errors.New("it needs a number")
	}
	text := strings.TrimSpace(token.String())
	if target.CanFloat() {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("`%s` is not a number", text)
		}
		target.SetFloat(x)
		return nil
	}
	n, err := strconv.ParseUint(text, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange), err == nil && target.CanInt() && n > math.MaxInt:
		return fmt.Errorf("`%s` is too large", text)
	case err != nil:
		return fmt.Errorf("`%s` is not a whole number of 0 or more, in plain digits", text)
	}
	target.Set(reflect.ValueOf(n).Convert(target.Type()))
	return nil
}

// faces are the value of --dice. They may be empty, and are nil only if the flag is left out.
type faces []int

// Decode implements [kong.MapperValue].
func (f *faces) Decode(call *kong.DecodeContext) error {
	token := call.Scan.Pop()
	if token.IsEOL() {
		return errors.New(`it needs a list such as 4,2,6, or "" for no dice yet`)
	}
	*f = faces{}
	list := strings.Trim(token.String(), "[] ")
	for word := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		face, err := strconv.Atoi(word)
		if err != nil {
			return fmt.Errorf("`%s` is not the face of a die: give whole numbers, as in 4,2,6", word)
		}
		*f = append(*f, face)
	}
	return nil
}

// answers are the value of --choices. They may be empty, and are nil only if the flag is left out.
type answers []string

// Decode implements [kong.MapperValue].
func (a *answers) Decode(call *kong.DecodeContext) error {
	token := call.Scan.Pop()
	if token.IsEOL() {
		return errors.New(`it needs a list such as m10,break_off, or "" for none`)
	}
	text := token.String()
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") { // as a story ends
		text = text[1 : len(text)-1]
	}
	list := csv.NewReader(strings.NewReader(text))
	list.TrimLeadingSpace = true
	texts, err := list.Read()
	if err != nil && !errors.Is(err, io.EOF) {
		return errors.New("a choice with a comma or a quote goes in double quotes, with its own quotes doubled")
	}
	*a = append(answers{}, result.Map(texts, strings.TrimSpace)...)
	return nil
}
