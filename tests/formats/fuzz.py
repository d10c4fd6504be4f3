"""Fuzz every reader for as long as you like: `python -m tests.formats.fuzz SECONDS [SEED]`."""

import logging
import random
import sys
import time
import traceback

from tests.formats.damage import check, damaged

SLOW = 1.0


def main(seconds, seed="0"):
    logging.disable()
    dice, end = random.Random(seed), time.monotonic() + float(seconds)
    tried, found = 0, {}
    while time.monotonic() < end:
        data, began = damaged(dice), time.process_time()
        tried += 1
        try:
            check(data)
            assert time.process_time() - began < SLOW, "slow"
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {place.filename}:{place.lineno}"
            found[fault] = min(found.get(fault, data), data, key=len)
    for fault, data in found.items():
        print(f"{fault}\n    {data[:300]!r}")
    print(f"{tried:,} files, {len(found)} faults")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
