import os
import subprocess
import sys

WHOLE_JOB = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))

from PySide6.QtWidgets import QApplication
from qeeditor.jobs import backups, delivery, opening, report, report_files
from qeeditor.jobs.store import Store
from qeeditor.models.model import load_model
from qeeditor.ui import assembly
from qeeditor.ui.jobs.opener import SAMPLE

application, store = QApplication([]), Store()
workspace = assembly.assemble(store)
workspace.open_job(job := opening.open_job(store, SAMPLE))
workspace.window.show()
application.processEvents()
list(load_model().predict([("Open the lid.", "Öffnen Sie das Lid.")], job.pair))
job.confirm(1)
delivery.deliver(job, delivery.prepare(job), store.folder / "out.xlf")
report_files.write_xlsx(report.make_report(id, store, job.id), store.folder / "report.xlsx")
backups.back_up(store)
workspace.window.close()
print("PySide6.QtNetwork" in sys.modules)
"""


def test_no_socket_is_opened_in_a_whole_job(tmp_path):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("ORT_")}
    user = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(tmp_path))
    command = [sys.executable, "-c", WHOLE_JOB]
    done = subprocess.run(command, env=inherited | user, capture_output=True, check=True)
    assert done.stdout.split() == [b"False"]
    # Python does not see native sockets. onnxruntime's uploader shows by the device id it writes.
    assert not list(tmp_path.rglob("*onnxruntime*"))
