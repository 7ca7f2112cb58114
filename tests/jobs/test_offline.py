import subprocess
import sys

WHOLE_JOB = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))

from PySide6.QtWidgets import QApplication
from qeeditor.jobs import backups, delivery, opening, report, report_files
from qeeditor.jobs.store import Store
from qeeditor.models.model import load_model
from qeeditor.ui import app
from qeeditor.ui.jobs.opener import SAMPLE

application, store = QApplication([]), Store()
workspace = app.assemble(store, predict=False)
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


def test_no_socket_is_opened_in_a_whole_job():
    done = subprocess.run([sys.executable, "-c", WHOLE_JOB], capture_output=True, check=True)
    assert done.stdout.split() == [b"False"]
