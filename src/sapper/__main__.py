"""`python -m sapper` is the same program as `sapper`."""

import sys

from sapper.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
