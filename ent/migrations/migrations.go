// Package migrations holds the versioned migrations, one folder for each dialect. `make migration` writes them.
package migrations

import "embed"

// Files has the folders mysql and sqlite.
//
//go:embed mysql/*.sql sqlite/*.sql
var Files embed.FS
