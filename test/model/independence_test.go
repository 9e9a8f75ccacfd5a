package model_test

import (
	"go/build"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestModelSharesNoCodeWithTheServer(t *testing.T) {
	naive, err := build.ImportDir(".", 0)
	require.NoError(t, err)
	require.NotEmpty(t, naive.Imports)
	for _, path := range naive.Imports {
		assert.NotContains(t, path, "github.com/pharos-server/")
	}
}
