#!/usr/bin/env bash
# What a new user types, run as root inside a minimal system by fresh_machine.sh.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive

# hosts_a_match TOOLBOX SERVER-COMMAND...
hosts_a_match() {
    local toolbox=$1 address server
    shift
    PARAPET_PORT=0 PARAPET_WEB=127.0.0.1:0 "$@" 2>/tmp/log &
    server=$!
    until address=$(grep -m 1 -oP 'listening on \K\S+' /tmp/log); do
        kill -0 "$server" || { cat /tmp/log; exit 1; }
        sleep 0.2
    done
    "$toolbox" bots --connect "$address" --count 4 --seconds 3 --json >/tmp/played || true
    kill -TERM "$server"
    wait "$server"
    echo "newcomer: $* hosted $(tr -d ' \n' </tmp/played)"
    grep -qP '"clients": ?4,.*"mismatches": ?0,.*"disconnects": ?0,' /tmp/played
}

case $1 in
deb)
    apt-get install -y -qq --no-install-recommends /test/parapet_*.deb
    ldconfig -p | grep libparapet
    cd /tmp
    game=/usr/share/parapet/examples/flag
    hosts_a_match parapet parapet-server --map $game/map.json --rules $game/rules.json \
        --replay-dir replays --admin 127.0.0.1:0
    parapet replay verify replays/*.ppr
    apt-get purge -y -qq parapet
    [[ -z $(find /etc /usr -iname '*parapet*') ]]
    echo "newcomer: the replay verifies, and a purge leaves nothing"
    ;;
clone)
    cd /test/parapet
    hosts_a_match build/bin/parapet ./dev run
    ./dev test | tee /tmp/tested
    echo "newcomer: ./dev test: $(grep 'tests passed' /tmp/tested)"
    ;;
esac
