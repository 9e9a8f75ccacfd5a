package data

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/migrations"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/testenv"
)

const releases = "testdata/releases"

var release = flag.String("release", "", "write the present version's fixture under this name")

// fixture is a folder with one release's data. See testdata/releases/README.md.
type fixture string

func (f fixture) file(name string) string { return filepath.Join(string(f), name) }
func (f fixture) export() string          { return f.file("export.jsonl") }
func (f fixture) answers() string         { return f.file("answers.json") }
func (f fixture) checksums() string       { return f.file("migrations.sha256") }

// backup is this engine's. Restoring it builds the schema of its day, fills it, and then runs every later migration.
func (f fixture) backup() string {
	if testenv.HasServices() {
		return f.file("mysql.backup")
	}
	return f.file("sqlite.backup")
}

func eachRelease(t *testing.T, check func(*testing.T, fixture)) {
	t.Parallel()
	folders, err := filepath.Glob(filepath.Join(releases, "v*"))
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { check(t, fixture(folder)) })
	}
}

func TestEachReleasesBackupIsMigrated(t *testing.T) { eachRelease(t, checkBackup) }

func TestEachReleasesExportIsImported(t *testing.T) { eachRelease(t, checkExport) }

// Running the writer in every test run keeps it working between releases.
func TestThePresentVersionWritesAFixture(t *testing.T) {
	t.Parallel()
	present := fixture(t.TempDir())
	if *release != "" {
		present = fixture(filepath.Join(releases, *release))
	}
	writeFixture(t, present)
	checkBackup(t, present)
	checkExport(t, present)
}

func checkBackup(t *testing.T, f fixture) {
	site := fixtureSite(t)
	require.NoError(t, restore(t, site, read(t, f.backup())))
	node := site.Start(t)
	assert.Equal(t, schemaOf(t, idleSite(t).Open(t).DB), schemaOf(t, node.App.DB), "the schema differs from a new database's")

	finishWork(t, node)
	recorded := readAnswers(t, f)
	assert.Subset(t, mailRecipients(t, site), recorded.Mail)
	checkAnswers(t, node, recorded)
}

func checkExport(t *testing.T, f fixture) {
	node := fixtureSite(t).Start(t)
	_, err := node.App.Importer.Import(t.Context(), bytes.NewReader(read(t, f.export())))
	require.NoError(t, err)
	finishWork(t, node)
	checkAnswers(t, node, readAnswers(t, f))
}

// finishWork does all that the worker would, and fails if anything is left waiting.
func finishWork(t *testing.T, node *apptest.Node) {
	t.Helper()
	ctx, a := t.Context(), node.App
	execute(t, node, "UPDATE jobs SET due_time = 0")
	require.NoError(t, a.Worker.Drain(ctx))
	require.NoError(t, a.Notifications.Deliver(ctx))
	require.NoError(t, a.Engagements.WriteBack(ctx))
	require.NoError(t, a.CatchUp(ctx))
	require.NoError(t, a.Mailer.Dispatch(ctx))
	node.AwaitStories()
	for _, queue := range []string{
		"jobs", "pending_events", "letters", "enclosures", "count_changes", "unindexed_tweets", "uncounted_tweets", "miscounted_tweets",
	} {
		assert.Zero(t, count(t, node, queue), "rows left in %s", queue)
	}
}

var nextID = regexp.MustCompile(` AUTO_INCREMENT=\d+`)

// schemaOf gives the statement that defines each table and index.
func schemaOf(t *testing.T, db *database.DB) map[string]string {
	t.Helper()
	schema := map[string]string{}
	var name, definition string
	readDefinitions := func(query string) {
		require.NoError(t, database.EachRow(t.Context(), db.Client, query, []any{&name, &definition}, func() {
			schema[name] = nextID.ReplaceAllString(definition, "")
		}))
	}
	if !testenv.HasServices() {
		readDefinitions("SELECT name, sql FROM sqlite_schema WHERE sql IS NOT NULL")
		return schema
	}
	for _, table := range tablesOf(t, db) {
		readDefinitions("SHOW CREATE TABLE `" + table + "`")
	}
	return schema
}

func tablesOf(t *testing.T, db *database.DB) (tables []string) {
	t.Helper()
	query := "SELECT name FROM sqlite_schema WHERE type = 'table'"
	if testenv.HasServices() {
		query = "SHOW TABLES"
	}
	var table string
	require.NoError(t, database.EachRow(t.Context(), db.Client, query, []any{&table}, func() { tables = append(tables, table) }))
	return tables
}

// A database of that release has run exactly those files, and will run only the ones that sort after them.
func TestReleasedMigrationsNeverChange(t *testing.T) {
	eachRelease(t, func(t *testing.T, f fixture) {
		present, newest := migrationChecksums(t), map[string]string{}
		for line := range strings.Lines(string(read(t, f.checksums()))) {
			sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
			assert.Equal(t, sum, present[name], "%s was released: put it back, and add a new migration", name)
			delete(present, name)
			newest[path.Dir(name)] = max(newest[path.Dir(name)], name)
		}
		require.Len(t, newest, 2, "one folder for each engine")
		for name := range present {
			assert.Greater(t, name, newest[path.Dir(name)], "a new migration must sort after the released ones")
		}
	})
}

func migrationChecksums(t *testing.T) map[string]string {
	t.Helper()
	names, err := fs.Glob(migrations.Files, "*/*.sql")
	require.NoError(t, err)
	sums := map[string]string{}
	for _, name := range names {
		content, err := migrations.Files.ReadFile(name)
		require.NoError(t, err)
		sums[name] = fmt.Sprintf("%x", sha256.Sum256(content))
	}
	return sums
}

// checksumFile is what sha256sum prints for the migrations.
func checksumFile(t *testing.T) (file []byte) {
	sums := migrationChecksums(t)
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		file = fmt.Appendf(file, "%s  %s\n", sums[name], name)
	}
	return file
}
