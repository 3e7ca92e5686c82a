# shellcheck shell=bash disable=SC2034
# The system packages that each job needs, by their Debian names, and how to get them.

# "a|b" is met by either, and installs the first that apt knows.
build_packages=(gcc libc6-dev cmake ninja-build "pkgconf|pkg-config" libuv1-dev libenet-dev
    libassimp-dev libexpat1-dev zlib1g-dev libzstd-dev libwebsockets-dev libwebsockets-evlib-uv
    "libmsgpack-c-dev|libmsgpack-dev" libjansson-dev libsodium-dev liblua5.4-dev libcriterion-dev
    python3)
test_packages=(g++ jq binutils python3-jsonschema python3-jwt python3-msgpack python3-websockets
    python3-enet python3-yaml)
page_packages=("chromium|chromium-browser|google-chrome-stable" fonts-dejavu-core python3-msgpack)
bench_packages=(g++ libembree-dev libchipmunk-dev libbox2d-dev)
windows_packages=(gcc-mingw-w64-x86-64-win32 binutils cmake ninja-build "pkgconf|pkg-config"
    libenet-dev "libmsgpack-c-dev|libmsgpack-dev")
engine_packages=(mono-mcs mono-runtime love lua-dkjson godot3-server)
lint_packages=(mono-mcs gendarme clang-format clang-tidy shellcheck lua-check flake8 mypy)

is_installed() {
    local name
    for name in ${1//|/ }; do
        [[ $(dpkg-query -W -f ' ${db:Status-Status}' "$name" 2>/dev/null) == *" installed"* ]] &&
            return 0
    done
    return 1
}

first_available() {
    local name
    for name in ${1//|/ }; do
        [[ $(apt-cache policy "$name") == *Candidate:\ [0-9]* ]] && break
    done
    echo "$name"
}

is_root() {
    ((EUID == 0))
}

as_root() {
    if is_root; then "$@"; else sudo "$@"; fi
}

# need PACKAGE...
need() {
    local package missing=() chosen=()
    if ! command -v apt-get >/dev/null; then
        echo "dev: this needs your system's equivalents of: ${*%%|*}" >&2
        return
    fi
    for package; do is_installed "$package" || missing+=("$package"); done
    ((${#missing[@]})) || return 0
    if ! is_root && ! command -v sudo >/dev/null; then
        echo "dev: as root, run: apt-get install ${missing[*]##*|}" >&2
        exit 1
    fi
    as_root apt-get update -qq >&2
    for package in "${missing[@]}"; do chosen+=("$(first_available "$package")"); done
    echo "dev: installing ${chosen[*]}" >&2
    # A new machine is often busy with its own updates.
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        -o DPkg::Lock::Timeout=300 "${chosen[@]}" >&2
}

# need_node_tools ROOT
# Installs what package.json lists. Node from elsewhere than Debian comes with its own npm.
need_node_tools() {
    command -v npm >/dev/null || need nodejs npm
    cmp -s "$1/package-lock.json" "$1/node_modules/.installed" && return
    (cd "$1" && npm ci --ignore-scripts >&2)
    cp "$1/package-lock.json" "$1/node_modules/.installed"
}

need_sanitizers() {
    need clang
    need "libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev"
}

# need_promtool FOLDER
# Prints its path. The package is only unpacked, since installing it would start a service.
need_promtool() {
    command -v promtool && return
    if [[ ! -x $1/usr/bin/promtool ]]; then
        mkdir -p "$1"
        [[ $(apt-cache policy prometheus) == *Candidate:\ [0-9]* ]] || as_root apt-get update -qq >&2
        (cd "$1" && apt-get download -qq "$(first_available "promtool|prometheus")" >&2)
        dpkg-deb --fsys-tarfile "$1"/*.deb | tar -x -C "$1" ./usr/bin/promtool
        rm "$1"/*.deb
    fi
    echo "$1/usr/bin/promtool"
}

need_cross_compilers() {
    local other=x86-64-linux-gnu other_libc=amd64
    [[ $(uname -m) != x86_64 ]] || other=aarch64-linux-gnu other_libc=arm64
    need gcc clang qemu-user "gcc-$other" "libc6-dev-$other_libc-cross" \
        gcc-i686-linux-gnu libc6-dev-i386-cross gcc-s390x-linux-gnu libc6-dev-s390x-cross
}
