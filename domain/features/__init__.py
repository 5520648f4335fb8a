"""What every game gets, a folder for each."""

FEATURES = tuple(
    f"{__name__}.{name}"
    for name in (
        "amounts",
        "health",
        "counters",
        "saved_rolls",
        "lists",
        "tags",
        "actions",
        "clocks",
        "turns",
        "dying",
        "gifts",
        "decks",
        "result_tables",
        "title",
        "imported",
        "hidden_sheets",
        "rolls",
    )
)
"""In the order that each is asked, and that a sheet shows them. A stored entry has their facts in this order too."""
