package blob

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/minio/minio-go/v7/pkg/s3utils"
)

// s3Address is what an S3 URL says.
type s3Address struct {
	host           string
	secure         bool
	access, secret string
	bucket, prefix string
	region         string
}

// parseS3URL quotes no part of raw in its errors, because a mistyped URL can have the secret anywhere.
func parseS3URL(raw string) (s3Address, error) {
	parsed, err := url.Parse(raw)
	if err != nil || parsed.Fragment != "" || strings.Contains(parsed.Path, "@") {
		return s3Address{}, badURL("cannot be read (percent-encode any / ? # or % in the keys)")
	}
	query := parsed.Query()
	address := s3Address{
		host:   parsed.Host,
		secure: parsed.Scheme == "https",
		access: parsed.User.Username(),
		region: query.Get("region"),
	}
	address.secret, _ = parsed.User.Password()
	address.bucket, address.prefix, _ = strings.Cut(strings.Trim(parsed.Path, "/"), "/")
	query.Del("region")

	switch {
	case parsed.Scheme != "http" && parsed.Scheme != "https":
		return s3Address{}, badURL("is neither http nor https")
	case parsed.Hostname() == "":
		return s3Address{}, badURL("has no host")
	case address.access == "" || address.secret == "":
		return s3Address{}, badURL("needs an access key and a secret key")
	case s3utils.CheckValidBucketNameStrict(address.bucket) != nil:
		return s3Address{}, badURL("needs a bucket name of 3 to 63 lower-case letters, digits, dots and hyphens")
	case len(query) > 0:
		return s3Address{}, badURL("has an option other than region")
	}
	return address, nil
}

var errURLForm = errors.New("write it as http(s)://ACCESS:SECRET@host:port/bucket[/prefix][?region=…]")

func badURL(problem string) error {
	return fmt.Errorf("the S3 URL %s; %w", problem, errURLForm)
}
