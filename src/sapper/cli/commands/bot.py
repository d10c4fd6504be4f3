"""Play seeded games, from a safe click at A1, and report the win rate.

examples:
  sapper bot expert --games 1000 --strategy mine:choose --against safest
  sapper bot beginner --strategy "exec:node engine.js"
"""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

from sapper.cli import options
from sapper.cli.engine import PREFIX, Engine, stop_engines
from sapper.cli.output import ExitCode, output_to_stderr, progress, tell
from sapper.cli.pool import worker_pool
from sapper.core.dealing import series_seed
from sapper.core.grid import cell_name
from sapper.core.words import plural, printable
from sapper.solver.trials.report import BotReport, Forfeit, Results
from sapper.solver.trials.runner import DEFAULT_SEED, Trial, run_bot


def add_arguments(parser: ArgumentParser) -> None:
    """Add the board, the strategies, the number of games and the dealing options."""
    number = options.number_from(1)
    parser.add_argument("board", metavar="BOARD", help=options.BOARD_HELP)
    parser.add_argument("--games", type=number, default=1000, metavar="N", help="default 1000")
    parser.add_argument("--jobs", type=number, metavar="N", help="processes; default one a core")
    parser.add_argument(
        "--strategy",
        default="sapper",
        metavar="NAME",
        help="sapper, safest, MODULE:FUNCTION or exec:COMMAND",
    )
    parser.add_argument("--against", metavar="NAME", help="a second one, on the same layouts")
    parser.add_argument(
        "--move-time",
        type=options.seconds,
        default=10.0,
        metavar="SECONDS",
        help="the time for an engine's answer; default 10",
    )
    options.add_json(parser)
    options.add_dealing(parser)


def run(args: Namespace) -> ExitCode:
    """Play the games and print the report. After Ctrl-C, it covers the games that were finished."""
    setup = options.chosen_setup(args, options.chosen_board(args))
    trial = Trial(
        setup.board,
        _strategy(args.strategy, args.move_time),
        args.against and _strategy(args.against, args.move_time),
        seed=DEFAULT_SEED if args.seed is None else args.seed,
        start=args.start or (0, 0),
        first_click=args.first_click,
        no_guess=setup.no_guess,
        level=setup.level,
        bbbv=str(setup.bbbv) if setup.bbbv else None,
    )
    sys.path.append(str(Path.cwd()))  # For whatever a user's strategy imports.
    jobs = min(args.jobs or os.cpu_count() or 1, args.games)
    latest: BotReport | None = None
    code = ExitCode.DONE
    try:
        with (
            output_to_stderr(),
            ExitStack() as stack,
            progress("Playing", args.games) as advance,
            worker_pool(jobs) as executor,
        ):
            stack.callback(stop_engines)

            def keep(report: BotReport) -> None:
                nonlocal latest
                if not (latest and _forfeits(latest)) and report.results.games < args.games:
                    for forfeit in _forfeits(report):  # A run of late answers takes hours.
                        tell(f"note: game {forfeit.game:,} is forfeited: {forfeit.reason}")
                latest = report
                advance(report.results.games)

            run_bot(trial, args.games, executor, keep)
    except KeyboardInterrupt:
        code = ExitCode.INTERRUPTED
        done = latest.results.games if latest else 0
        tell(f"interrupted after {done:,} of {plural(args.games, 'game')}")
    if latest:
        print(json.dumps(_as_json(trial, latest)) if args.json else _as_text(trial, latest))
    return code


def _strategy(name: str, move_time: float) -> Engine | str:
    return Engine.parse(name, move_time) if name.lower().startswith(PREFIX) else name


def _forfeits(report: BotReport) -> list[Forfeit]:
    """Return the first forfeit of each side that has one."""
    sides = filter(None, [report.results, report.against])
    return [results.first_forfeit for results in sides if results.first_forfeit]


def _as_json(trial: Trial, report: BotReport) -> dict[str, object]:
    def figures(results: Results) -> dict[str, object]:
        first = results.first_forfeit
        return {
            "games": results.games,
            "wins": results.wins,
            "interval": [round(bound, 6) for bound in results.interval],
            "cpu_ms_per_game": round(results.cpu_ms_per_game, 3),
            "forfeits": results.forfeits,
        } | ({"first_forfeit": asdict(first)} if first else {})

    if report.against is None:
        return figures(report.results)
    return figures(report.results) | {
        "against": {"strategy": str(trial.against)} | figures(report.against),
        "split": report.split,
        "difference": round(report.difference, 6),
        "difference_interval": [round(bound, 6) for bound in report.difference_interval],
    }


def _as_text(trial: Trial, report: BotReport) -> str:
    kind = trial.setup.label if trial.no_guess or trial.bbbv else f"first click {trial.rule}"
    lines = [f"{trial.board}, {kind} at {cell_name(trial.start)}, seed {trial.seed}"]
    for name, results in zip(trial.strategies, (report.results, report.against), strict=False):
        if results:
            low, high = results.interval
            timed = "a game, by the clock" if isinstance(name, Engine) else "of CPU a game"
            lines += [
                f"{name} won {results.wins:,} of {plural(results.games, 'game')}: "
                f"{results.rate:.2%} (95% interval {low:.2%} to {high:.2%})",
                f"  {results.cpu_ms_per_game:.1f} ms {timed}",
                *_forfeit_lines(trial, results),
            ]
    if report.against:
        low, high = (100 * bound for bound in report.difference_interval)
        verdict = "too close to call"
        if low > 0 or high < 0:
            verdict = f"{trial.strategy if low > 0 else trial.against} is stronger"
        lines.append(
            f"difference {100 * report.difference:+.2f} points "
            f"(95% interval {low:+.2f} to {high:+.2f}): {verdict}"
        )
    return "\n".join(map(printable, lines))


def _forfeit_lines(trial: Trial, results: Results) -> list[str]:
    if (first := results.first_forfeit) is None:
        return []
    seed = series_seed(str(trial.seed), first.game)
    lines = [
        f"  {plural(results.forfeits, 'forfeit')}, "
        f"first in game {first.game:,} (seed {seed}): {first.reason}"
    ]
    if first.last_words:
        lines.append("  its last words on standard error:")
        lines += [f"    {line}" for line in first.last_words.expandtabs(4).splitlines()]
    return lines
