"""A bar chart, as SVG."""

from html import escape

ROW = 28
LABELS = 250
LONGEST_BAR = 400


def bar_chart(title: str, bars: dict[str, float]) -> str:
    height = ROW * (len(bars) + 2)
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}"'
        ' font-family="sans-serif" font-size="14">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="12" y="24" font-weight="bold">{escape(title)}</text>',
    ]
    for row, (label, value) in enumerate(bars.items()):
        top = ROW * row + 44
        width = round(LONGEST_BAR * value / max(bars.values()))
        lines += [
            f'<text x="{LABELS - 8}" y="{top + 15}" text-anchor="end">{escape(label)}</text>',
            f'<rect x="{LABELS}" y="{top}" width="{width}" height="20" fill="#8a5a32"/>',
            f'<text x="{LABELS + width + 8}" y="{top + 15}">{value:.1f}×</text>',
        ]
    return "\n".join([*lines, "</svg>\n"])
