"""What the grid says about a segment, beside its text: state, origin, effort, notes and limit."""

from qeeditor.assist.summary import effort_band
from qeeditor.formats.document import Origin
from qeeditor.jobs.segment import Provenance, Segment
from qeeditor.text.markup import strip_tags
from qeeditor.ui.marks import Badge
from qeeditor.ui.strings import tr

ORIGINS = {
    Origin.MT: (tr("MT"), tr("Machine translation")),
    Origin.MEMORY: (tr("TM"), tr("Translation memory")),
    Origin.PROPAGATED: (tr("Rep"), tr("Filled from a repetition")),
    Origin.SOURCE: (tr("Src"), tr("Copied from the source")),
    Origin.HUMAN: (tr("HT"), tr("Human translation")),
    Origin.UNKNOWN: ("", tr("Origin not stated")),
}
"""Each origin's short and long name."""
EFFORTS = (tr("light"), tr("medium"), tr("heavy"))
EFFORT_COLORS = ("muted", "warning", "danger")


def state(segment: Segment) -> Badge:
    if segment.locked:
        return Badge("lock", tr("Locked in the client's file"))
    if segment.confirmed:
        tip = tr("Confirmed") if segment.confirmed_here else tr("Confirmed in the client's file")
        return Badge("circle-check", tip, "success")
    if segment.edited:
        return Badge("pencil", tr("Edited, not confirmed"), "accent")
    return Badge("circle", tr("Not confirmed"))


def origin(segment: Segment) -> tuple[str, str]:
    """Return the short and the long name of where the present target came from."""
    if segment.provenance is Provenance.MEMORY:
        return ORIGINS[Origin.MEMORY]
    if segment.provenance is Provenance.PROPAGATED:
        return ORIGINS[Origin.PROPAGATED]
    short, long = ORIGINS[segment.origin]
    if segment.origin is not Origin.MT and (rate := segment.unit.match_rate):
        return f"{rate}%", tr("{origin}, {rate}% match").format(origin=long, rate=rate)
    return short, long


def effort_tip(hter: float) -> str:
    text = tr("Predicted effort: {band} (about {share:.0%} of the words)")
    return text.format(band=EFFORTS[effort_band(hter)], share=hter)


def source_notes(segment: Segment) -> list[Badge]:
    unit = segment.unit
    places = " · ".join(filter(None, (unit.member, unit.context)))
    notes = [Badge("sticky-note", note) for note in unit.notes]
    return [*notes, Badge("info", places)] if places else notes


def target_notes(segment: Segment) -> list[Badge]:
    notes = []
    if limit := segment.unit.max_length:
        length = len(strip_tags(segment.target))
        text = tr("{length} of at most {limit} characters").format(length=length, limit=limit)
        notes.append(
            Badge("triangle-alert", text, "danger") if length > limit else Badge("info", text)
        )
    if segment.marks.comment:
        notes.append(Badge("message-square", segment.marks.comment, "accent"))
    return notes
