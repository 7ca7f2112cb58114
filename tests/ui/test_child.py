import operator

from qeeditor.ui.child import spawn


def test_a_child_ends_quietly_when_nobody_listens(capfd):
    child = spawn(operator.call, "news")
    child.messages.close()
    child.process.join()
    assert (child.process.exitcode, capfd.readouterr().err) == (0, "")
