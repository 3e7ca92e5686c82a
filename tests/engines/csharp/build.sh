#!/usr/bin/env bash
# build.sh FOLDER: compiles the C# client, its stand-in for Unity and its tests, as three assemblies.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
client=$here/../../../client/csharp
mkdir -p "$1"
cd "$1"

compile=(mcs -warn:4 -warnaserror -langversion:6 -debug -codepage:utf8)
"${compile[@]}" -target:library -out:UnityEngine.dll "$here/UnityEngine.cs"
"${compile[@]}" -target:library -out:Parapet.dll -r:UnityEngine.dll -doc:Parapet.xml -nowarn:1591 \
    "$client"/*.cs "$client"/Unity/*.cs
"${compile[@]}" -out:Tests.exe -r:UnityEngine.dll,Parapet.dll "$here"/{Program,MatchPlayer,Replayer,Checks}.cs
