// Package docs holds the part of the manual that the program quotes.
package docs

import _ "embed" // for the page

// Diagnostics is the page that explains each code.
//
//go:embed reference/diagnostics.md
var Diagnostics string
