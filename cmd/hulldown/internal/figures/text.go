// Package figures writes odds as text and as JSON, alike for the command line and the workbench.
package figures

import (
	"fmt"
	"math"
	"strings"
)

// Percent writes a chance to one decimal place. Only the impossible is "0%", and only the certain is "100%".
func Percent(chance float64) string {
	switch {
	case chance == 0:
		return "0%"
	case chance == 1:
		return "100%"
	case chance < 0.001:
		return "<0.1%"
	case chance > 0.999:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", 100*chance)
}

// Mean writes a mean to two decimal places. Only zero is "0".
func Mean(mean float64) string {
	switch {
	case mean == 0:
		return "0"
	case mean > 0 && mean < 0.01:
		return "<0.01"
	case mean < 0 && mean > -0.01:
		return ">-0.01"
	}
	return fmt.Sprintf("%.2f", mean)
}

// Margin writes the half-width of an interval, as in "±0.3". It rounds up, so that it never claims too much.
func Margin(halfWidth float64, decimals int) string {
	scale := math.Pow10(decimals)
	return fmt.Sprintf("±%.*f", decimals, math.Ceil(halfWidth*scale)/scale)
}

// Change writes a difference with its sign. One that would round to zero is written as less than the last place.
func Change(difference float64, decimals int) string {
	if difference == 0 {
		return "0"
	}
	text := fmt.Sprintf("%+.*f", decimals, difference)
	if strings.Trim(text, "+-0.") == "" {
		return fmt.Sprintf("%s<%.*f", text[:1], decimals, math.Pow10(-decimals))
	}
	return text
}
