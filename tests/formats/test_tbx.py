import pytest

from qeeditor.errors import UserError
from qeeditor.formats.tbx import Term, read_terms
from qeeditor.text.languages import LanguagePair

VERSION_2 = """<martif><text><body><termEntry>
<descripGrp><descrip type="definition">Stops a flow</descrip></descripGrp>
<langSet xml:lang="EN-us"><tig><term>valve</term></tig></langSet>
<langSet xml:lang="de"><ntig><termGrp><term>Klappe</term>
<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termGrp></ntig>
<tig><term> Ventil </term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote>
</tig></langSet></termEntry></body></text></martif>"""
VERSION_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:b="urn:b"><text><body><conceptEntry>
<b:definition>Stops a flow</b:definition>
<langSec xml:lang="en"><termSec><term>valve</term></termSec></langSec>
<langSec xml:lang="de"><termSec><term>Ventil</term></termSec><termSec><term>Klappe</term>
<b:usageStatus>deprecated</b:usageStatus></termSec></langSec></conceptEntry></body></text></tbx>"""


@pytest.mark.parametrize("content", [VERSION_2, VERSION_3], ids=["2", "3"])
def test_terms_come_with_their_status_and_definition(tmp_path, content):
    path = tmp_path / "terms.tbx"
    path.write_text(content)
    assert read_terms(path, LanguagePair("en", "de-AT")) == [
        Term("valve", "Ventil", False, "Stops a flow"),
        Term("valve", "Klappe", True, "Stops a flow"),
    ]
    with pytest.raises(UserError, match="no entries in en-fr"):
        read_terms(path, LanguagePair("en", "fr"))


def test_a_real_termbase_reads_the_same_in_both_styles(shared):
    paths = (shared / "formats" / "tbx").glob("*Astronomy*")
    first, second = (
        [
            (term.source, term.target, term.forbidden)
            for term in read_terms(path, LanguagePair("en", "es"))
        ]
        for path in paths
    )
    assert first == second
    assert ("open cluster", "cúmulo abierto", False) in first
