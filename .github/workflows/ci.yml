name: Test and release

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: Every test, and the release files
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      UNITYMCP_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
      UNITYMCP_AUTHOR_EMAIL: ${{ vars.AUTHOR_EMAIL }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - name: Fetch the last release's VPM listing
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          releases=$(gh release list --exclude-drafts --exclude-pre-releases --limit 1)
          if [[ -n $releases ]]; then
            gh release download --pattern vpm.json --dir "$RUNNER_TEMP"
            echo "UNITYMCP_EARLIER_LISTING=$RUNNER_TEMP/vpm.json" >>"$GITHUB_ENV"
          fi
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: |
            dist
            target/smoke

  others:
    name: The Rust tests and the released binaries on ${{ matrix.system }}
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, bridge: unity-mcp-windows-x64.exe }
          - { system: macos-latest, bridge: unity-mcp-macos-arm64 }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - name: Try the released binaries
        env:
          BRIDGE: dist/${{ matrix.bridge }}
          UNITYMCP_REGISTRY_DIR: ${{ runner.temp }}/registry
        run: chmod +x "$BRIDGE" && dotnet target/smoke/Smoke.dll "$BRIDGE"
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo test --locked --workspace --exclude unitymcp-tests

  publish:
    if: github.ref_type == 'tag'
    needs: others
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Publish the files and the upm branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(jq -r .version UnityMCPPlugin/package.json)
          if [[ $GITHUB_REF_NAME != "v$version" ]]; then
            echo "The tag is $GITHUB_REF_NAME, and the plugin is $version." >&2
            exit 1
          fi
          git fetch dist/upm.bundle upm:upm "refs/tags/upm-$version:refs/tags/upm-$version"
          # Each release replaces the branch. Its tag keeps the commit that users' lock files name.
          git push --atomic origin +upm "upm-$version"
          gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
