"""`python training/train.py` is `newsgauge train`."""

import sys

if __name__ == "__main__":
    from newsgauge.cli import main

    main(["train", *sys.argv[1:]], prog_name="newsgauge")
