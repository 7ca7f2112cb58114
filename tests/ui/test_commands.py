import re
from collections import Counter
from pathlib import Path

import pytest
from PySide6.QtGui import QKeySequence

from qeeditor.errors import UserError
from qeeditor.ui.keysheet import KeySheet


def test_no_two_commands_share_a_key_or_an_id(workspace):
    commands = workspace.commands
    keys = Counter(
        key.toString() for command in commands for key in commands.action(command.id).shortcuts()
    )
    ids = Counter(command.id for group in commands.groups for command in group)
    assert [name for name, count in (keys + ids).items() if count > 1] == []


def test_the_palette_runs_a_command_found_by_its_letters(workspace, open_job, press, write):
    open_job([("One", "Eins")])
    press("Ctrl+Shift+P")
    write("source copy")
    press("Return")
    assert workspace.segment.target == "One"


def test_a_key_is_rebound_in_the_sheet_and_remembered(workspace, open_job, press, write):
    open_job([("One", "Eins")])
    press("F1")
    write("copy source")
    press("Return", "F12")
    workspace.window.findChild(KeySheet).accept()
    press("Ctrl+Ins")
    assert not workspace.segment.edited
    press("F12")
    assert workspace.segment.target == "One"
    assert workspace.settings.value("keys/segment.copy_source") == "F12"
    workspace.commands.reset_keys()
    assert workspace.commands.key_text("segment.copy_source") == "Ctrl+Ins"


@pytest.mark.parametrize(("key", "reason"), [("Ctrl+Enter", "Confirm"), ("Shift+A", "typing")])
def test_a_key_that_is_in_use_is_refused(workspace, key, reason):
    with pytest.raises(UserError, match=reason):
        workspace.commands.rebind("segment.comment", QKeySequence(key))


def test_no_default_key_is_altgr_on_some_layout(workspace):
    assert not [key for each in workspace.commands for key in each.keys if "Ctrl+Alt" in key]


def test_the_editors_commands_wait_for_a_job(workspace, open_job):
    confirm = workspace.commands.action("segment.confirm")
    assert not confirm.isEnabled()
    open_job()
    assert confirm.isEnabled()


def test_the_manual_lists_every_key(workspace):
    page = (Path(__file__).parents[2] / "docs" / "keys.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| (.+?) \| (`.+`) \|$", page, re.MULTILINE)
    assert sorted(listed) == sorted(
        (command.title, ", ".join(f"`{key.replace('Return', 'Enter')}`" for key in command.keys))
        for command in workspace.commands
        if command.keys
    )


def test_on_macos_no_default_key_is_the_systems_or_shared(workspace, monkeypatch):
    commands = workspace.commands
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "darwin")
        keys = [key.toString() for command in commands for key in commands.keys(command.id)]
    assert len(set(keys)) == len(keys) == sum(len(command.keys) for command in commands)
    assert not {"Ctrl+H", "Ctrl+M", "Ctrl+Tab", "Ctrl+Space", "Ctrl+Ins"} & set(keys)
