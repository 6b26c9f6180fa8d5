package cli

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"strings"
)

// A lineReader reads lines in such a way that Ctrl-C still works while it waits for one.
type lineReader struct {
	ctx     context.Context
	scanner *bufio.Scanner
	number  int // of the last line, from 1
}

func newLineReader(ctx context.Context, from io.Reader) *lineReader {
	return &lineReader{ctx: ctx, scanner: bufio.NewScanner(from)}
}

// next gives the next line that is no comment, without the space around it. After an error it must not be called again.
func (r *lineReader) next() (string, error) {
	scanned := make(chan bool, 1)
	go func() { scanned <- r.scanner.Scan() }()
	select {
	case <-r.ctx.Done():
		return "", r.ctx.Err()
	case isLine := <-scanned:
		if !isLine {
			return "", cmp.Or(fileError("read", "the answers", r.scanner.Err()), io.EOF)
		}
	}
	r.number++
	line := strings.TrimSpace(strings.TrimPrefix(r.scanner.Text(), "\uFEFF"))
	if strings.HasPrefix(line, "#") {
		return r.next()
	}
	return line, nil
}
