// Package ent is the generated client for the entities in ent/schema.
package ent

//go:generate go tool ent generate --feature sql/execquery,sql/versioned-migration,sql/modifier --idtype int64 ./schema
