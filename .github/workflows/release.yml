name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+", "v[0-9]+.[0-9]+.[0-9]+-*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  vulnerabilities:
    uses: ./.github/workflows/vulnerabilities.yml

  # Dependencies' scripts run here, so this job can write nothing and takes no cache.
  archives:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: scripts/check-fixture "$GITHUB_REF_NAME"
      - run: mkdir dist && scripts/release-notes "$GITHUB_REF_NAME" >dist/notes.md
      - run: make dist
      - name: The binaries carry the tag
        run: test -f "dist/pharos_${GITHUB_REF_NAME}_linux_amd64.tar.gz"
      - run: make test-dist ARCHIVES=dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  image:
    needs: [test, vulnerabilities, archives]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Build and push
        env:
          TOKEN: ${{ github.token }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          tags=(--tag "$image:${GITHUB_REF_NAME#v}")
          [[ $GITHUB_REF_NAME == *-* ]] || tags+=(--tag "$image:latest")
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker buildx create --use
          docker buildx build --file deploy/Dockerfile --platform linux/amd64,linux/arm64 --push "${tags[@]}" \
            --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .

  publish:
    needs: image
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file notes.md --prerelease="$EARLY" ./*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          EARLY: ${{ contains(github.ref_name, '-') }}
