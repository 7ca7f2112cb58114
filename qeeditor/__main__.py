"""`python -m qeeditor`, and the entry point of the frozen application."""

from qeeditor.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
