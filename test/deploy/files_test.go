//go:build unix

package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func compose(t *testing.T, settings ...string) ([]byte, error) {
	cmd := exec.CommandContext(t.Context(), "docker-compose",
		"--env-file", os.DevNull, "--profile", "monitoring", "config", "--format", "json")
	cmd.Dir, cmd.Env = root, append([]string{"HOME=" + t.TempDir()}, settings...)
	return cmd.CombinedOutput()
}

func TestComposeIsPinnedCheckedAndClosed(t *testing.T) {
	need(t, "docker-compose")
	passwords := []string{"MYSQL_PASSWORD=given", "MINIO_PASSWORD=given", "RABBITMQ_PASSWORD=given"}
	for i, password := range passwords {
		output, err := compose(t, slices.Delete(slices.Clone(passwords), i, i+1)...)
		assert.Error(t, err)
		assert.Contains(t, string(output), "put "+strings.TrimSuffix(password, "=given")+" in .env")
	}
	output, err := compose(t, append(passwords, "NGINX_LISTEN=0.0.0.0:80")...)
	require.NoError(t, err, string(output))
	services := gjson.GetBytes(output, "services").Map()
	require.Contains(t, services, "grafana", string(output))

	published := map[string]string{}
	for name, service := range services {
		if !service.Get("build").Exists() {
			assert.Regexp(t, `:(\D*\d+\.\d+\.\d+|RELEASE\.\d{4})`, service.Get("image").String(), name)
		}
		assert.Equal(t, "CMD", service.Get("healthcheck.test.0").String(), name)
		for _, port := range service.Get("ports").Array() {
			published[name] += port.Get("host_ip").String() + " to " + port.Get("target").String()
		}
		for variable, value := range service.Get("environment").Map() {
			if regexp.MustCompile(`(PASS|SECRET|KEY)`).MatchString(variable) {
				assert.Regexp(t, "^(given|yes|/run/secrets/.*)$", value.String(), variable)
			}
		}
		for _, source := range service.Get(`volumes.#(type=="bind")#.source`).Array() {
			if strings.Contains(source.String(), "/deploy/") {
				_, err := os.Stat(source.String())
				assert.NoError(t, err, name)
			}
		}
	}
	assert.Equal(t, map[string]string{"nginx": "0.0.0.0 to 8080", "grafana": "127.0.0.1 to 3000", "mailpit": "127.0.0.1 to 8025"},
		published)
	assert.Equal(t, services["nginx"].Get("networks.edge.ipv4_address").String(),
		services["pharos-2"].Get("environment.PHAROS_TRUSTED_PROXIES").String())

	named := read(t, "deploy/prometheus/prometheus.yml") + read(t, "deploy/nginx/nodes.conf") + read(t, "deploy/logs.alloy") +
		read(t, "deploy/grafana/provisioning/datasources/pharos.yml")
	for _, address := range regexp.MustCompile(`([a-z][\w-]+):\d{4}`).FindAllStringSubmatch(named, -1) {
		assert.True(t, services[address[1]].Exists(), "no service answers at %s", address[0])
	}
}

func TestPrometheusAcceptsItsFilesAndEachAlertFires(t *testing.T) {
	need(t, "promtool")
	run(t, "promtool", "check", "config", "deploy/prometheus/prometheus.yml")
	run(t, "promtool", "test", "rules", "deploy/prometheus/alerts_test.yml")
	for _, alert := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(read(t, "deploy/prometheus/alerts.yml"), -1) {
		assert.Contains(t, read(t, "deploy/prometheus/alerts_test.yml"), "- alertname: "+alert[1]+"\n")
	}

	rules := "groups:\n- name: dashboard\n  rules:\n"
	for i, query := range dashboardQueries(t) {
		rules += "  - record: panel" + strings.Repeat("x", i) + "\n    expr: |\n      " + query + "\n"
	}
	run(t, "promtool", "check", "rules", write(t, t.TempDir(), "rules.yml", rules))
}

func dashboardQueries(t *testing.T) (queries []string) {
	dashboard := read(t, "deploy/grafana/dashboards/pharos.json")
	require.True(t, gjson.Valid(dashboard))
	for _, query := range gjson.Get(dashboard, `panels.#(datasource.uid=="prometheus")#.targets.#.expr|@flatten`).Array() {
		queries = append(queries, strings.ReplaceAll(query.String(), "$__rate_interval", "5m"))
	}
	require.NotEmpty(t, queries)
	return queries
}

func TestAlertmanagerRoutesToDiscord(t *testing.T) {
	need(t, "amtool")
	// Debian's is older than the image, and cannot take the URL from a file.
	settings := regexp.MustCompile(`webhook_url_file: .*`).
		ReplaceAllString(read(t, "deploy/alertmanager.yml"), "webhook_url: http://discord.invalid/")
	path, err := filepath.Abs(write(t, t.TempDir(), "alertmanager.yml", settings))
	require.NoError(t, err)
	run(t, "amtool", "check-config", path)
	assert.Equal(t, "discord\n", run(t, "amtool", "config", "routes", "test", "--config.file", path, "severity=critical"))
}

func TestNginxAcceptsTheFilesAsTheyAre(t *testing.T) {
	need(t, "nginx")
	version, _ := exec.Command("nginx", "-v").CombinedOutput()
	require.NotRegexp(t, `/1\.(1\d|2[0-6])\.`, string(version), "nodes.conf needs Nginx 1.27.3 or later")
	// Even a check binds the address, so that alone is changed.
	nginx := nginxCommand(t, "listen "+freeAddress(t)+";", read(t, "deploy/nginx/nodes.conf"), "-t")
	assert.NoError(t, nginx.cmd.Run(), nginx.log())
}
