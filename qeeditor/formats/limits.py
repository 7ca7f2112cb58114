"""The stated limits on input, set well above what clients send."""

from qeeditor.errors import UserError

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 500 * MEGABYTE
MAX_UNPACKED_BYTES = 1000 * MEGABYTE  # Of a folder, a package or a workbook.
MAX_MEMORY_BYTES = 4000 * MEGABYTE  # Of a TMX memory, which is streamed.
MAX_MEMBERS = 20_000
MAX_NESTING = 200  # Of XML elements.


def check_size(name: str, size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise UserError(
            f"{name} holds more than the limit of {limit // MEGABYTE:,} MB. "
            "Split it into smaller parts."
        )


def check_members(name: str, count: int) -> None:
    if count > MAX_MEMBERS:
        raise UserError(f"{name} holds more than the limit of {MAX_MEMBERS:,} files.")
