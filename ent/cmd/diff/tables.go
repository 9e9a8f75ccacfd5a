package main

import (
	atlas "ariga.io/atlas/sql/schema"
	"ariga.io/atlas/sql/sqlite"
	"entgo.io/ent/dialect"
	"entgo.io/ent/dialect/sql/schema"
	"entgo.io/ent/schema/field"

	"github.com/pharos-server/pharos/ent/migrate"
)

// tables are ent's, and two that ent cannot describe: the entries of lists are nothing but a three-column key.
func tables() []*schema.Table {
	entries := listTable("timeline_entries").AddIndex("timeline_entries_tweet_id", false, []string{"tweet_id"})

	// MySQL would keep an index for each of these seven keys, and cannot partition a table that has any. Writes run
	// one at a time and check what they refer to.
	migrate.TweetsTable.ForeignKeys = nil
	// A popular tweet's engagements are too many to delete along with it, so they follow later.
	migrate.EngagementsTable.ForeignKeys = nil

	return append(migrate.Tables, entries, listTable("search_entries"))
}

func listTable(name string) *schema.Table {
	return schema.NewTable(name).
		AddPrimary(&schema.Column{Name: "list", Type: field.TypeInt64}).
		AddPrimary(&schema.Column{Name: "create_time", Type: field.TypeInt64}).
		AddPrimary(&schema.Column{Name: "tweet_id", Type: field.TypeInt64})
}

// adjust has SQLite store a table with a composite key in that key's order, as MySQL does.
func adjust(dialectName string) schema.DiffHook {
	return func(next schema.Differ) schema.Differ {
		return schema.DiffFunc(func(current, desired *atlas.Schema) ([]atlas.Change, error) {
			for _, table := range desired.Tables {
				if dialectName == dialect.SQLite && len(table.PrimaryKey.Parts) > 1 {
					table.AddAttrs(&sqlite.WithoutRowID{})
				}
			}
			return next.Diff(current, desired)
		})
	}
}
