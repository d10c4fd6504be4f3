"""The child process of `video.py`: a replay on standard input, JSON on standard output."""

import json
import sys


def main(kind: str) -> None:
    """Write out the mines and the clicks of an `avf`, `rmv` or `evf` replay."""
    import ms_toollib

    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=sys.stdin.buffer.read())
    video.parse()
    mice = [(at.time, at.event.unwrap_mouse()) for at in video.events if at.event.is_mouse()]
    found = {
        "mines": [[cell < 0 for cell in row] for row in video.board],
        "cell_pixels": video.pix_size,
        "clicks": [
            (at, mouse.mouse, mouse.x, mouse.y) for at, mouse in mice if mouse.mouse != "mv"
        ],
    }
    json.dump(found, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
