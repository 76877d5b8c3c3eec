name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: mvn --batch-mode --no-transfer-progress verify -Pci
      - name: Publish the jar, the archive and their checksums
        working-directory: target
        env:
          GH_TOKEN: ${{ github.token }}
        # The archive is missing, and so this fails, unless the tag matches the version in pom.xml.
        run: |
          files=(order-producer.jar "order-producer-${GITHUB_REF_NAME#v}.tar.gz")
          sha256sum "${files[@]}" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" "${files[@]}" SHA256SUMS --verify-tag --notes-file ../CHANGELOG.md
