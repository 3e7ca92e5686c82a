#!/usr/bin/env bash
# Fills a folder with all that a program needs to run in an otherwise empty image.
# usage: gather.sh PROGRAM FOLDER
set -euo pipefail
program=$1 image=$2

# libwebsockets opens its libuv plugin by name, and glibc its unwinder, so ldd lists neither.
folder=/usr/lib/$(gcc -print-multiarch)
unlisted=("$folder/libwebsockets-evlib_uv.so" "$folder/libgcc_s.so.1")
listed=$(ldd "$program" "${unlisted[@]}" | awk '/^\t/' | grep -o '/[^ ]*' | sort -u)

install -D --strip "$program" "$image/usr/bin/${program##*/}"
for library in $listed "${unlisted[@]}"; do
    install -D "$library" "$image$library"
    # The package's record lets scanners see its version; its licence has to travel with it.
    owner=$(dpkg-query --search "*/$(basename "$(realpath "$library")")" | sed -n '1s/:.*//p')
    install -D -m 644 "/usr/share/doc/$owner/copyright" "$image/usr/share/doc/$owner/copyright"
    dpkg-query --status "$owner" |
        install -D -m 644 /dev/stdin "$image/var/lib/dpkg/status.d/$owner"
done

install -D -m 644 /etc/os-release "$image/etc/os-release"
echo 'parapet:x:10001:10001::/:/nonexistent' >"$image/etc/passwd"
echo 'parapet:x:10001:' >"$image/etc/group"
