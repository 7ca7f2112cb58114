"""A value as one line of JSON, for every reader's idea of a line."""

import json
import re

_ENCODER = json.JSONEncoder(ensure_ascii=False)
# JSON allows the first three as they are, but some readers take them for line ends.
_ESCAPED = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


def json_line(value: object) -> str:
    return _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", _ENCODER.encode(value))
