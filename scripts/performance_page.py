"""Rewrites the table and the chart of docs/performance.md from `./dev bench --json FILE`."""

import json
import math
import re
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
ROW_HEIGHT, LABEL_WIDTH, PLOT_WIDTH, TOP = 22, 470, 330, 34


@dataclass
class Comparison:
    measure: str
    unit: str
    against: str
    ours: float
    our_spread: float
    theirs: float
    their_spread: float
    ratio: float
    target: float
    is_cap: bool
    met: bool


def figure(median: float, spread: float, unit: str) -> str:
    decimals = (median < 100) + (median < 10)
    margin = f" ±{spread / 2:,.{decimals}f}" if round(spread / 2, decimals) else ""
    return f"{median:,.{decimals}f}{margin} {unit}"


def table(rows: list[Comparison]) -> str:
    lines = ["| Measure | Parapet | Against | Its figure | Ratio | Target |", "|---" * 6 + "|"]
    for row in rows:
        ratio = f"{row.ratio:.2f}× " + ("as much" if row.is_cap else "less")
        target = f"{'at most' if row.is_cap else 'at least'} {row.target:g}"
        cells = [row.measure, figure(row.ours, row.our_spread, row.unit), row.against,
                 figure(row.theirs, row.their_spread, row.unit), ratio,
                 target if row.met else f"{target}: **short**"]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def chart(rows: list[Comparison]) -> str:
    """A bar for each comparison with a peer, from parity, on a logarithmic scale."""
    octaves = max(math.ceil(math.log2(max(row.ratio, row.target))) for row in rows)
    width, height = LABEL_WIDTH + PLOT_WIDTH + 70, TOP + ROW_HEIGHT * len(rows) + 26

    def across(ratio: float) -> int:
        return round(LABEL_WIDTH + PLOT_WIDTH * math.log2(max(ratio, 1)) / octaves)

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
             'font-family="sans-serif" font-size="12" fill="#222">',
             f'<rect width="{width}" height="{height}" fill="#fff"/>',
             '<text x="10" y="20" font-weight="bold">How many times less Parapet costs than its '
             'peer. A mark is the target.</text>']
    for octave in range(octaves + 1):
        x = across(2 ** octave)
        parts += [f'<path d="M{x} {TOP}V{height - 24}" stroke="#ddd"/>',
                  f'<text x="{x}" y="{height - 9}" text-anchor="middle">{2 ** octave}×</text>']
    for n, row in enumerate(rows):
        y, end = TOP + n * ROW_HEIGHT, across(row.ratio)
        parts += [f'<text x="{LABEL_WIDTH - 8}" y="{y + 15}" text-anchor="end">'
                  f'{escape(row.measure)} ({escape(row.against)})</text>',
                  f'<rect x="{LABEL_WIDTH}" y="{y + 4}" width="{end - LABEL_WIDTH}" height="14" '
                  f'fill="{"#2f7fc1" if row.met else "#d98324"}"/>',
                  f'<path d="M{across(row.target)} {y + 1}v20" stroke="#222" stroke-width="2"/>',
                  f'<text x="{width - 50}" y="{y + 15}">{row.ratio:.1f}×</text>']
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rows = [Comparison(**row) for row in json.loads(Path(sys.argv[1]).read_text())]
    page = DOCS / "performance.md"
    page.write_text(re.sub(r"^\| Measure .*\n(\|.*\n)*", lambda _: table(rows), page.read_text(),
                           count=1, flags=re.MULTILINE))
    (DOCS / "images/performance.svg").write_text(chart([row for row in rows if not row.is_cap]))


if __name__ == "__main__":
    main()
