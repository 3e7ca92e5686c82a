#!/usr/bin/env python3
"""Writes client/csharp/*.g.cs from parapet.h. Run it after changing the header."""

import html
import os
import re
import textwrap

from public_header import HEADER, Declaration, Header, Item

FOLDER = HEADER.parents[1] / "csharp"
PLAIN = {"void": "void", "int32_t": "int", "uint32_t": "uint", "int64_t": "long", "float": "float",
         "double": "double"}
# UnityEngine has an Event.
RENAMED = {"parapet_event": "GameEvent"}
# These pass memory that is not a struct's, so Client.cs has them.
STRUCTS_BY_HAND = {"parapet_point", "parapet_options", "parapet_packet"}
FUNCTIONS_BY_HAND = {"parapet_close", "parapet_link_receive", "parapet_link_next_packet"}
PROPERTIES = {"parapet_end_code", "parapet_end_reason", "parapet_last_error"}


def pascal(name: str) -> str:
    words = name.lower().removeprefix("parapet_").split("_")
    return RENAMED.get(name) or "".join(word.capitalize() for word in words)


def camel(name: str) -> str:
    return "gameEvent" if name == "event" else name[0] + pascal(name)[1:]


def summary(comment: str) -> list[str]:
    text = re.sub(r"`(\w+)`", lambda name: f"<c>{pascal(name[1])}</c>", html.escape(comment, False))
    text = re.sub(r"PARAPET_\w+", lambda name: f"<c>{pascal(name[0])}</c>", text).replace("`", "")
    return textwrap.wrap(f"<summary>{text}</summary>" if text else "", 88,
                         initial_indent="/// ", subsequent_indent="/// ")


def block(head: str, lines: list[str]) -> list[str]:
    return [head, "{", *(f"    {line}".rstrip() for line in lines), "}"]


def spaced(parts: list[list[str]]) -> list[str]:
    return [line for part in parts for line in ("", *part)][1:]


def public_type(kind: str) -> str:
    known = {**PLAIN, "parapet_bool": "bool", "const char *": "string"}
    pointee = kind.removesuffix(" *")
    return known.get(kind) or known.get(pointee) or pascal(pointee)


def native_type(kind: str) -> str:
    known = {**PLAIN, "parapet_bool": "int", "size_t": "UIntPtr"}
    return "IntPtr" if kind.endswith("*") else known.get(kind) or pascal(kind)


def from_native(kind: str, value: str) -> str:
    known = {"parapet_bool": f"{value} != 0", "const char *": f"texts.Read({value})"}
    return known.get(kind, value)


def enumeration(enum: Declaration) -> list[str]:
    prefix = os.path.commonprefix([item.name for item in enum.items]).rpartition("_")[0]
    members = [line for item in enum.items for line in (
        *summary(item.comment), f"{pascal(item.name.removeprefix(prefix))} = {item.value},")]
    return summary(enum.comment) + block(f"public enum {pascal(enum.name)}", members)


def public_struct(struct: Declaration) -> list[str]:
    name = pascal(struct.name)
    fields = [line for item in struct.items for line in (
        *summary(item.comment), f"public readonly {public_type(item.type)} {pascal(item.name)};")]
    copies = [f"{pascal(item.name)} = {from_native(item.type, 'raw.' + item.name)};"
              for item in struct.items]
    texts = ", Texts texts" * has_text(struct)
    maker = block(f"internal {name}(ref Native.{struct.name} raw{texts})", copies)
    return summary(struct.comment) + block(f"public struct {name}", spaced([fields, maker]))


def has_text(struct: Declaration) -> bool:
    return any(item.type == "const char *" for item in struct.items)


def native_struct(struct: Declaration) -> list[str]:
    fields = [f"public {native_type(item.type)} {item.name};" for item in struct.items]
    size = f"public static readonly UIntPtr Size = (UIntPtr)Marshal.SizeOf<{struct.name}>();"
    return ["[StructLayout(LayoutKind.Sequential)]",
            *block(f"internal struct {struct.name}", [*fields, size])]


def native_parameter(function: Declaration, item: Item) -> str:
    known = {"parapet_client *": "IntPtr" if function.name == "parapet_close" else "ClientHandle",
             "const char *": "byte[]", "const void *": "byte[]", "parapet_point *": "out Point",
             "int32_t *": "out int",
             "const parapet_options *": "ref parapet_options"}
    usual = f"out {item.type[:-2]}" if item.type.endswith("*") else native_type(item.type)
    return f"{known.get(item.type, usual)} {camel(item.name)}"


def native_function(function: Declaration) -> list[str]:
    result = "ClientHandle" if function.type == "parapet_client *" else native_type(function.type)
    parameters = ", ".join(native_parameter(function, item) for item in function.items)
    return ["[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]",
            f"internal static extern {result} {function.name}({parameters});"]


def is_output(item: Item) -> bool:
    return item.type.endswith("*") and not item.type.startswith("const")


def argument(item: Item, place: int) -> str:
    name = camel(item.name)
    if is_output(item):
        return f"out {name}"
    known = {"parapet_bool": f"{name} ? 1 : 0", "const char *": f"texts.Encode({place}, {name})"}
    return known.get(item.type, name)


def method(function: Declaration, structs: dict[str, Declaration]) -> list[str]:
    items = [item for item in function.items[1:] if item.type != "size_t"]
    parameters = ", ".join(
        f"{'out ' * is_output(item)}{public_type(item.type)} {camel(item.name)}" for item in items)
    head = f"public {public_type(function.type)} {pascal(function.name)}"
    arguments = ["handle", *(argument(item, place) for place, item in enumerate(items))]
    if function.items[-1].type == "size_t":
        struct = structs[items[-1].type[:-2]]
        arguments[-1:] = ["out raw", f"Native.{struct.name}.Size"]
        made = f"new {pascal(struct.name)}(ref raw{', texts' * has_text(struct)})"
        body = [f"Native.{struct.name} raw;",
                f"bool found = Native.{function.name}({', '.join(arguments)}) != 0;",
                f"{camel(items[-1].name)} = found ? {made} : default({pascal(struct.name)});",
                "return found;"]
    else:
        call = f"Native.{function.name}({', '.join(arguments)})"
        body = [f"{'return ' * (function.type != 'void')}{from_native(function.type, call)};"]
    if function.name in PROPERTIES:
        return summary(function.comment) + block(head, [f"get {{ {body[0]} }}"])
    return summary(function.comment) + block(f"{head}({parameters})", body)


def source(usings: list[str], lines: list[str]) -> str:
    notice = ["// Written from parapet.h by scripts/csharp_bindings.py. Do not edit."]
    return "\n".join([*notice, *usings, "", *block("namespace Parapet", lines), ""])


def sources() -> dict[str, str]:
    header = Header()
    structs = {struct.name: struct for struct in header.structs}
    types = [*map(enumeration, header.enums),
             *(public_struct(item) for item in header.structs if item.name not in STRUCTS_BY_HAND)]
    native = [[f"internal const int Version = {header.version};"],
              *(native_struct(item) for item in header.structs if item.name != "parapet_point"),
              *map(native_function, header.functions)]
    methods = [method(item, structs) for item in header.functions
               if item.items and item.items[0].name == "client"
               and item.name not in FUNCTIONS_BY_HAND]
    return {
        "Types.g.cs": source([], spaced(types)),
        "Native.g.cs": source(["using System;", "using System.Runtime.InteropServices;"],
                              block("internal static partial class Native", spaced(native))),
        "Client.g.cs": source([], block("public sealed partial class Client", spaced(methods))),
    }


if __name__ == "__main__":
    for file, text in sources().items():
        (FOLDER / file).write_text(text)
