"""A value as one line of JSON, for every reader's idea of a line, and such a line read back."""

import json
import re
from typing import Any

from qeeditor.errors import UserError

_DECODER = json.JSONDecoder()
_ENCODER = json.JSONEncoder(ensure_ascii=False)
# JSON allows the first three as they are, but some readers take them for line ends.
_ESCAPED = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


def json_line(value: object) -> str:
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", _ENCODER.encode(value))


def read_object(line: str, decoder: json.JSONDecoder = _DECODER) -> dict[str, Any]:
    """Raise a `UserError` that is worded to follow the file's name and the line's number."""
    if not (start := line.strip()).startswith("{") or start == "{":
        raise UserError(
            "expected an object, whole on one line. JSON lines have no [ ] around them."
        )
    try:
        record: dict[str, Any] = decoder.decode(line)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise UserError(f"not valid JSON ({cause}, column {error.pos + 1}).") from error
    except (ValueError, RecursionError) as error:
        raise UserError("the JSON is nested too deeply, or has too long a number.") from error
    return record
