#!/usr/bin/env bash
# Builds the busy match in every way below and requires the same hashes at every tick.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
out=build/determinism
mkdir -p "$out"

# name | how to run it | compiler and flags
variants=(
    "gcc-O2||gcc -O2"
    "gcc-O0||gcc -O0"
    "clang-O2||clang -O2"
    "clang-O0||clang -O0"
    "aarch64|qemu-aarch64|aarch64-linux-gnu-gcc -O2 -static"
    "i686|qemu-i386|i686-linux-gnu-gcc -O2 -static"
    "s390x|qemu-s390x|s390x-linux-gnu-gcc -O2 -static"
)
if [[ $(uname -m) == x86_64 ]]; then
    # The plain builds choose the AVX2 path when they run. These rule it out, and force it.
    avx2=
    grep -qw avx2 /proc/cpuinfo || avx2="qemu-x86_64 -cpu max"
    variants+=(
        "gcc-no-avx2||gcc -O2 -DPP_NO_AVX2"
        "clang-no-avx2||clang -O2 -DPP_NO_AVX2"
        "gcc-avx2|$avx2|gcc -O2 -mavx2"
        "clang-avx2|$avx2|clang -O2 -mavx2"
    )
else
    variants+=("x86-64|qemu-x86_64 -cpu max|x86_64-linux-gnu-gcc -O2 -static")
fi

run_variant() {
    local name runner compiler
    IFS='|' read -r name runner compiler <<<"$1"
    # shellcheck disable=SC2086
    $compiler -std=c17 -I. -o "$out/$name" common/{base,model,space}/*.c server/sim/*.c \
        tests/support/random.c tests/scenes/{stage,random_maps,busy}.c tests/determinism/main.c &&
        $runner "$out/$name" >"$out/$name.txt"
}
export out
export -f run_variant
# shellcheck disable=SC2016
printf '%s\n' "${variants[@]}" |
    xargs -d '\n' -n 1 -P "$(getconf _NPROCESSORS_ONLN)" bash -c 'run_variant "$0"'

reference=$out/${variants[0]%%|*}.txt
failed=0
for variant in "${variants[@]}"; do
    name=${variant%%|*}
    if cmp -s "$reference" "$out/$name.txt"; then
        printf '%-14s %d ticks agree\n' "$name" "$(wc -l <"$reference")"
    else
        printf '%-14s first differs at: %s\n' "$name" "$(diff "$reference" "$out/$name.txt" | sed -n 2p || true)"
        failed=$((failed + 1))
    fi
done
echo "$((${#variants[@]} - failed)) passed, $failed failed"
((failed == 0))
