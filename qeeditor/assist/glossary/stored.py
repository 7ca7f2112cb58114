"""A client's glossaries in the store. Terms added one by one are in the one without a name."""

from collections.abc import Iterable

from qeeditor.formats.tbx import Term
from qeeditor.jobs.scopes import Scope
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair

_OWN = "scope = ? AND pair = ?"


class Termbase:
    def __init__(self, store: Store, scope: Scope, pair: LanguagePair) -> None:
        self._store, self._own = store, (scope.id, pair.key)

    def terms(self) -> list[Term]:
        rows = self._store.query(
            f"SELECT source, target, forbidden, note FROM terms WHERE {_OWN} ORDER BY id", self._own
        )
        # Where a pair is entered twice, the later entry stands.
        latest = {(row[0], row[1]): Term(row[0], row[1], bool(row[2]), row[3]) for row in rows}
        return list(latest.values())

    def glossaries(self) -> list[tuple[str, int]]:
        """Return each one's name and number of terms."""
        sql = f"SELECT glossary, count(*) FROM terms WHERE {_OWN} GROUP BY glossary"
        return self._store.query(sql, self._own)

    def add(self, terms: Iterable[Term], glossary: str = "") -> None:
        rows = [(*self._own, glossary, t.source, t.target, t.forbidden, t.note) for t in terms]
        with self._store.transaction() as db:
            db.executemany(
                "INSERT INTO terms (scope, pair, glossary, source, target, forbidden, note)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                rows,
            )

    def replace(self, glossary: str, terms: Iterable[Term]) -> None:
        """Put these terms in the place of a glossary's, as when a new version is imported."""
        with self._store.transaction() as db:
            db.execute(f"DELETE FROM terms WHERE {_OWN} AND glossary = ?", (*self._own, glossary))
            self.add(terms, glossary)

    def remove(self, term: Term) -> None:
        self._store.execute(
            f"DELETE FROM terms WHERE {_OWN} AND source = ? AND target = ?",
            (*self._own, term.source, term.target),
        )
