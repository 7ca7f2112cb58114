from collections import Counter


def test_no_two_commands_share_a_key_or_an_id(workspace):
    commands = workspace.commands
    keys = Counter(
        key.toString() for command in commands for key in commands.action(command.id).shortcuts()
    )
    ids = Counter(command.id for group in commands.groups for command in group)
    assert [name for name, count in (keys + ids).items() if count > 1] == []
