package database

import (
	"errors"

	"github.com/go-sql-driver/mysql"
)

// IsDeadlock reports whether MySQL rolled a whole transaction back to let another go on.
func IsDeadlock(err error) bool {
	const deadlock = 1213
	failure, ok := errors.AsType[*mysql.MySQLError](err)
	return ok && failure.Number == deadlock
}
