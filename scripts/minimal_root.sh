#!/usr/bin/env bash
# Makes a minimal system of this one's release from its own apt sources, with no registry.
# usage: minimal_root.sh ARCHIVE [MMDEBSTRAP-OPTIONS]
set -euo pipefail
archive=$1
shift

# shellcheck source=/dev/null
release=$(source /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $release" "Component: main" |
    sed -n 1p)
if [[ -z $mirror ]]; then
    echo "dev: apt knows no source of $release; run apt-get update" >&2
    exit 1
fi

exec mmdebstrap --variant=minbase --dpkgopt=force-unsafe-io "$@" "$release" "$archive" "$mirror"
