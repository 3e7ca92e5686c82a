#!/usr/bin/env bash
# Builds both images of docker/Dockerfile and tests them: with Docker if it runs, or else buildah.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"
cd "$root"

make_base() {
    local archive container
    archive=$(mktemp --suffix=.tar)
    scripts/minimal_root.sh "$archive"
    container=$(buildah from scratch)
    buildah add --quiet "$container" "$archive" /
    buildah commit --quiet --rm "$container" "$1"
    rm "$archive"
}

need python3
if docker info >/dev/null 2>&1; then
    engine=docker
    build=(docker build)
else
    need buildah mmdebstrap
    ((EUID == 0)) || exec sudo "$root/scripts/image_test.sh" "$@"
    # A chroot needs no container runtime, and only Docker's format holds a health check.
    export BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
    base=localhost/parapet-base
    buildah inspect --type image "$base" >/dev/null 2>&1 || make_base "$base"
    engine=buildah
    build=(buildah bud --layers --pull-never --network host --build-arg "BASE=$base")
fi

for target in server tools; do
    "${build[@]}" -f docker/Dockerfile --target "$target" -t "localhost/parapet-$target:test" . >&2
done
PARAPET_ENGINE=$engine PYTHONPATH=tests/e2e exec python3 -B tests/image/test_image.py -v "$@"
