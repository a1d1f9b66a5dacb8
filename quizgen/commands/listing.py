"""`quizgen list`"""

from quizgen.commands import options

_TITLES = {
    "quizzes": "Quizzes",
    "kinds": "Question kinds",
    "scenarios": "Scenarios (simulated data)",
    "data_sets": "Data sets (real data)",
    "mistakes": "Mistakes",
}


def run(json: options.Json = False) -> None:
    """List the quizzes, question kinds, scenarios, data sets and mistakes."""
    from question_bank.catalogue import catalogue

    listed = catalogue()
    if json:
        options.print_json(listed)
        return
    width = max(len(entry.name) for entries in listed.values() for entry in entries)
    sections = (
        "\n".join((_TITLES[group], *(f"  {e.name:{width}}  {e.summary}" for e in entries)))
        for group, entries in listed.items()
    )
    print("\n\n".join(sections))
