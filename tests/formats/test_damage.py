import random

import pytest

from tests.formats.damage import SOUND, check, damaged
from tests.support import THOROUGH


@pytest.mark.parametrize("data", SOUND, ids=range(len(SOUND)))
@pytest.mark.usefixtures("untraced")
def test_a_file_cut_short_gives_a_result_or_one_line(data):
    for length in range(0, len(data) + 1, 1 + len(data) // (100 if THOROUGH else 10)):
        check(data[:length])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.usefixtures("untraced")
def test_a_damaged_file_gives_a_result_or_one_line(seed):
    dice = random.Random(seed)
    for _ in range(1000 if THOROUGH else 30):
        check(damaged(dice))
