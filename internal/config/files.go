package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

const maxSecretBytes = 64 << 10

// secrets are the settings that can hold one.
var secrets = []string{
	"PHAROS_MYSQL_DSN", "PHAROS_REDIS_URL", "PHAROS_S3_URL", "PHAROS_JWT_SECRET", "PHAROS_QDRANT_URL",
	"PHAROS_EMBEDDING_URL", "PHAROS_EMBEDDING_KEY", "PHAROS_SMTP_URL", "PHAROS_AMQP_URL",
}

// ReadSecretFiles sets each such variable from the file that its _FILE form names. Its errors show neither a file's
// content nor its name, which may be a secret that was put in the wrong variable.
func ReadSecretFiles() error {
	for _, name := range secrets {
		path := os.Getenv(name + "_FILE")
		if path == "" {
			continue
		}
		if os.Getenv(name) != "" {
			return fmt.Errorf("both %s and %[1]s_FILE are set; keep one", name)
		}
		content, err := readStart(path, maxSecretBytes+1)
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err
		}
		// Some editors begin a file with a byte order mark.
		value := strings.TrimSpace(strings.TrimPrefix(string(content), "\uFEFF"))
		switch {
		case err != nil:
			return fmt.Errorf("%s_FILE cannot be read: %w", name, err)
		case value == "": // to go on would quietly use the embedded store
			return fmt.Errorf("%s_FILE names an empty file", name)
		case len(content) > maxSecretBytes || strings.ContainsRune(value, 0):
			return fmt.Errorf("%s_FILE must name a text file of at most %d KB", name, maxSecretBytes>>10)
		}
		if err := os.Setenv(name, value); err != nil {
			return fmt.Errorf("%s_FILE: %w", name, err)
		}
	}
	return nil
}

func readStart(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}
