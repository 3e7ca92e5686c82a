#!/usr/bin/env bash
# usage: tests/compat/record-vectors.sh [--replace]
# Records the protocol vectors that are missing, or all of them. Released ones are never replaced.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
[[ -f build/build.ninja ]] || ./dev build
cmake --build build --target record-vector >&2
/usr/bin/python3 -B tests/protocol/vectors.py "$@"
