package viewer

import (
	"crypto/subtle"
	"net/http"
	"slices"
	"strings"
)

// policy lets the page load and reach nothing but this server, and forbids
// making markup or script from text.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// guard passes on only the requests of the viewer's own page, less the token that starts their path.
func (s *Server) guard(next http.Handler) http.Handler {
	next = http.StripPrefix("/"+s.token, next)
	return http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		header := rw.Header()
		header.Set("Content-Security-Policy", policy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "same-origin") // the address holds the token
		header.Set("Cache-Control", "no-store")

		token, _, inFolder := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		switch {
		case !isLoopbackName(r.Host): // another name for this address is DNS rebinding
			http.Error(rw, "The viewer answers only to 127.0.0.1 and localhost.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(rw, "The viewer answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1:
			http.Error(rw, "Open the address that graze view printed. It changes with each run.", http.StatusForbidden)
		case !inFolder:
			http.Redirect(rw, r, "/"+s.token+"/", http.StatusFound)
		default:
			next.ServeHTTP(rw, r)
		}
	})
}

// isLoopbackName allows any port, which a tunnel may have changed.
func isLoopbackName(host string) bool {
	name, port, _ := strings.Cut(host, ":")
	return slices.Contains([]string{"127.0.0.1", "localhost"}, name) && strings.Trim(port, "0123456789") == ""
}
