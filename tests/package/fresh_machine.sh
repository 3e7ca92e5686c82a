#!/usr/bin/env bash
# Installs the package, and then runs a clone, each in a minimal system with nothing else on it.
# usage: fresh_machine.sh PACKAGE [deb|clone]
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$here/../..
package=$(realpath "$1")
log=$(dirname "$package")/fresh-machine.log
((EUID == 0)) || exec sudo "$here/fresh_machine.sh" "$@"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/test"
cp "$here/newcomer.sh" "$package" "$work/test"
git -c safe.directory='*' clone --quiet "file://$(realpath "$root")" "$work/test/parapet"

for way in ${2:-deb clone}; do
    # shellcheck disable=SC2016
    "$root/scripts/minimal_root.sh" /dev/null --customize-hook="copy-in '$work/test' /" \
        --customize-hook='chroot "$1" env -i PATH=/usr/sbin:/usr/bin /test/newcomer.sh '"$way" \
        >"$log" 2>&1 || { tail -n 20 "$log"; echo "dev: the rest is in $log" >&2; exit 1; }
    grep '^newcomer: ' "$log"
done
