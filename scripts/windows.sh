#!/usr/bin/env bash
# Cross-compiles libparapet for 64-bit Windows into build/windows.
# usage: windows.sh [ENET-SOURCE]
# With the folder of ENet's source, ENet is built in. Without it the DLL imports an enet.dll.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
out=$root/build/windows
needs=$out/needs
cross=x86_64-w64-mingw32

describe() {
    printf 'Name: %s\nDescription:\nVersion: 0\nCflags: -I%s\nLibs: %s\n' \
        "$1" "\${pcfiledir}/include" "$2" >"$needs/$1.pc"
}

build_enet() {
    if [[ ! -f $1/include/enet/enet.h ]]; then
        echo "dev: $1 has no include/enet/enet.h; give the top folder of ENet's source" >&2
        exit 1
    fi
    cp -r "$1/include/enet" "$needs/include"
    local sources=("$(realpath "$1")"/*.c)
    (cd "$needs" && "$cross-gcc" -O2 -Iinclude -c "${sources[@]}" && "$cross-ar" rcs libenet.a ./*.o)
}

import_enet() {
    cp -r "$(pkg-config --variable=includedir libenet)/enet" "$needs/include"
    {
        echo EXPORTS
        nm --dynamic --defined-only --just-symbols "$(pkg-config --variable=libdir libenet)/libenet.so"
    } >"$needs/enet.def"
    "$cross-dlltool" --dllname enet.dll --input-def "$needs/enet.def" --output-lib "$needs/libenet.a"
}

# exported FILE
exported() {
    "$cross-objdump" -p "$1" | sed -n '/Name Pointer. Table/,/^$/s/.*[0-9]\] //p' | sort
}

rm -rf "$needs"
mkdir -p "$needs/include"
if (($#)); then build_enet "$1"; else import_enet; fi
describe libenet "-L\${pcfiledir} -lenet -lws2_32 -lwinmm"
# The library uses only the part of msgpack-c that is in its headers.
msgpack=$(pkg-config --variable=includedir msgpack-c 2>/dev/null || pkg-config --variable=includedir msgpack)
cp -r "$msgpack/msgpack.h" "$msgpack/msgpack" "$needs/include"
describe msgpack ""

PKG_CONFIG_LIBDIR=$needs PKG_CONFIG_PATH='' cmake -S "$root" -B "$out" -G Ninja --log-level=WARNING \
    -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$cross-gcc" -DCMAKE_BUILD_TYPE=RelWithDebInfo \
    -DPARAPET_SERVER=OFF -DPARAPET_WERROR=ON >&2
cmake --build "$out" --target parapet_shared parapet_static >&2

declared=$(grep -o '\bparapet_[a-z_]*(' "$root/client/include/parapet.h" | tr -d '(' | sort)
diff <(echo "$declared") <(exported "$out/bin/parapet.dll") >&2
example=("$cross-gcc" -Wall -Werror -I"$root/client/include" "$root/examples/c/main.c" -static -pthread)
"${example[@]}" "$out/lib/libparapet.dll.a" -o "$out/bin/hunter.exe"
"${example[@]}" "$out/lib/libparapet.a" "$needs/libenet.a" -lws2_32 -lwinmm -o "$out/bin/hunter-static.exe"

echo "$out/bin/parapet.dll"
(($#)) || echo "dev: it needs an enet.dll of ENet $(pkg-config --modversion libenet);" \
    "give the folder of ENet's source to build that in" >&2
