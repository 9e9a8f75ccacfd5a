package database

import (
	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
)

// ByIndex is a modifier for a page that an index has in order. Left to choose, MySQL often sorts a long list instead, or
// goes down the primary key through everyone else's rows. SQLite needs no telling.
func ByIndex(name string) func(*entsql.Selector) {
	return func(s *entsql.Selector) {
		if s.Dialect() == dialect.MySQL {
			s.From(entsql.Table(s.Quote(s.TableName()) + " FORCE INDEX (" + name + ")").Unquote())
		}
	}
}
