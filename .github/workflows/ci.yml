name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  list:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      groups: ${{ steps.list.outputs.groups }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: list
        shell: bash
        run: |
          groups=$(.ci/run --list | jq -Rnc '[inputs]')
          echo "groups=$groups" >>"$GITHUB_OUTPUT"

  group:
    name: ${{ matrix.group }}
    needs: list
    strategy:
      fail-fast: false
      matrix:
        group: ${{ fromJSON(needs.list.outputs.groups) }}
    runs-on: ubuntu-latest
    timeout-minutes: 40
    # .ci/run needs Debian, root, Node 20 and micromamba, and installs the rest.
    container:
      image: node:20-bookworm
      # An init process to reap the tests' orphans, and shared memory for the browsers.
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      # The runner's user owns the checkout, and the container runs as root.
      - run: chown -R root:root "$GITHUB_WORKSPACE" "$HOME"
      - run: .ci/run "$GROUP"
        env:
          GROUP: ${{ matrix.group }}

  # One check for a branch's rules to require, whatever the groups are.
  checks:
    needs: group
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - run: test "$RESULT" = success
        env:
          RESULT: ${{ needs.group.result }}
