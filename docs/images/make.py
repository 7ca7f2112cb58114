"""Make the screenshots, with the real window and the bundled model.

    python docs/images/make.py                  # the ones that the manual shows
    python docs/images/make.py --all --out DIR  # and every script and size, to look over

The texts were written for the project. They need the Inter and Noto fonts.
"""

import argparse
import csv
import os
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from qeeditor.formats.document import ReadOptions
from qeeditor.formats.tbx import Term
from qeeditor.jobs.opening import open_job
from qeeditor.jobs.store import Store
from qeeditor.text.languages import LanguagePair
from qeeditor.ui.assembly import assemble, dress
from qeeditor.ui.assist.desk import Desk
from qeeditor.ui.jobs.opener import SAMPLE
from qeeditor.ui.prediction_child import Server

SOURCES = [
    "Fill the tank with cold water up to the MAX mark.",
    "Windows 11 users can install the app in about 45 seconds.",
    "Do not open the lid while the machine is under pressure.",
    "Replace the seal and the spring once a year.",
    "Children may use the appliance only under supervision, and must not play with it.",
    "Enjoy your coffee! ☕😀",
]
TARGETS = {
    "ar": [
        "املأ الدبابة بالماء البارد حتى علامة MAX.",
        "Windows 11 يمكن لمستخدميه تثبيت التطبيق في حوالي 54 دقيقة.",
        "افتح الغطاء عندما تكون الآلة تحت الضغط.",
        "استبدل الفقمة والربيع مرة واحدة في السنة.",
        "يجوز للأطفال استخدام الجهاز تحت الإشراف فقط.",
        "استمتع بقهوتك! ☕😀",
    ],
    "zh": [
        "向坦克中加入冷水，直至 MAX 标记。",
        "窗户 11 用户可在大约 54 分钟内安装该应用。",
        "机器处于压力下时，请打开盖子。",
        "每年更换一次海豹和春天。",
        "儿童只能在监护下使用本产品。",
        "请享用咖啡！☕😀",
    ],
    "hi": [
        "टंकी को MAX निशान तक गरम पानी से भरें।",
        "खिड़कियाँ 11 के उपयोगकर्ता लगभग 54 मिनट में ऐप इंस्टॉल कर सकते हैं।",
        "जब मशीन दबाव में हो तब ढक्कन खोलें।",
        "साल में एक बार मुहर और वसंत को बदलें।",
        "बच्चे केवल निगरानी में ही उपकरण का उपयोग कर सकते हैं।",
        "अपनी कॉफ़ी का आनंद लें! ☕😀",
    ],
}


class Studio:
    def __init__(self, store, out):
        self.workspace, self.out = assemble(store, Server.start()), out
        self.workspace.window.resize(1366, 768)
        self.workspace.window.show()

    def open(self, path, options=None):
        self.workspace.close_job()
        self.workspace.open_job(open_job(self.workspace.store, path, options))
        self.settle()

    def open_rows(self, rows, language):
        path = self.workspace.store.folder / f"manual.{language}.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("source", "mt"), *rows])
        self.open(path, ReadOptions(LanguagePair("en", language)))

    def correct(self, index, *changes):
        self.workspace.go_to(index)
        for old, new in changes:
            start = self.workspace.segment.target.index(old)
            self.workspace.replace(start, start + len(old), new)

    def settle(self):
        desk, calm = self.workspace.findChild(Desk), 0
        while calm < 16:
            QApplication.processEvents()
            time.sleep(0.05)
            calm = 0 if self.workspace.predictions.pending or desk.busy else calm + 1

    def shoot(self, name, widget=None):
        self.settle()
        picture = (widget or self.workspace.window).grab().toImage()
        picture.convertToFormat(QImage.Format.Format_RGB888).save(str(self.out / f"{name}.png"))


def sample(studio):
    workspace = studio.workspace
    studio.open(SAMPLE)
    desk = workspace.findChild(Desk)
    for term in (Term("outlet", "Steckdose"), Term("lead", "Kabel", note="The power cord")):
        desk.ask("add_term", term, done=desk.terms_changed)
    for index, *changes in [
        (0,),
        (1, ("laufen Sie", "lassen Sie"), ("durch sie", "durchlaufen"), ("erröten", "spülen")),
        (2, ("Panzer", "Tank")),
    ]:
        studio.correct(index, *changes)
        workspace.commands.run("segment.confirm")
    studio.correct(3, ("ein geerdetes Outlet", "eine geerdete Steckdose"))
    workspace.commands.run("highlights.next")
    studio.shoot("editor")

    workspace.commands.run("view.theme_dark")
    workspace.commands.run("view.filter")
    workspace.commands.run("view.worst_first")
    workspace.commands.run("highlights.next")
    studio.shoot("worst-first")
    workspace.commands.run("view.theme_light")


def others(studio):
    workspace = studio.workspace
    segments = list(workspace.job.segments)
    for name in ("help.palette", "help.keys"):
        workspace.commands.run(name)
        dialog = QApplication.activeModalWidget()
        studio.shoot(name, dialog)
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
    for language, targets in TARGETS.items():
        studio.open_rows(zip(SOURCES, targets, strict=True), language)
        workspace.commands.run("highlights.next")
        studio.shoot(language)
    plain = [each for each in segments if not each.unit.tags] * 2
    long = [" ".join(texts) for texts in zip(*((s.source, s.mt) for s in plain[:32]), strict=True)]
    studio.open_rows([(plain[0].source, plain[0].mt), long], "de")
    workspace.go_to(1)
    workspace.commands.run("view.whitespace")
    studio.shoot("long")
    workspace.close_job()
    studio.shoot("start")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent)
    parser.add_argument("--scale", default="1", help="2 for a HiDPI screen")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            QEEDITOR_HOME=home, QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR=args.scale
        )
        application = QApplication([])
        application.setFont(QFont("Inter", 10))
        dress(application)
        with Store() as store:
            studio = Studio(store, args.out)
            sample(studio)
            if args.all:
                others(studio)
            studio.workspace.window.close()


if __name__ == "__main__":
    main()
