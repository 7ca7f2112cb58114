"""The Matches panel: suggestions, memory matches and terms, each taken with one key."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QMenu

from qeeditor.assist.advice import Match, Suggestion
from qeeditor.assist.glossary.matching import uses
from qeeditor.formats.tbx import Term
from qeeditor.text.languages import is_right_to_left
from qeeditor.ui.assist import wording
from qeeditor.ui.assist.cards import Cards, changed, marked, paragraph, removed, tinted
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.commands import Command, Menu
from qeeditor.ui.marks import Side
from qeeditor.ui.strings import escaped, menu_text, shortened, tr
from qeeditor.ui.widgets import ask

KEYS = 9

type Offer = Suggestion | Match | Term


class _Card(NamedTuple):
    number: int
    offer: Offer


class MatchesPanel(Cards[_Card]):
    def __init__(self, desk: Desk) -> None:
        self._desk, self._workspace = desk, desk.workspace
        super().__init__(
            tr("Matches"),
            self._render,
            choose=lambda card: self._take(card.offer),
            reject=lambda card: self._reject_offer(card.offer),
            leave=self._workspace.focus_editor,
        )
        desk.advised.connect(self._fill)
        self._workspace.menu_providers.append(self._extend_menu)
        self._workspace.window.add_panel(tr("Matches"), self, "upper")
        self._add_commands()

    def _add_commands(self) -> None:
        tools, commands = Menu.TOOLS, self._workspace.commands
        commands.add(
            *(
                Command(
                    f"matches.take{number}",
                    tr("Take match {number}").format(number=number),
                    partial(self._take_number, number),
                    tools,
                    (f"Ctrl+{number}",),
                    submenu=tr("Take match"),
                )
                for number in range(1, KEYS + 1)
            ),
            Command("matches.focus", tr("Go to matches"), self._focus, tools, ("Ctrl+Shift+T",)),
            Command("terms.insert", tr("Insert next term"), self._insert_term, tools, ("Ctrl+L",)),
            Command(
                "suggestions.ban",
                tr("Never suggest this"),
                self._ban_nearest,
                tools,
                ("Ctrl+Shift+N",),
            ),
            Command("suggestions.unban", tr("Allow banned suggestions again"), self._unban, tools),
        )

    def _offers(self) -> list[Offer]:
        if not self._workspace.has_job:
            return []
        advice = self._desk.advice(self._workspace.segment)
        terms = dict.fromkeys(
            term for hit in (advice.terms if advice else ()) for term in hit.terms
        )
        return [
            *self._suggestions(),
            *self._desk.matches[: 3 if terms else None],
            *sorted(terms, key=lambda term: term.forbidden),
        ]

    def _suggestions(self) -> list[Suggestion]:
        advice = self._desk.advice(self._workspace.segment)
        return advice.suggestions if advice else []

    def _fill(self) -> None:
        self.show_items(
            [_Card(*each) for each in enumerate(self._offers(), 1)],
            tr(
                "Nothing for this segment yet.\n\nWhat you confirm comes back here as matches and"
                " suggestions. Drop a TMX or TBX file on the window to add the client's own."
            ),
        )

    def _render(self, card: _Card) -> str:
        pair, offer = self._workspace.job.pair, card.offer
        source = partial(paragraph, right_to_left=is_right_to_left(pair.source), color="muted")
        target = partial(paragraph, right_to_left=is_right_to_left(pair.target))
        keyed = card.number <= KEYS and not (isinstance(offer, Term) and offer.forbidden)
        key = self._workspace.commands.key_text(f"matches.take{card.number}") if keyed else ""
        match offer:
            case Suggestion():
                heading = _chip(tr("Suggestion"), "accent_soft") + tinted(wording.times(offer))
                body = target(changed(offer.old, offer.new))
            case Match():
                heading = _chip(f"{offer.score}%", "success_soft") + tinted(
                    shortened(offer.origin, 26)
                )
                body = source(self._differences(offer)) * (offer.score < 100)
                body += target(escaped(offer.target))
            case Term(forbidden=forbidden):
                kind = (tr("Forbidden"), "danger_soft") if forbidden else (tr("Term"), "hover")
                heading = _chip(*kind) + tinted(offer.source)
                body = target((removed if forbidden else escaped)(offer.target))
                body += paragraph(tinted(offer.note)) if offer.note else ""
        return (
            "<table width='100%' cellspacing='0' style='margin-bottom:3px'><tr>"
            f"<td>{heading}</td><td align='right'><nobr>{tinted(key)}</nobr></td>"
            f"</tr></table>{body}"
        )

    def _differences(self, match: Match) -> str:
        """Show what must change in the memory's source to give the present one."""
        from qeeditor.labels.diff import PieceKind, diff
        from qeeditor.text.markup import strip_tags

        sources = strip_tags(match.source), strip_tags(self._workspace.segment.source)
        return "".join(
            changed(piece.before, piece.after)
            if piece.kind is PieceKind.CHANGED
            else escaped(piece.after)
            for piece in diff(*sources, self._workspace.job.pair.source)
        )

    def _focus(self) -> None:
        self._workspace.window.show_panel(self)
        self.enter()

    def _take_number(self, number: int) -> None:
        if number <= len(self.items):
            self._take(self.items[number - 1].offer)
        else:
            self._workspace.explain(tr("There is no match {number} here.").format(number=number))

    def _take(self, offer: Offer) -> None:
        workspace = self._workspace
        if not workspace.may_edit():
            return
        match offer:
            case Suggestion():
                # The card may be older than the last key press.
                now = [each for each in self._suggestions() if each.key == offer.key]
                if each := min(now, key=lambda each: abs(each.start - offer.start), default=None):
                    workspace.replace(each.start, each.end, each.replacement)
            case Match():
                workspace.job.fill_from_memory(workspace.index, offer.target)
                workspace.go_to(workspace.index, (len(offer.target),) * 2)
            case Term(forbidden=False):
                workspace.insert(offer.target)
            case Term():
                workspace.say(tr("The glossary forbids “{subject}”").format(subject=offer.target))

    def _insert_term(self) -> None:
        """Insert the first term that the target lacks, or else the first of all."""
        advice = self._desk.advice(segment := self._workspace.segment)
        hits = [hit for hit in (advice.terms if advice else ()) if not hit.terms[0].forbidden]
        if not hits:
            self._workspace.explain(tr("The glossary has no term for this segment."))
            return
        lacking = (
            hit
            for hit in hits
            if not any(
                uses(segment.target, term.target) for term in hit.terms if not term.forbidden
            )
        )
        self._take(next(lacking, hits[0]).terms[0])

    def _reject_offer(self, offer: Offer) -> None:
        if isinstance(offer, Suggestion):
            self._decline(offer)
        elif isinstance(offer, Term):
            ask(
                self,
                tr("Remove “{source} → {target}” from the glossary?").format(
                    source=offer.source, target=offer.target
                ),
                tr("Remove"),
                lambda: self._desk.ask("remove_term", offer, done=self._desk.terms_changed),
            )

    def _decline(self, suggestion: Suggestion) -> None:
        self._workspace.job.ignore_check(self._workspace.index, suggestion.key)

    def _ban_nearest(self) -> None:
        caret = self._workspace.selection[0]
        if suggestions := self._suggestions():
            self._ban(min(suggestions, key=lambda each: max(each.start - caret, caret - each.end)))
        else:
            self._workspace.explain(tr("There is no suggestion in this segment."))

    def _ban(self, suggestion: Suggestion) -> None:
        self._desk.ask("ban", suggestion.key, done=self._desk.renew)
        message = tr("“{old} → {new}” will not be suggested again for this client.")
        self._workspace.say(message.format(old=suggestion.old, new=suggestion.new))

    def _unban(self) -> None:
        self._desk.ask("lift_bans", done=self._desk.renew)
        self._workspace.say(tr("No suggestion is banned for this client now."))

    def _extend_menu(self, menu: QMenu, side: Side, offset: int) -> None:
        for each in self._suggestions() if side is Side.TARGET else ():
            if each.start <= offset <= each.end:
                menu.addSection(tr("Suggestion"))
                menu.addAction(
                    menu_text(wording.describe_suggestion(each)), partial(self._take, each)
                )
                menu.addAction(tr("Not here"), partial(self._decline, each))
                menu.addAction(tr("Never suggest this"), partial(self._ban, each))


def _chip(text: str, background: str) -> str:
    return marked(f"\u00a0{text}\u00a0", background, "font-weight:600") + "&nbsp; "
