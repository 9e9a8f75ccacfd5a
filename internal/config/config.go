// Package config is the one table of settings. Each is a flag and an environment variable.
package config

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"time"

	"github.com/alecthomas/kong"
)

const minSecretBytes = 32

// Store says where the data is. Every command takes these settings; one left out means the embedded part.
type Store struct {
	DataDir      string `env:"PHAROS_DATA_DIR" default:"./data" help:"Where embedded parts keep their files."`
	MySQLDSN     string `env:"PHAROS_MYSQL_DSN" name:"mysql-dsn" help:"MySQL 8.4 or later, as user:password@tcp(host:3306)/database. Default: SQLite."`
	RedisURL     string `env:"PHAROS_REDIS_URL" help:"A redis://, redis+sentinel:// or redis+cluster:// URL. Default: in-process caches alone."`
	S3URL        string `env:"PHAROS_S3_URL" name:"s3-url" help:"An S3 bucket for images, as https://key:secret@host/bucket. Default: files in the data directory."`
	PublicURL    string `env:"PHAROS_PUBLIC_URL" help:"Where clients reach the server, such as https://api.example.org. It begins each image's URL. Default: URLs relative to the root."`
	JWTSecret    string `env:"PHAROS_JWT_SECRET" name:"jwt-secret" help:"At least 32 bytes. Default: made once and stored in the database."`
	CacheMB      int    `env:"PHAROS_CACHE_MB" name:"cache-mb" default:"96" help:"Memory for in-process caches, in megabytes."`
	PasswordCost int    `env:"PHAROS_PASSWORD_COST" default:"12" help:"The bcrypt cost of new passwords, from 10 to 16."`
	TimeZone     string `env:"PHAROS_TIME_ZONE" default:"UTC" help:"The zone in which weeks start on Monday, such as Asia/Taipei. A change needs pharos reindex."`

	Weights Weights `embed:"" prefix:"weight-" envprefix:"PHAROS_WEIGHT_"`

	Matching `embed:""`
	Mail     `embed:""`
}

// Matching says how role models are found.
type Matching struct {
	QdrantURL      string `env:"PHAROS_QDRANT_URL" help:"Qdrant, as http://host:6334. Default: exact search in process."`
	EmbeddingURL   string `env:"PHAROS_EMBEDDING_URL" help:"An OpenAI-style /v1/embeddings service. Default: a model run in process."`
	EmbeddingModel string `env:"PHAROS_EMBEDDING_MODEL" help:"The model to ask that service for."`
	EmbeddingKey   string `env:"PHAROS_EMBEDDING_KEY" help:"That service's API key."`
	ModelDir       string `env:"PHAROS_MODEL_DIR" help:"A folder that holds the model's files. Default: downloaded into the data directory when first needed."`
	// ModelDownloads, if set, is used in place of the data directory.
	ModelDownloads string `kong:"-"`

	MatchWeights MatchWeights `embed:"" prefix:"match-weight-" envprefix:"PHAROS_MATCH_WEIGHT_"`
}

// MatchWeights are those of the parts of a footprint. A change needs `pharos reindex`.
type MatchWeights struct {
	Title    float64 `env:"TITLE" default:"1" help:"The weight of a footprint's title in matching."`
	Hashtags float64 `env:"HASHTAGS" default:"0.35" help:"The weight of its hashtags."`
	Content  float64 `env:"CONTENT" default:"0.35" help:"The weight of its content."`
}

// Weights are those of the six terms of a tweet's score.
type Weights struct {
	Recency   float64 `env:"RECENCY" default:"0.15" help:"The weight of being new in a tweet's score."`
	Views     float64 `env:"VIEWS" default:"0.35" help:"The weight of views."`
	ClickRate float64 `env:"CLICK_RATE" default:"0.2" help:"The weight of views for each exposure."`
	Likes     float64 `env:"LIKES" default:"0.15" help:"The weight of likes."`
	Comments  float64 `env:"COMMENTS" default:"0.1" help:"The weight of replies."`
	Favorites float64 `env:"FAVORITES" default:"0.05" help:"The weight of favourites."`
}

// DefaultStore has the settings' defaults, whatever the environment says.
func DefaultStore() (store Store) {
	noEnvironment := kong.PostBuild(func(k *kong.Kong) error {
		for _, flag := range k.Model.Flags {
			flag.Envs, flag.Tag.Envs = nil, nil
		}
		return nil
	})
	_ = kong.ApplyDefaults(&store, noEnvironment) // fails only on a malformed tag, which would stop every command too
	return store
}

// Server says how requests are served.
type Server struct {
	Listen         string   `env:"PHAROS_LISTEN" default:"127.0.0.1:8080" help:"The host:port to serve on."`
	RateLimit      int      `env:"PHAROS_RATE_LIMIT" default:"20" help:"Operations a second for each account, or address when signed out. 0 turns every rate limit off."`
	CORSOrigins    []string `env:"PHAROS_CORS_ORIGINS" name:"cors-origins" help:"Origins whose pages may call the API, such as https://app.example.org."`
	TrustedProxies []string `env:"PHAROS_TRUSTED_PROXIES" help:"Addresses or CIDR ranges of proxies whose X-Forwarded-For is believed."`
	Worker         bool     `env:"PHAROS_WORKER" default:"true" negatable:"" help:"Do background work in this process."`
	Web            bool     `env:"PHAROS_WEB" default:"true" negatable:"" help:"Serve the web app at /, if it is built in."`

	MaxRequests int            `env:"PHAROS_MAX_REQUESTS" default:"1024" help:"The most requests of each kind that are under way at once. More are refused with 503."`
	Drain       *time.Duration `env:"PHAROS_DRAIN" help:"How long to go on serving, while not ready, after a signal to stop. Default: 5s with trusted proxies, else 0s."`

	Monitor `embed:""`
}

// DefaultMaxRequests stands for a MaxRequests that is left at zero.
const DefaultMaxRequests = 1024

// proxyDrain is longer than the Nginx in deploy/ keeps an idle connection, or avoids a node that was down.
const proxyDrain = 5 * time.Second

// DrainTime is how long a server that is told to stop goes on serving.
func (s *Server) DrainTime() time.Duration {
	if s.Drain == nil {
		return 0
	}
	return *s.Drain
}

// Monitor is for the commands that run until they are stopped.
type Monitor struct {
	MetricsListen string `env:"PHAROS_METRICS_LISTEN" help:"A private host:port for Prometheus metrics, pprof and health checks. Default: off."`
}

// Log says what is logged.
type Log struct {
	LogLevel slog.Level `env:"PHAROS_LOG_LEVEL" default:"info" help:"debug (which logs every request), info, warn or error."`
}

// Validate names the first setting that is out of range, and tidies the public URL and the folders.
func (s *Store) Validate() error {
	s.DataDir, s.ModelDir = fromHome(s.DataDir), fromHome(s.ModelDir)
	s.PublicURL = strings.TrimRight(s.PublicURL, "/")
	switch {
	case s.PublicURL != "" && !isBaseURL(s.PublicURL):
		return errors.New("PHAROS_PUBLIC_URL must be like https://api.example.org, with no user, query or fragment")
	case s.JWTSecret != "" && len(s.JWTSecret) < minSecretBytes:
		return fmt.Errorf("PHAROS_JWT_SECRET has %d bytes and needs at least %d", len(s.JWTSecret), minSecretBytes)
	case s.CacheMB < 1:
		return errors.New("PHAROS_CACHE_MB must be at least 1")
	case s.PasswordCost < 10 || s.PasswordCost > 16:
		return errors.New("PHAROS_PASSWORD_COST must be from 10 to 16")
	}
	w := s.Weights
	for _, weight := range []float64{w.Recency, w.Views, w.ClickRate, w.Likes, w.Comments, w.Favorites} {
		if !(weight >= 0 && weight <= 1000) {
			return fmt.Errorf("each PHAROS_WEIGHT_ setting must be from 0 to 1000, not %v", weight)
		}
	}
	for _, weight := range []float64{s.MatchWeights.Title, s.MatchWeights.Hashtags, s.MatchWeights.Content} {
		if !(weight >= 0.001 && weight <= 1000) {
			return fmt.Errorf("each PHAROS_MATCH_WEIGHT_ setting must be from 0.001 to 1000, not %v", weight)
		}
	}
	return s.validate(s.PublicURL)
}

// Validate names the first setting that is out of range, tidies the lists, and chooses the time to drain.
func (s *Server) Validate() error {
	switch {
	case s.RateLimit < 0:
		return errors.New("PHAROS_RATE_LIMIT must be 0 or more")
	case s.MaxRequests < 16 || s.MaxRequests > 1<<20:
		return errors.New("PHAROS_MAX_REQUESTS must be from 16 to 1048576")
	case s.DrainTime() < 0 || s.DrainTime() > 5*time.Minute:
		return errors.New("PHAROS_DRAIN must be from 0s to 5m")
	}
	s.CORSOrigins, s.TrustedProxies = words(s.CORSOrigins), words(s.TrustedProxies)
	if s.Drain == nil && len(s.TrustedProxies) > 0 {
		s.Drain = new(proxyDrain)
	}
	for i, origin := range s.CORSOrigins {
		origin = strings.TrimSuffix(origin, "/")
		if parsed, err := url.Parse(origin); origin != "*" && (err != nil || parsed.Host == "" || parsed.Path != "") {
			return fmt.Errorf("PHAROS_CORS_ORIGINS: %q is not an origin, such as https://app.example.org", origin)
		}
		s.CORSOrigins[i] = origin
	}
	return nil
}

// fromHome expands the ~ that a shell would, and that a settings file leaves as it is.
func fromHome(path string) string {
	if strings.HasPrefix(path, "~/") {
		return kong.ExpandPath(path)
	}
	return path
}

// isBaseURL reports whether a path can be added to address, and the result shown to anyone.
func isBaseURL(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Host != "" &&
		parsed.User == nil && !strings.ContainsAny(address, "?#")
}

func words(items []string) []string { return strings.Fields(strings.Join(items, " ")) }
