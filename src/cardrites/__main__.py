"""`python -m cardrites` is the `cardrites` command."""

import sys

from cardrites.cli import main

if __name__ == "__main__":
    sys.exit(main())
