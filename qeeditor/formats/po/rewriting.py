"""The smallest changes to a PO file's text that give an entry new translations and flags."""

from collections.abc import Iterator, Sequence

from qeeditor.formats.po.entries import Entry, Part, flags_of
from qeeditor.formats.po.strings import quote


def set_translations(entry: Entry, texts: Sequence[str], newline: str) -> Iterator[Part]:
    """Yield new text for spans of the file. Forms that the entry lacks are added."""
    for form, text in enumerate(texts):
        if form not in entry.forms:
            keyword = f"msgstr[{form}]" if "msgid_plural" in entry.fields else "msgstr"
            added = f"{newline}{keyword} {quote(text, newline)}"
            yield Part(added, entry.end, entry.end)
        elif text != entry.translation(form):
            yield entry.forms[form]._replace(text=quote(text, newline))


def set_fuzzy(entry: Entry, fuzzy: bool, newline: str, text: str) -> Iterator[Part]:
    if fuzzy == entry.fuzzy:
        return
    if not fuzzy:
        for line in entry.flag_lines:
            others = [flag for flag in flags_of(line) if flag != "fuzzy"]
            if not others:
                end = line.end
                while text.startswith("\r", end):
                    end += 1
                yield Part("", line.start, end + text.startswith("\n", end))
            elif others != flags_of(line):
                yield line._replace(text=f"#, {', '.join(others)}")
    elif entry.flag_lines:
        line = entry.flag_lines[-1]
        yield line._replace(text=f"#, {', '.join(['fuzzy', *flags_of(line)])}")
    else:
        previous = (comment.start for comment in entry.comments if comment.text.startswith("#|"))
        start = next(previous, entry.start)
        yield Part(f"#, fuzzy{newline}", start, start)


def add_comments(entry: Entry, lines: Sequence[str], newline: str) -> Iterator[Part]:
    present = {comment.text for comment in entry.comments}
    start = entry.comments[0].start if entry.comments else entry.start
    new = [comment for line in lines if (comment := f"# {line}") not in present]
    yield Part("".join(comment + newline for comment in new), start, start)


def apply(text: str, replacements: Sequence[Part]) -> str:
    pieces, position = [], 0
    for new, start, end in sorted(replacements, key=lambda part: (part.start, part.end)):
        pieces += [text[position:start], new]
        position = end
    return "".join(pieces) + text[position:]
