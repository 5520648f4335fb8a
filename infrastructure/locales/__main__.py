"""`python -m rollbook.infrastructure.locales` updates every catalogue from the sources, and says what is left to do."""

import sys

from rollbook.infrastructure.locales.extracting import template
from rollbook.infrastructure.locales.keeping import TRANSLATED, path_of, problems, read, updated, write

_MOST_LISTED = 10


def main() -> int:
    messages, left = template(), 0
    for code in TRANSLATED:
        write(code, catalogue := updated(read(code), messages))
        amiss = list(problems(catalogue, messages))
        print(f"{path_of(code).resolve()}: {len(messages)} messages, {len(amiss)} to mend")
        for message, problem in amiss[:_MOST_LISTED]:
            print(f"  {problem}: {message}")
        left += len(amiss)
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
