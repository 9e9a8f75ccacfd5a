package database

import (
	"context"
	"database/sql"
	"regexp"

	"entgo.io/ent/dialect"
	"go.opentelemetry.io/otel/trace"

	"github.com/pharos-server/pharos/internal/platform/tracing"
)

var (
	verbPattern  = regexp.MustCompile(`[A-Z]+`)
	tablePattern = regexp.MustCompile("\\b(?:FROM|INTO|UPDATE) `?([a-z_]+)")
)

// Pools gives the pools of connections by name, for their statistics.
func (db *DB) Pools() map[string]*sql.DB {
	return map[string]*sql.DB{"readers": db.readers, "writer": db.writer, "barrier": db.logReader}
}

// begin counts a statement and starts its span. That has only the verb and the first table, as ids are written into the text.
func (db *DB) begin(ctx context.Context, statement string) trace.Span {
	db.statements.Add(1)
	system, name := "sqlite", ""
	if db.dialect == dialect.MySQL {
		system = "mysql"
	}
	if tracing.Active(ctx) {
		name = verbPattern.FindString(statement)
		if table := tablePattern.FindStringSubmatch(statement); table != nil {
			name += " " + table[1]
		}
	}
	return tracing.Call(ctx, system, name)
}
