name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno install --frozen
      - name: Compile for each platform
        run: |
          mkdir release
          for target in {x86_64,aarch64}-{unknown-linux-gnu,apple-darwin}; do
            deno task compile --target "$target" --output "release/decisionctl-$target"
          done
          target=x86_64-pc-windows-msvc
          deno task compile --target "$target" --output "release/decisionctl-$target.exe"
          cp dist/decisionctl.js release/
          npm pack --pack-destination release
      - name: Test the Linux binary, and that the tag is its version
        env:
          DECISIONCTL_BINARY: ${{ github.workspace }}/release/decisionctl-x86_64-unknown-linux-gnu
        run: |
          test "$("$DECISIONCTL_BINARY" --version)" = "decisionctl ${GITHUB_REF_NAME#v}"
          deno test -A --no-check tests/project/smoke_test.ts
      - name: Draft the release, with checksums
        working-directory: release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum decisionctl* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes decisionctl* SHA256SUMS
