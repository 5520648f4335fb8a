"""From the folder above this one: python -m verifier EXPORT [RECEIPT...]"""

import sys

from . import verify

print(f"The chain and receipts hold, and so do {verify(sys.argv[1], sys.argv[2:])} generated and joint faces.")
