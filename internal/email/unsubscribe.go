package email

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
)

// UnsubscribePath is where a Mailer is to be served.
const UnsubscribePath = "/unsubscribe"

func (m *Mailer) sign(parts ...any) []byte {
	mac := hmac.New(sha256.New, m.signingKey)
	fmt.Fprintln(mac, parts...)
	return mac.Sum(nil)[:16]
}

// unsubscribeToken never expires. It signs the address too, so it is of no use to whoever reads an earlier one.
func (m *Mailer) unsubscribeToken(r recipient, k kind) string {
	return fmt.Sprintf("%d.%d.%x", r.user.ID, int(k), m.sign("unsubscribe", r.user.ID, int(k), strings.ToLower(*r.user.Email)))
}

func (m *Mailer) unsubscribeURL(r recipient, k kind) string {
	return m.PublicURL + UnsubscribePath + "?token=" + m.unsubscribeToken(r, k)
}

// ServeHTTP unsubscribes on a POST, as RFC 8058 has it. A GET only asks, because mail scanners open every link.
func (m *Mailer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Content-Security-Policy",
		"default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'")

	ctx, page := r.Context(), "ask"
	who, k, valid, err := m.readToken(ctx, r.URL.Query().Get("token"))
	if valid && r.Method == http.MethodPost {
		if page = "done"; who.preference.Declined&k.bit() == 0 {
			_, err = m.choose(ctx, who.user.ID, nil, map[kind]*bool{k: new(false)})
		}
	}
	switch {
	case err != nil:
		slog.ErrorContext(ctx, "unsubscribing failed", "error", err)
		http.Error(w, "Please try again later.\n請稍後再試。", http.StatusServiceUnavailable)
	case !valid:
		http.Error(w, "This link is incomplete or out of date. Use the one in a newer e-mail, or your account's settings.\n"+
			"連結不完整或已失效。請使用較新郵件中的連結，或前往帳號設定。",
			http.StatusNotFound)
	default:
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = htmlLayouts.ExecuteTemplate(w, page, sheet{Kind: k.String(), Language: who.language()}) // the client has gone
	}
}

func (m *Mailer) readToken(ctx context.Context, token string) (who recipient, k kind, valid bool, err error) {
	parts := strings.SplitN(token, ".", 3)
	if len(parts) != 3 {
		return who, k, false, nil
	}
	// Whatever is malformed fails the comparison below.
	userID, _ := strconv.ParseInt(parts[0], 10, 64)
	number, _ := strconv.Atoi(parts[1])
	if who, err = loadRecipient(ctx, m.DB.Client, userID); err != nil || who.user.Email == nil {
		return who, k, false, err
	}
	return who, kind(number), hmac.Equal([]byte(token), []byte(m.unsubscribeToken(who, kind(number)))), nil
}
