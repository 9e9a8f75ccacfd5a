package database

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestErrorsQuoteNoValues(t *testing.T) {
	writer, ctx := newSite(t).open().Writer, t.Context()
	const text, insert = "it's a zebra", "INSERT INTO things (name) VALUES (?)"
	_, err := writer.ExecContext(ctx, "CREATE TABLE things (name varchar(20) UNIQUE, n bigint CHECK (n BETWEEN 0 AND 9))")
	require.NoError(t, err)
	_, err = writer.ExecContext(ctx, insert, text)
	require.NoError(t, err)

	for statement, names := range map[string]string{
		insert:                              "things.name",
		"INSERT INTO things (n) VALUES (?)": "",
		"INSERT INTO things (n) VALUE S(?)": "syntax",
	} {
		_, err := writer.ExecContext(ctx, statement, text)
		require.ErrorContains(t, err, names, statement)
		assert.NotContains(t, err.Error(), "zebra")
	}
}
