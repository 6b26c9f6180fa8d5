//go:build !js

package workbench

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// contentPolicy lets the page run its own files and talk to its own server, and turn no string into markup.
// The digest is that of the pack's style, since a tab that the page opens has the page's policy.
const contentPolicy = "default-src 'none'; script-src 'self'; img-src 'self' data:; " +
	"style-src 'self' 'sha256-0WKb7OBbNxSt2UNh07nzWvqa7huxajyckvcb3sH+BuQ='; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; " +
	"require-trusted-types-for 'script'"

// guard keeps other sites that are open in the player's browser from using the workbench.
func (s *server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		origin := r.Header.Get("Origin")
		switch {
		case !s.isOwnHost(r):
			const refusal = "The workbench does not answer to this name. Use the address that it printed."
			http.Error(w, refusal, http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "The workbench answers only its own page.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOwnHost refuses a stranger's name that has been pointed at this machine.
// Any port will do, since it may be forwarded.
func (s *server) isOwnHost(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	if address := net.ParseIP(host); address != nil {
		reached, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		return address.IsLoopback() || reached != nil && address.Equal(reached.IP)
	}
	return strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, s.host)
}
