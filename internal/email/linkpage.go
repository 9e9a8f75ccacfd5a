package email

import (
	"crypto/rand"
	_ "embed" // for the page
	"html/template"
	"net/http"
)

//go:embed linkpage.html
var linkPageSource string

var linkPage = template.Must(template.New("link").Parse(linkPageSource))

// VerificationPage is where the link of a verification letter leads.
func VerificationPage(w http.ResponseWriter, _ *http.Request) {
	serveLinkPage(w, false, `mutation($token: String!) { verifyEmail(token: $token) }`)
}

// ResetPage is where the link of a reset letter leads.
func ResetPage(w http.ResponseWriter, _ *http.Request) {
	serveLinkPage(w, true,
		`mutation($token: String!, $password: String!) { resetPassword(token: $token, newPassword: $password) { user { id } } }`)
}

// serveLinkPage never sees the token, which is in the fragment. It waits for a click, as mail scanners open links too.
func serveLinkPage(w http.ResponseWriter, reset bool, mutation string) {
	nonce := rand.Text()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'nonce-"+nonce+"'; connect-src 'self'; "+
		"form-action 'none'; base-uri 'none'; frame-ancestors 'none'")
	_ = linkPage.Execute(w, map[string]any{"Reset": reset, "Mutation": mutation, "Nonce": nonce}) // the reader may have left
}
