#!/usr/bin/env bash
# run.sh [NAME] [SECONDS]: fuzzes one target, or each in turn. What it learns stays in build/fuzz.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
fuzzer=build/fuzz/tests/bin/fuzzer

if [[ ${1:-0} == *[!0-9]* ]]; then
    names=("$1")
    shift
else
    mapfile -t names < <("$fuzzer")
fi
seconds=${1:-300}
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]] || ! "$fuzzer" | grep -qxF -- "${names[0]}"; then
    echo "usage: ./dev fuzz [NAME] [SECONDS], where NAME is one of: $("$fuzzer" | xargs)" >&2
    exit 2
fi

export UBSAN_OPTIONS=print_stacktrace=1
TIMEFORMAT='%U %S'
status=0
for name in "${names[@]}"; do
    folder=build/fuzz/runs/$name
    mkdir -p "$folder/corpus"
    { time "$fuzzer" --target="$name" --sow="$folder/corpus" -max_total_time="$seconds" \
        -max_len=16384 -len_control=0 -timeout=60 -rss_limit_mb=4096 -print_final_stats=1 \
        -print_funcs=0 -artifact_prefix="$folder/" "$folder/corpus" \
        >"$folder/log" 2>&1; } 2>"$folder/time" && verdict=clean || verdict="FAILED: see $folder/log"
    [[ $verdict == clean ]] || status=1
    awk -v name="$name" -v verdict="$verdict" '
        NR == 1 { seconds = $1 + $2 }
        $3 == "cov:" { edges = $4 }
        $1 == "stat::number_of_executed_units:" { runs = $2 }
        END { printf "%-13s %4.0f s of CPU %9d runs %6d edges  %s\n", name, seconds, runs, edges, verdict }
    ' "$folder/time" "$folder/log"
done
exit "$status"
