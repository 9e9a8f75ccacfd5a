package vector

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
)

const (
	restPort      = 6333
	grpcPort      = 6334
	defaultPrefix = "pharos"
)

var (
	prefixForm = regexp.MustCompile(`^[A-Za-z0-9_-]{1,100}$`)
	errURLForm = errors.New("write it as http(s)://[:API-KEY@]host[:6334][/collection-prefix]")
)

// qdrantAddress is what a Qdrant URL says.
type qdrantAddress struct {
	host   string // in brackets if it is an IPv6 address
	port   int
	secure bool
	key    string
	prefix string
}

// parseQdrantURL quotes no part of raw in its errors, because a mistyped URL can have the key anywhere.
func parseQdrantURL(raw string) (qdrantAddress, error) {
	parsed, err := url.Parse(raw)
	if err != nil || parsed.Fragment != "" || strings.Contains(parsed.Path+parsed.RawQuery, "@") {
		return qdrantAddress{}, badURL("cannot be read (percent-encode any / ? # or % in the key)")
	}
	password, _ := parsed.User.Password()
	address := qdrantAddress{
		host:   strings.TrimSuffix(parsed.Host, ":"+parsed.Port()),
		secure: parsed.Scheme == "https",
		key:    cmp.Or(password, parsed.User.Username()), // The colon is easy to leave out.
		prefix: cmp.Or(strings.Trim(parsed.Path, "/"), defaultPrefix),
	}
	port, err := strconv.ParseUint(cmp.Or(parsed.Port(), strconv.Itoa(grpcPort)), 10, 16)
	address.port = int(port)
	if port == restPort {
		address.port = grpcPort // Qdrant's own pages show the REST port, which does not speak gRPC.
	}

	switch {
	case parsed.Scheme != "http" && parsed.Scheme != "https":
		return qdrantAddress{}, badURL("is neither http nor https")
	case parsed.Hostname() == "":
		return qdrantAddress{}, badURL("has no host")
	case err != nil || port == 0:
		return qdrantAddress{}, badURL("has a port that is not from 1 to 65535")
	case !prefixForm.MatchString(address.prefix):
		return qdrantAddress{}, badURL("has a prefix that is not up to 100 letters, digits, hyphens and underscores")
	case parsed.RawQuery != "":
		return qdrantAddress{}, badURL("takes no options")
	}
	return address, nil
}

func badURL(problem string) error {
	return fmt.Errorf("the Qdrant URL %s; %w", problem, errURLForm)
}
