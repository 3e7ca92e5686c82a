#!/usr/bin/env bash
# Makes a minimal image of this system's release from its own apt sources, with no registry.
# usage: image_base.sh NAME
set -euo pipefail
name=$1
archive=$(mktemp --suffix=.tar)
trap 'rm -f "$archive"' EXIT

# shellcheck source=/dev/null
release=$(source /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $release" "Component: main" |
    sed -n 1p)
if [[ -z $mirror ]]; then
    echo "dev: apt knows no source of $release; run apt-get update" >&2
    exit 1
fi

mmdebstrap --quiet --variant=minbase --dpkgopt=force-unsafe-io "$release" "$archive" "$mirror"
container=$(buildah from scratch)
buildah add --quiet "$container" "$archive" /
buildah commit --quiet --rm "$container" "$name"
