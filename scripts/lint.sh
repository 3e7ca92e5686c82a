#!/usr/bin/env bash
# lint.sh check|format [FILES]: over the given files, or over the whole tree.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/packages.sh
source "$root/scripts/packages.sh"
mode=$1
shift

files=()
if (($#)); then
    mapfile -t files < <(realpath --relative-to="$root" "$@")
fi
cd "$root"
if ((${#files[@]} == 0)); then
    mapfile -t files < <(find . \( -path ./build -o -path ./.git -o -name node_modules \) -prune \
        -o -type f -printf '%P\n')
fi

# over PATTERN [XARGS-OPTIONS] COMMAND...
over() {
    local pattern=$1
    shift
    printf '%s\n' "${files[@]}" | { grep -E "$pattern" || true; } | xargs -r -d '\n' "$@"
}

any() {
    [[ -n $(over "$1" echo) ]]
}

pages='\.(js|css)$'
if any "$pages"; then need_node_tools "$root"; fi

if [[ $mode == format ]]; then
    over "$pages" node_modules/.bin/prettier --log-level warn --write
    over '\.(c|h|cpp)$' clang-format -i
    exit
fi

cores=$(getconf _NPROCESSORS_ONLN)
over '\.(c|h|cpp)$' clang-format --dry-run --Werror
over '\.sh$|^dev$|^\.ci/run$' shellcheck -x
over '\.lua$' luacheck --quiet --codes
over '\.py$' flake8
over '^(scripts|client|tools)/.*\.py$' mypy --strict --cache-dir build/mypy
over "$pages" node_modules/.bin/prettier --log-level warn --check
over '\.js$' node_modules/.bin/eslint --max-warnings 0
if any '^web/.*\.js$'; then node_modules/.bin/tsc; fi
if any '\.cs$'; then
    tests/engines/csharp/build.sh build/csharp
    gendarme --quiet --config tests/engines/csharp/gendarme.xml --severity all --confidence all \
        build/csharp/{Parapet.dll,Tests.exe}
fi

if ! any '\.(c|h|cpp)$|CMakeLists\.txt$|\.cmake$'; then
    echo "lint: clean"
    exit
fi

# GCC finds some faults only while it optimises, so this is a whole build. It is the usual one,
# which keeps its warnings as errors from here on.
cmake --preset default -DPARAPET_WERROR=ON -DPARAPET_BENCH=ON --log-level=WARNING >/dev/null
cmake --build build --parallel "$cores"
# One file to a process: the va_list check keeps stale names from the file before, and then errs.
over '\.c(pp)?$' -P "$cores" -n 1 clang-tidy -p build --quiet 2> >(grep -v ' generated\.$' >&2)
echo "lint: clean"
