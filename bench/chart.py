"""Draws ratios as bars that start at 1 on a logarithmic axis, so that ahead points left."""

import math

COLOURS = {"huddle": "#1f6fb2", "huddle-api": "#2a9d6f", "huddle-mpj": "#d9822b"}
TITLES = {"huddle": "Open MPI dialect", "huddle-api": "Huddle API", "huddle-mpj": "MPJ dialect"}
TICKS = (0.25, 0.5, 1, 2, 4)
WIDTH, TOP, BAR, GAP = 640, 64, 7, 7


def x_of(ratio: float) -> float:
    return 380 + 100 * math.log2(min(max(ratio, 0.19), 5.6))


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def draw(ratios: dict[str, dict[str, float]], subject: str) -> str:
    runners = list(next(iter(ratios.values())))
    row = BAR * len(runners) + GAP
    bottom = TOP + row * len(ratios)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 24}" '
             'font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="#fff"/>',
             text(10, 20, f"Time over that of the fastest native MPI, {subject}. Left of 1, Huddle is ahead.")]
    parts += [text(10 + 140 * i, 42, "&#9632; " + TITLES[r], colour=COLOURS[r]) for i, r in enumerate(runners)]
    for tick in TICKS:
        x = x_of(tick)
        parts.append(f'<path d="M{x:.0f} {TOP - 6}V{bottom}" stroke="{"#222" if tick == 1 else "#ddd"}"/>')
        parts.append(text(x, bottom + 15, f"{tick:g}", "middle"))
    for line, (case, by_runner) in enumerate(ratios.items()):
        y = TOP + row * line
        parts.append(text(10, y + (row - GAP) / 2 + 4, case))
        for place, runner in enumerate(runners):
            if not math.isnan(by_runner[runner]):
                left, right = sorted((x_of(1), x_of(by_runner[runner])))
                parts.append(f'<rect x="{left:.1f}" y="{y + BAR * place}" width="{right - left:.1f}" '
                             f'height="{BAR - 1}" fill="{COLOURS[runner]}"/>')
    return "\n".join([*parts, "</svg>", ""])
