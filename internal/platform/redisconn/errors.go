package redisconn

import (
	"errors"
	"net/url"
	"strings"
)

// urlError is a message of this package's own, which quotes nothing from the URL.
type urlError string

func (e urlError) Error() string { return string(e) }

const (
	errScheme urlError = "it must start with redis://, redis+sentinel:// or redis+cluster:// (rediss for TLS), " +
		"followed by a host"
	errMalformed urlError = "check its port, database number and options, and percent-encode any of / ? # % & @ " +
		"in a password"
	errNoMasterName   urlError = "Sentinel needs the master_name parameter"
	errReplicaRouting urlError = "route_by_latency and route_randomly are not supported with Sentinel"
)

// withoutSecrets returns an error that is safe to print. The parsers quote the part of the URL that they reject, and
// a password with an unescaped character can spill into any part, so their words pass only when no password can be
// among them.
func withoutSecrets(err error, rawURL string) error {
	if _, own := errors.AsType[urlError](err); own {
		return err
	}
	parsed, parseErr := url.Parse(rawURL)
	if parseErr != nil || parsed.Query().Has("password") ||
		strings.Contains(parsed.EscapedPath()+parsed.RawQuery, "@") {
		return errMalformed
	}
	return err
}
