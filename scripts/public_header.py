"""Reads the declarations of parapet.h, which keeps to a few plain forms for this purpose."""

import re
from dataclasses import dataclass
from pathlib import Path

HEADER = Path(__file__).resolve().parents[1] / "client/include/parapet.h"
COMMENT = r"((?:^ *///.*\n)*)"


@dataclass(frozen=True)
class Item:
    """A field or a parameter, whose `type` is such as "const char *"; or a constant."""

    name: str
    type: str = ""
    comment: str = ""
    value: int = 0


@dataclass(frozen=True)
class Declaration:
    """A struct, an enumeration, or a function and the `type` that it returns."""

    name: str
    items: tuple[Item, ...]
    comment: str
    type: str = ""


def _words(comment: str) -> str:
    return " ".join(comment.replace("///", " ").split())


def _variables(text: str, comment: str = "") -> list[Item]:
    """From such as "const char *match, *name"."""
    found = re.fullmatch(r"((?:const )?\w+) (.*)", " ".join(text.split()))
    if not found:
        raise ValueError(f"{HEADER.name}: cannot read the declaration {text!r}")
    return [Item(name.lstrip("*"), found[1] + " *" * name.count("*"), _words(comment))
            for name in found[2].split(", ")]


class Header:
    def __init__(self, path: Path = HEADER) -> None:
        self.text = path.read_text()
        self.version = int(self._all(r"^#define PARAPET_VERSION (\d+)")[0][0])
        self.structs = [
            Declaration(name, self._fields(body), _words(comment)) for comment, name, body
            in self._all(COMMENT + r"^typedef struct (\w+) \{\n([^}]*)\}")]
        self.enums = [
            Declaration(name, self._constants(body), _words(comment)) for comment, name, body
            in self._all(COMMENT + r"^typedef int32_t (\w+);\nenum \{([^}]*)\}")]
        self.functions = [
            Declaration(name, self._parameters(body), _words(comment), result.strip())
            for comment, result, name, body
            in self._all(COMMENT + r"^(\w[\w ]* \*?)(parapet_\w+)\(([^)]*)\);")]

    def _all(self, pattern: str) -> list[tuple[str, ...]]:
        return [found.groups() for found in re.finditer(pattern, self.text, re.MULTILINE)]

    @staticmethod
    def _fields(body: str) -> tuple[Item, ...]:
        lines = re.findall(COMMENT + r"^ +(\w[^;]*);", body, re.MULTILINE)
        return tuple(item for comment, text in lines for item in _variables(text, comment))

    @staticmethod
    def _constants(body: str) -> tuple[Item, ...]:
        found = re.findall(COMMENT + r" *(\w+) = (\d+)", body, re.MULTILINE)
        return tuple(Item(name, "", _words(comment), int(value)) for comment, name, value in found)

    @staticmethod
    def _parameters(body: str) -> tuple[Item, ...]:
        return tuple(_variables(text)[0] for text in body.split(",") if text != "void")
