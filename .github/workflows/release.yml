# Attaches the npm package and the native tools to a tag such as v0.2.0.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - name: The tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      - run: .ci/run
      - run: .ci/release-files package build/release
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: build/release

  native:
    strategy:
      matrix:
        # Linked statically on Linux, so as to run whatever the C library's version.
        include:
          - { runner: ubuntu-latest, ldflags: -static }
          - { runner: ubuntu-24.04-arm, ldflags: -static }
          - { runner: macos-latest, ldflags: "" }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: ./build.sh native
        env:
          LDFLAGS: ${{ matrix.ldflags }}
      - name: The tool has the tag's version, and proves a spec
        run: |
          test "$GITHUB_REF_NAME" = "v$(build/statewalk --version)"
          build/statewalk check public/examples/lost_update_fixed.qnt
      - run: .ci/release-files native build/release
      - uses: actions/upload-artifact@v4
        with:
          name: native-${{ matrix.runner }}
          path: build/release

  publish:
    needs: [package, native]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          path: build/release
          merge-multiple: true
      - run: .ci/release-files sums build/release
      # A release that was made on GitHub's site is there already.
      - run: |
          if gh release view "$GITHUB_REF_NAME" > /dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" build/release/*
          else
            gh release create "$GITHUB_REF_NAME" build/release/* --verify-tag --notes "See CHANGELOG.md."
          fi
        env:
          GH_TOKEN: ${{ github.token }}
