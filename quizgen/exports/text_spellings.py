"""The ways to type a formula or a sentence, for a platform that compares them as text."""

from quizgen.gaps import Gap


def text_spellings(text: str, gap: Gap) -> list[str]:
    if gap.takes == "choice":
        return [text, f"{text}.", f"{text})", f"({text})"]
    if gap.takes == "formula":
        return [text.replace(", ", separator) for separator in (", ", ",", "; ", ";")]
    return [text, text.removesuffix(".")]
