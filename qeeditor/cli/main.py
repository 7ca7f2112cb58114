"""Find the command, run it, and turn its outcome into a message and an exit code."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType

from qeeditor.cli import editor
from qeeditor.errors import UserError

COMMANDS = (
    "predict", "label", "retrain", "train", "finetune", "evaluate", "export", "extract", "merge",
    "models",
)  # fmt: skip
BAD_INPUT = 1
INTERRUPTED = 130
BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `qeeditor ARGUMENTS` and return its exit code. Bad usage exits with 2, as in argparse."""
    if getattr(sys, "frozen", False):
        import multiprocessing

        multiprocessing.freeze_support()
    _speak_utf8()
    command, parser, rest = _choose(list(sys.argv[1:] if arguments is None else arguments))
    args = parser.parse_args(rest)
    try:
        command.run(args)
        sys.stdout.flush()
    except argparse.ArgumentError as error:
        parser.error(str(error))
    except UserError as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, which would print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return BROKEN_PIPE
    except OSError as error:
        return _fail(f"{error.filename or 'Output'}: {error.strerror or error}.")
    except Exception as error:
        if os.environ.get("QEEDITOR_DEBUG"):
            raise
        return _fail(f"Unexpected {type(error).__name__}: {error}. QEEDITOR_DEBUG=1 shows where.")
    return 0


def _choose(arguments: list[str]) -> tuple[ModuleType, argparse.ArgumentParser, list[str]]:
    """Return the command's module, its parser, and the arguments that are left for it."""
    first = arguments[0] if arguments else ""
    if first in COMMANDS:
        command = _command(first)
        return command, _parser(f"qeeditor {first}", command), arguments[1:]
    parser = _parser("qeeditor", editor)
    parser.usage = "qeeditor [INPUT] [options]\n       qeeditor COMMAND ..."
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    if {"-h", "--help"} & set(arguments):
        parser.epilog = _list_of_commands()
    elif first.isalpha() and not Path(first).exists():
        parser.error(f"“{first}” is neither a file nor a command ({', '.join(COMMANDS)})")
    return editor, parser, arguments


def _command(name: str) -> ModuleType:
    return import_module(f"qeeditor.cli.{name}")


def _parser(name: str, command: ModuleType) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=name,
        description=command.__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        suggest_on_error=True,
    )
    command.add_arguments(parser)
    return parser


def _list_of_commands() -> str:
    summaries = {name: (_command(name).__doc__ or "").partition("\n")[0] for name in COMMANDS}
    rows = "".join(f"  {name:10}{summary}\n" for name, summary in summaries.items())
    return f"commands (each has its own --help):\n{rows}".replace("%", "%%")


class _Version(argparse.Action):
    """Like argparse's own, but reads the package's metadata only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"qeeditor {version('qeeditor')}")
        parser.exit()


def _speak_utf8() -> None:
    """Write the same bytes on every system, and nothing where there is no console."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _fail(message: str) -> int:
    print(f"qeeditor: {message}", file=sys.stderr)
    return BAD_INPUT
