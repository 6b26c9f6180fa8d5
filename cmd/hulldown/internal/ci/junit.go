package ci

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/hulldown/hulldown/grammar"
)

// A Status says how a scenario fared.
type Status string

// The statuses.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"  // some check did not hold
	Broken  Status = "error"   // it could not be run
	Skipped Status = "skipped" // it has no `expect`
)

// A Case is the test of one scenario, ready for encoding/json.
type Case struct {
	Name     string    `json:"name"`
	File     string    `json:"file"`
	Line     int       `json:"line"`
	Status   Status    `json:"status"`
	Checks   int       `json:"checks"`
	Findings []Finding `json:"findings"`

	Faults grammar.Diagnostics `json:"-"`
	Time   time.Duration       `json:"-"`
}

// NewCase makes the case of the scenario at a place.
func NewCase(name string, at grammar.Position, status Status, faults grammar.Diagnostics) Case {
	return Case{Name: name, File: at.File, Line: at.Line, Status: status, Findings: Findings(faults), Faults: faults}
}

const gateCode = "gate"

// FailedGate makes the case of a condition on the whole run, so that a reader of the results sees why the run failed.
func FailedGate(name, message string) *Case {
	fault := grammar.Diagnostic{Severity: grammar.Error, Code: gateCode, Message: message}
	return &Case{Name: name, File: "hulldown test", Status: Failed, Faults: grammar.Diagnostics{fault}}
}

// Totals counts cases.
type Totals struct {
	Tests   int `json:"tests"   xml:"tests,attr"`
	Failed  int `json:"failed"  xml:"failures,attr"`
	Errors  int `json:"errors"  xml:"errors,attr"`
	Skipped int `json:"skipped" xml:"skipped,attr"`
	Passed  int `json:"passed"  xml:"-"`
}

// Count adds cases up by their status.
func Count(cases []Case) Totals {
	with := map[Status]int{}
	for _, c := range cases {
		with[c.Status]++
	}
	return Totals{
		Tests:   len(cases),
		Failed:  with[Failed],
		Errors:  with[Broken],
		Skipped: with[Skipped],
		Passed:  with[Passed],
	}
}

type (
	testSuites struct {
		XMLName  xml.Name    `xml:"testsuites"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Errors   int         `xml:"errors,attr"`
		Time     seconds     `xml:"time,attr"`
		Suites   []testSuite `xml:"testsuite"`
	}
	testSuite struct {
		Name string `xml:"name,attr"`
		Totals
		Time  seconds    `xml:"time,attr"`
		Cases []testCase `xml:"testcase"`
	}
	testCase struct {
		Name    string   `xml:"name,attr"`
		Class   string   `xml:"classname,attr"`
		Time    seconds  `xml:"time,attr"`
		Failure *problem `xml:"failure"`
		Error   *problem `xml:"error"`
		Skipped *problem `xml:"skipped"`
	}
	problem struct {
		Message string `xml:"message,attr"`
		Type    string `xml:"type,attr,omitempty"`
		Detail  string `xml:",chardata"`
	}
)

// seconds are written with three decimals, which is the most that some readers take.
type seconds time.Duration

func (s seconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", time.Duration(s).Seconds()), nil
}

// JUnit writes cases as JUnit XML, with a suite for each file.
func JUnit(out io.Writer, cases []Case) error {
	all := Count(cases)
	report := testSuites{Tests: all.Tests, Failures: all.Failed, Errors: all.Errors}
	for len(cases) > 0 {
		suite := testSuite{Name: cases[0].File}
		size := 0
		for ; size < len(cases) && cases[size].File == suite.Name; size++ {
			suite.Cases = append(suite.Cases, cases[size].junit())
			suite.Time += seconds(cases[size].Time)
		}
		report.Time += suite.Time
		suite.Totals = Count(cases[:size])
		cases = cases[size:]
		report.Suites = append(report.Suites, suite)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, text)
	return err
}

func (c Case) junit() testCase {
	written := testCase{Name: c.Name, Class: c.File, Time: seconds(c.Time)}
	if c.Status == Skipped {
		written.Skipped = &problem{Message: "it has no `expect`"}
	}
	if len(c.Faults) == 0 {
		return written
	}
	messages := make([]string, len(c.Faults))
	for i, fault := range c.Faults {
		messages[i] = fault.Message
	}
	found := &problem{Message: strings.Join(messages, "; "), Type: c.Faults[0].Code, Detail: c.Faults.Error()}
	if c.Status == Failed {
		written.Failure = found
	} else {
		written.Error = found
	}
	return written
}
