from dataclasses import replace

from qeeditor.jobs.clients import assign_client, rename_client, set_learning
from qeeditor.jobs.examples import LeftOut, job_examples, scope_examples
from qeeditor.jobs.exporting import stored_examples
from qeeditor.jobs.imports import import_examples
from qeeditor.jobs.scopes import clients, ensure_client, remember, scope_folder, setting
from qeeditor.labels.example import Example
from qeeditor.text.languages import LanguagePair

EN_DE = LanguagePair("en-US", "de-DE")


def post_edits(store, scope, **options):
    return [each.post_edit for each in scope_examples(store, scope, **options).examples]


def finished(new_job, text, client=None):
    job = new_job([(f"Source of {text}", "MT")], client)
    job.type(0, text)
    job.confirm(0)
    return job


def test_only_mt_that_was_confirmed_here_is_an_example(new_job):
    units = {
        "edited": ("", '<target>M<g id="1">T</g></target>'),
        "as it was": ("", "<target>MT</target>"),
        "twice": ("", "<target>MT</target>"),
        "recalled": ("", "<target>MT</target>"),
        "empty": ("", ""),
        "matched": ("", '<target state-qualifier="exact-match">TM</target>'),
        "twice ": ("", "<target>MT</target>"),
        "approved": ('approved="yes"', '<target state="final">MT</target>'),
        "locked": ('translate="no"', "<target>MT</target>"),
    }
    job = new_job(
        "".join(
            f'<trans-unit id="{n}" {more}><source>{source.strip()}</source>{target}</trans-unit>'
            for n, (source, (more, target)) in enumerate(units.items())
        )
    )
    job.set_targets({0: "Edited", 2: "Typed once", 4: "From scratch"})
    job.fill_from_memory(3, "Memory")
    job.type(3, "Memory, adapted")
    for index in range(7):
        job.confirm(index)
    found = job_examples(job.store, job.info)
    texts = [(each.mt, each.post_edit) for each in found.examples]
    assert texts == [("MT", "Edited"), ("MT", "MT"), ("MT", "Typed once")]
    assert found.left_out == {
        LeftOut.MEMORY: 2,
        LeftOut.NO_MT: 1,
        LeftOut.PROPAGATED: 1,
        LeftOut.UNCONFIRMED: 1,
        LeftOut.LOCKED: 1,
    }


def test_learning_counts_a_repeat_once_and_spares_jobs_that_are_kept_out(new_job, store):
    job, secret = new_job(client="A"), finished(new_job, "Secret", "A")
    for index, text in ((1, "Earlier"), (3, "Later")):
        job.type(index, text)
        job.confirm(index)
    set_learning(store, secret.id, learn=False)
    assert post_edits(store, job.scope) == ["Earlier", "Later"]
    found = scope_examples(store, job.scope, EN_DE, for_learning=True)
    assert [each.post_edit for each in found.examples] == ["Later"]
    assert (found.left_out[LeftOut.REPEATED], found.left_out[LeftOut.KEPT_OUT]) == (1, 1)


def test_importing_twice_changes_nothing_and_conflicts_are_reported(new_job, store):
    job = finished(new_job, "Mine", "A")
    [mine] = job_examples(store, job.info).examples
    theirs = [Example("Yes", "Jo", "Ja", EN_DE, id="1"), replace(mine, post_edit="Theirs")]
    for added in (1, 0):
        result = import_examples(store, job.scope, theirs)
        assert (len(result.added), result.known) == (added, 1 - added)
        [conflict] = result.conflicts
        assert (conflict.kept.post_edit, conflict.dropped.post_edit) == ("Mine", "Theirs")
        assert post_edits(store, job.scope) == ["Mine", "Ja"]


def test_scopes_share_nothing_until_the_user_joins_them(new_job, store):
    a, b = finished(new_job, "a", "Acme"), finished(new_job, "b", "Bolt")
    lone, other = finished(new_job, "lone"), finished(new_job, "other")
    assert [post_edits(store, job.scope) for job in (a, lone, other)] == [
        ["a"],
        ["lone"],
        ["other"],
    ]

    remember(store, lone.scope, "columns", [1, 2])
    for scope in (a.scope, lone.scope):
        (scope_folder(store, scope) / "models" / scope.key).mkdir(parents=True)
    assign_client(store, lone.id, "  ACME ")
    assert post_edits(store, a.scope) == ["a", "lone"]
    assert setting(store, a.scope, "columns") == [1, 2]
    assert len(list(scope_folder(store, a.scope).glob("models/*"))) == 2

    assign_client(store, lone.id, "Bolt")
    assert post_edits(store, a.scope) == ["a"]
    assert setting(store, b.scope, "columns") is None

    rename_client(store, b.scope, "Acme")
    assert clients(store) == [ensure_client(store, "acme")]
    assert post_edits(store, a.scope) == ["a", "b", "lone"]


def test_a_job_that_is_kept_out_is_exported_only_by_name_and_cannot_be_imported_back(
    new_job, store
):
    job, secret = finished(new_job, "Open", "A"), finished(new_job, "Secret", "A")
    set_learning(store, secret.id, learn=False)
    whole_client = stored_examples(store, job.scope)
    assert [each.post_edit for each in whole_client.examples] == ["Open"]
    assert "kept out of learning" in whole_client.notes()[0]
    by_name = stored_examples(store, secret.info).examples
    assert [each.post_edit for each in by_name] == ["Secret"]
    assert not import_examples(store, job.scope, by_name).added
