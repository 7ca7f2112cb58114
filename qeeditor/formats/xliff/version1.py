"""XLIFF 1.0 to 1.2, on which the vendors' dialects build."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import ClassVar
from xml.etree.ElementTree import Element

from qeeditor.formats.document import NO_TAGS, Origin, ReadOptions, State
from qeeditor.formats.xliff.common import (
    Scope,
    Status,
    Xliff,
    add_target,
    inherit,
    origin_named,
    stated_language,
)
from qeeditor.formats.xml.bilingual import Change, Slot, whole_number
from qeeditor.formats.xml.elements import XML_LANG, Tags, local_name, text_of
from qeeditor.formats.xml.inline import Codes
from qeeditor.formats.xml.parsing import XmlFile
from qeeditor.formats.xml.patch import Patch
from qeeditor.text.languages import LanguagePair

_WORLDSERVER = Tags("http://www.idiominc.com/ws/asset")
_STATES = {
    **dict.fromkeys(("new", "needs-translation"), State.NEW),
    **dict.fromkeys(("translated", "signed-off", "final"), State.CONFIRMED),
}
_WRITTEN = {
    State.NEW: "needs-translation",
    State.DRAFT: "needs-review-translation",
    State.CONFIRMED: "translated",
}


class Xliff1(Xliff):
    unit_name = "trans-unit"
    vendor: ClassVar[str] = ""
    """A dialect's namespace."""

    def __init__(self, file: XmlFile, options: ReadOptions) -> None:
        # For each unit that is cut into segments, their states by their source elements.
        self._states: dict[Element, dict[Element, State]] = {}
        super().__init__(file, options)

    def languages_of(self, part: Element) -> LanguagePair:
        def language(side: str) -> str:
            if stated := stated_language(part.get(f"{side}-language")):
                return stated
            first = part.find(f".//{self.tags['trans-unit']}/{self.tags[side]}")
            return "" if first is None else stated_language(first.get(XML_LANG))

        return LanguagePair(language("source"), language("target"))

    def annotate(self, element: Element, scope: Scope) -> Scope:
        scope = inherit(element, scope)
        if element.get("size-unit") == "char" and (limit := whole_number(element.get("maxwidth"))):
            scope = scope._replace(max_length=limit)
        context = element.get("resname")
        if groups := element.findall(self.tags["context-group"]):
            texts = [context, *(text_of(child).strip() for group in groups for child in group)]
            context = " · ".join(filter(None, texts))
        if context:
            scope = scope._replace(context=context)
        return scope.noting(element.findall(self.tags["note"]))

    def read_unit(self, holder: Element, scope: Scope) -> None:
        id = holder.get("id") or holder.get("resname") or "unit"
        if len(holder) == 2:
            source, target = holder[:]
            if (source.tag, target.tag) == self._bare:
                # Nothing else to look for, as in most of the largest files.
                if holder.keys() != ["id"]:
                    scope = self.annotate(holder, scope)
                slot = Slot(holder, source, target, None, self.codes_of(holder), scope.keeps_space)
                self.add(id, slot, scope, self.status(slot))
                return
        self._read_parts(holder, id, scope)

    @cached_property
    def _bare(self) -> tuple[str, str]:
        return self.tags["source"], self.tags["target"]

    def _read_parts(self, holder: Element, id: str, scope: Scope) -> None:
        source, target = self.source_of(holder, id), holder.find(self.tags["target"])
        scope, codes, mts = (
            self.annotate(holder, scope),
            self.codes_of(holder),
            self.raw_mts(holder),
        )
        if not (segments := self._segments(holder, target)):
            slot = Slot(holder, source, target, None, codes, scope.keeps_space)
            self.add(id, slot, scope, self.status(slot), mts.get(None))
            return
        statuses, states = self.status_elements(holder), self._states.setdefault(holder, {})
        for mid, marker, translation in segments:
            slot = Slot(holder, marker, translation, statuses.get(mid), codes)
            if len(segments) == 1:
                self.add(id, slot, scope, self.status(slot), mts.get(mid, mts.get(None)))
            else:
                self.add(f"{id}:{mid}", slot, scope, self.status(slot), mts.get(mid))
            states[marker] = self.units[-1].state

    def codes_of(self, holder: Element) -> Codes:
        return NO_TAGS

    def status_elements(self, holder: Element) -> dict[str, Element]:
        """Return by `mid` the elements in which a dialect gives each segment a state."""
        return {}

    def status(self, slot: Slot) -> Status:
        holder = slot.holder
        is_segment = holder in self._states
        if (target := holder.find(self.tags["target"]) if is_segment else slot.target) is None:
            return Status()
        status = _status(target.get("state"), target.get("state-qualifier"), holder.get("approved"))
        if len(holder) > 2:
            status = self._with_match(slot, status)
        if is_segment and (slot.target is None or _is_empty(slot.target)):
            return status._replace(state=None)
        return status

    def _with_match(self, slot: Slot, status: Status) -> Status:
        """Add what WorldServer's metadata, or a proposal that was taken as it is, says."""
        if (metadata := slot.holder.find(_WORLDSERVER["segment-metadata"])) is not None:
            flags = {key: value for child in metadata for key, value in child.items()}
            rate = whole_number(metadata.get("tm_score"))
            origin = origin_named(flags.get("translation_type") or flags.get("tm_origin", ""))
            return Status(status.state, origin, rate, flags.get("lock_status") == "locked")
        text = "" if slot.target is None else text_of(slot.target)
        for proposal in slot.holder.findall(self.tags["alt-trans"]) if text else ():
            rate = whole_number(proposal.get("match-quality"))
            target = proposal.find(self.tags["target"])
            if rate and target is not None and text_of(target) == text:
                origin = _origin_of(proposal, target)
                if origin is not Origin.MT and status.origin is not Origin.MT:
                    return status._replace(origin=Origin.MEMORY, match_rate=rate)
        return status

    def raw_mts(self, holder: Element) -> dict[str | None, Element]:
        """Return the machine's translations by `mid`, and under None that of the whole unit."""
        found: dict[str | None, Element] = {}
        for proposal in holder.findall(self.tags["alt-trans"]):
            target = proposal.find(self.tags["target"])
            if target is None or _is_empty(target):
                continue
            if _origin_of(proposal, target) is Origin.MT:
                found.setdefault(proposal.get("mid"), target)
        return found

    def place(self, patch: Patch, holder: Element, changes: list[Change]) -> None:
        target = holder.find(self.tags["target"])
        after = holder.find(self.tags["seg-source"])
        if after is None:
            after = self.source_of(holder, "")
        if restated := [change for change in changes if change.restates]:
            attributes = self.place_states(patch, holder, restated)
            if holder not in self._states:
                if attributes or restated[0].markup is not None:
                    self.place_target(patch, restated[0], after, attributes)
            else:
                self._place_segments(patch, after, target, restated, attributes)
        for change in changes:
            if change.comment:
                self.place_comment(patch, after if target is None else target, change)

    def place_states(self, patch: Patch, holder: Element, changes: list[Change]) -> dict[str, str]:
        """Write the states that are not on `<target>`, and return the attributes that are."""
        state = self.unit_state(holder, changes)
        if state != State.CONFIRMED and holder.get("approved") == "yes":
            patch.set_attribute(holder, "approved", "no")
        return {"state": _WRITTEN[state]}

    def unit_state(self, holder: Element, changes: list[Change]) -> State:
        """Return the one state of a unit, which is confirmed when all of its segments are."""
        if holder not in self._states:
            return changes[0].state
        changed = {change.slot.source: change.state for change in changes}
        states = set((self._states[holder] | changed).values())
        return states.pop() if len(states) == 1 else State.DRAFT

    def place_comment(self, patch: Patch, after: Element, change: Change) -> None:
        note = patch.element_like(after, "note", change.comment, ' from="translator"')
        patch.insert_after(after, patch.indent(after) + note)

    def _segments(
        self, holder: Element, target: Element | None
    ) -> list[tuple[str, Element, Element | None]]:
        """Pair the segments of source and target, unless the unit is translated as a whole."""
        if (segmented := holder.find(self.tags["seg-source"])) is None:
            return []
        translations = {} if target is None else self._markers(target)
        if target is not None and not translations and text_of(target).strip():
            return []
        markers = self._markers(segmented).items()
        return [(key[0], marker, translations.get(key)) for key, marker in markers]

    def _markers(self, parent: Element) -> dict[tuple[str, int], Element]:
        """Return the segments by their `mid`, and by which of those with that `mid` they are."""
        markers: dict[tuple[str, int], Element] = {}
        seen: defaultdict[str, int] = defaultdict(int)
        for marker in parent.iter(self.tags["mrk"]):
            if marker.get("mtype") == "seg":
                seen[mid := marker.get("mid", "")] += 1
                markers[mid, seen[mid]] = marker
        return markers

    def _place_segments(
        self,
        patch: Patch,
        segmented: Element,
        target: Element | None,
        changes: list[Change],
        attributes: dict[str, str],
    ) -> None:
        missing: dict[Element, str] = {}
        for change in changes:
            if change.markup is None:
                continue
            if change.slot.target is None:
                missing[change.slot.source] = change.markup
            else:
                patch.set_content(change.slot.target, change.markup)
        if target is None:
            if missing or attributes:
                add_target(patch, segmented, self._skeleton(patch, segmented, missing), attributes)
            return
        for name, value in attributes.items():
            patch.set_attribute(target, name, value)
        if not missing:
            return
        if not (present := self._markers(target)):
            patch.set_content(target, self._skeleton(patch, segmented, missing))
            return
        previous, gap = None, ""
        for key, marker in self._markers(segmented).items():
            if key in present:
                previous = present[key]
            elif marker in missing:
                markup = patch.start_tag(marker) + missing[marker] + patch.end_tag(marker)
                if previous is None:
                    patch.prepend(target, markup + patch.escape(marker.tail or ""))
                else:
                    patch.insert_after(previous, gap + markup)
            gap = patch.escape(marker.tail or "")

    def _skeleton(self, patch: Patch, parent: Element, contents: dict[Element, str]) -> str:
        """Return the segmented source with these segments' contents, and the others empty."""
        parts = [patch.escape(parent.text or "")]
        for child in parent:
            if child.get("mtype") == "seg":
                parts += patch.start_tag(child), contents.get(child, ""), patch.end_tag(child)
            elif len(child) and local_name(child) in ("g", "mrk"):
                inside = self._skeleton(patch, child, contents)
                parts += patch.start_tag(child), inside, patch.end_tag(child)
            else:
                parts.append(patch.markup(child))
            parts.append(patch.escape(child.tail or ""))
        return "".join(parts)


@lru_cache(maxsize=256)
def _status(state: str | None, qualifier: str | None, approved: str | None) -> Status:
    origin = origin_named(qualifier or "")
    rate = 100 if qualifier == "exact-match" else None
    if state is None:
        return Status(State.CONFIRMED if approved == "yes" else None, origin, rate)
    return Status(_STATES.get(state, State.DRAFT if "review" in state else None), origin, rate)


def _origin_of(proposal: Element, target: Element) -> Origin:
    labels = [value for key, value in proposal.items() if key.endswith("matchType")]
    labels += target.get("state-qualifier", ""), proposal.get("origin", "")
    return origin_named(next(filter(None, labels), ""))


def _is_empty(element: Element) -> bool:
    return not element.text and not len(element)
