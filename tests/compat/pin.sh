#!/usr/bin/env bash
# usage: tests/compat/pin.sh [--replace]
# Pins the results and the sample replays of the current simulation version.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
../../dev build
cmake --build ../../build --target compat-scenes >&2
python3 -B -c 'import pins, sys; pins.pin(sys.argv[1:] == ["--replace"])' "$@"
