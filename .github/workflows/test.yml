name: Test

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      # The runner's own conda fetches the services, and its own browser drives the web app.
      - run: .ci/run
        env:
          PHAROS_TEST_CHROMIUM: /usr/bin/google-chrome

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker build --file deploy/Dockerfile --tag pharos .
      - name: The image serves the web app from a read-only root, with no privileges
        run: |
          docker run --detach --name pharos --read-only --tmpfs /tmp --cap-drop ALL --publish 127.0.0.1:8080:8080 pharos
          trap 'docker logs pharos' EXIT
          curl --fail --silent --show-error --retry 60 --retry-delay 1 --retry-all-errors http://127.0.0.1:8080/ | grep /assets/
          test "$(docker exec pharos id -u)" = 10001
