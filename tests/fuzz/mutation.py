"""Awkward text and numbers, and damage that needs no knowledge of the format."""

# fmt: off
ODD_TEXT = [
    *"\0\t\r\n\x1b\x85 \"'\\,;|.:=+-*/^()[]{}<>%$#@&_xe0", "\r\n", "\ud800", "\udcff", "\ufeff",
    *"\u00a0\u200b\u202e\u2028\u0301\uffffİßﷺ㎏½²⁻₂①٣९５𝟗൧〇万−×÷≈√ŷé😀", "nan", "inf", "1e999",
    "10^", " or ", " per ", " is ", "{n}", "{", "&#0;", "]]>", "sep=", "Total", "Name",
]
ODD_NUMBERS = [
    "0", "-0.0", "1", "-1", "0.5", "1e-9", "1e15", "1e19", "1e49", "1e-49", "1e100", "-1e100",
    "1e-100", "1e101", "1e308", "5e-324", "1e999999999", "nan", "inf", "-inf", "4294967296",
    "9" * 50, "9" * 51, "0." + "0" * 48 + "1", "0." + "9" * 49, "9" * 5000, "1.0000000000000002",
]
# fmt: on


def number(rng, odd_share=0.2):
    if rng.random() < odd_share:
        return rng.choice(ODD_NUMBERS)
    return f"{rng.uniform(-20, 100):.{rng.randrange(4)}f}"


def mutated(rng, text, longest=100_000):
    """Text or bytes after a few edits. One edit repeats a piece, to find backtracking."""
    for _ in range(rng.choice((1, 1, 2, 4))):
        start = rng.randint(0, len(text))
        end = start + rng.choice((0, 1, 1, 2, 5, 30))
        odd = rng.choice(rng.choice((ODD_TEXT, ODD_TEXT, ODD_NUMBERS)))
        if isinstance(text, bytes):
            odd = rng.choice((encoded(odd), rng.randbytes(max(end - start, 1))))
        piece = text[start:end] or odd
        times = rng.choice((2, 40, longest // 20, longest)) // len(piece)
        middle = rng.choice((odd, odd, odd + piece, piece * times, piece[:0]))
        text = text[:start] + middle + text[end:]
    return text


def sometimes_mutated(rng, text, share, longest=100_000):
    return mutated(rng, text, longest) if rng.random() < share else text


def encoded(text, encoding="utf-8"):
    return text.encode(encoding, "surrogatepass" if encoding.startswith("utf") else "replace")
