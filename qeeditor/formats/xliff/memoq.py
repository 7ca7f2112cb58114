"""MQXLIFF: memoQ keeps a segment's state, lock and match on its unit."""

import uuid
from datetime import UTC, datetime
from xml.etree.ElementTree import Element

from qeeditor.formats.document import Origin, State
from qeeditor.formats.xliff.common import Scope, Status
from qeeditor.formats.xliff.version1 import Xliff1
from qeeditor.formats.xml.bilingual import Change, Slot, whole_number
from qeeditor.formats.xml.elements import Tags
from qeeditor.formats.xml.inline import Inline, Role
from qeeditor.formats.xml.patch import Patch

NAMESPACE = "MQXliff"
MQ = Tags(NAMESPACE)

_CONFIRMED = (
    "ManuallyConfirmed",
    "Confirmed",
    "Reviewer1Confirmed",
    "Reviewer2Confirmed",
    "Proofread",
)
_STATES = {
    "NotStarted": State.NEW,
    "PartiallyEdited": State.DRAFT,
    **dict.fromkeys(_CONFIRMED, State.CONFIRMED),
}
_WRITTEN = {
    State.NEW: "NotStarted",
    State.DRAFT: "PartiallyEdited",
    State.CONFIRMED: "ManuallyConfirmed",
}


class _Inline(Inline):
    def role(self, element: Element, name: str) -> Role:
        if element.get("mtype") == "x-mq-tc":
            return Role.HIDDEN if element.get(MQ["tctype"]) == "del" else Role.TRANSPARENT
        return super().role(element, name)


class MemoqXliff(Xliff1):
    vendor = NAMESPACE
    inline = _Inline()

    @staticmethod
    def is_used_in(root: Element) -> bool:
        return any(MQ["status"] in element.attrib for element in root.iter())

    def annotate(self, element: Element, scope: Scope) -> Scope:
        scope = super().annotate(element, scope)
        if limit := whole_number(element.get(MQ["maxlengthchars"])):
            scope = scope._replace(max_length=limit)
        comments = [comment for group in element.findall(MQ["comments"]) for comment in group]
        return scope.noting([comment for comment in comments if comment.get("deleted") != "true"])

    def status(self, slot: Slot) -> Status:
        get = slot.holder.get
        status, rate = get(MQ["status"]), whole_number(get(MQ["percent"]))
        if status == "MachineTranslated" or _machine_match(slot.holder) is not None:
            origin = Origin.MT
        elif rate or status == "AssembledFromFragments":
            origin = Origin.MEMORY
        else:
            origin = Origin.UNKNOWN
        state = super().status(slot).state if status is None else _STATES.get(status)
        return Status(state, origin, rate, get(MQ["locked"], "false") not in ("false", "no", ""))

    def raw_mts(self, holder: Element) -> dict[str | None, Element]:
        match = _machine_match(holder)
        target = None if match is None else match.find("{*}target")
        return super().raw_mts(holder) if target is None else {None: target}

    def place_states(self, patch: Patch, holder: Element, changes: list[Change]) -> dict[str, str]:
        state = self.unit_state(holder, changes)
        patch.set_attribute(holder, patch.prefix(NAMESPACE) + "status", _WRITTEN[state])
        return {}

    def place_comment(self, patch: Patch, after: Element, change: Change) -> None:
        mq, holder = patch.prefix(NAMESPACE), change.slot.holder
        comment = (
            f'<{mq}comment id="{uuid.uuid4()}" creatoruser="translator" '
            f'time="{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}" deleted="false" category="0" '
            f'appliesto="Row" origin="User">{change.comment}</{mq}comment>'
        )
        if (comments := holder.find(MQ["comments"])) is None:
            patch.append(holder, f"<{mq}comments>{comment}</{mq}comments>")
        else:
            patch.append(comments, comment)


def _machine_match(holder: Element) -> Element | None:
    """Return the match that was inserted, if its source is an engine: `MT / DeepL`."""
    matches = holder.findall(MQ["insertedmatch"])
    return next((match for match in matches if match.get("source", "").startswith("MT /")), None)
