"""Take the README's picture of the page: `python -m scripts.page_picture`."""

import io
from itertools import count
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from sapper import Board, Game, deal_no_guess, hint
from sapper.core.grid import cell_name
from sapper.formats.share_code import write_code
from tests.web.browser.driving import LAUNCH, ROOT, cell, go, local_server, notices, ready

WINDOW = {"viewport": {"width": 1180, "height": 600}, "device_scale_factor": 1.5}


def game_with_a_pattern() -> Game:
    """Return an Expert game, half way through, whose next move takes a 1-2-1."""
    for seed in count():
        game = Game(deal_no_guess(Board.parse("expert"), (7, 12), seed))
        while not game.over:
            found = hint(game)
            if found.pattern == "1-2-1" and 120 < game.safe_left < 260:
                return game
            for mine in sorted(found.mines - game.position.flags):
                game.flag(mine)
            game.open(found.cell)
    raise AssertionError


def main() -> None:
    game = game_with_a_pattern()
    with TemporaryDirectory() as home, local_server(home) as (_, address), sync_playwright() as it:
        page = it.chromium.launch(**LAUNCH).new_page(**WINDOW)
        page.goto(address)
        go(ready(page), f"/play?code={write_code(game.layout)}")
        for move in game.moves[1:]:
            cell(page, cell_name(move.cell)).click(button="left" if move.opens else "right")
        page.mouse.move(0, 300)
        page.keyboard.type("iii")
        expect(notices(page)).to_contain_text("Hint 3/3")
        page.locator("header").click(position={"x": 800, "y": 20})
        picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        picture.quantize(dither=Image.Dither.NONE).save(ROOT / "docs" / "page.png", optimize=True)


if __name__ == "__main__":
    main()
