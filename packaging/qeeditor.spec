# The PyInstaller recipe for all three systems. `build.py` runs it.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, copy_metadata

sys.path.insert(0, SPECPATH)
import integration
import licences

root, work = Path(SPECPATH).parent, Path(workpath)
icon = str(integration.write_icon(work))

# Commands and formats are imported by name, which PyInstaller cannot follow.
by_name = [
    ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")
    for package in ("cli", "formats")
    for path in (root / "qeeditor" / package).rglob("*.py")
]
by_compiled_code = ["icu4py.locale", "pycrfsuite._dumpparser", "pycrfsuite._logparser"]
# Research and fine-tuning need a Python installation, and GNU Readline is under the GPL.
left_out = """
    bs4 gensim huggingface_hub hypothesis matplotlib mypy onnx pandas PIL pytest readline rich
    safetensors scipy setuptools sklearn sympy tensorflow tkinter torch yaml PySide6.QtNetwork
""".split()

analysis = Analysis(
    [str(root / "qeeditor" / "__main__.py")],
    pathex=[str(root)],
    datas=[
        (str(root / "resources"), "qeeditor/resources"),
        *collect_data_files("qeeditor"),
        *copy_metadata("qeeditor"),
    ],
    hiddenimports=[*by_name, *by_compiled_code],
    excludes=left_out,
)

# These plugins would bring a copy of GTK, and Qt's network library.
unwanted = ("qgtk3", "qvnc", "qtuiotouch", "eglfs", "qt6network")
kept, data = (
    [entry for entry in entries if not any(part in entry[0].lower() for part in unwanted)]
    for entries in (analysis.binaries, analysis.datas)
)
if sys.platform == "linux":
    from PyInstaller.depend.bindepend import binary_dependency_analysis

    system = ("/lib", "/usr/lib")
    own = [entry for entry in kept if entry[2] != "SYMLINK" and not entry[1].startswith(system)]
    needed = {entry[0] for entry in binary_dependency_analysis(own, [], [])}
    # The system's graphics drivers and font settings work only with its own copies of these.
    hosts = ("libstdc++", "libgcc_s", "libfontconfig", "libfreetype")
    kept = [
        entry
        for entry in kept
        if not entry[0].startswith(hosts) and (entry[0] in needed or not entry[1].startswith(system))
    ]
    # Where Qt and Python need the same library, Python's own copy is the newer one.
    pythons = {path.name: str(path) for path in Path(sys.base_prefix, "lib").glob("*.so*")}
    kept = [
        (name, pythons.get(name, source) if source.startswith(system) else source, kind)
        for name, source, kind in kept
    ]

notices = work / licences.FILE_NAME
notices.write_text(licences.notices([Path(entry[1]) for entry in kept]), encoding="utf-8")


def program(name, *, console):
    return EXE(
        archive,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        icon=None if sys.platform == "linux" else icon,
        console=console,
        argv_emulation=not console,  # The Finder passes "Open With" files as events.
        upx=False,
    )


archive = PYZ(analysis.pure)
programs = [program("qeeditor", console=sys.platform == "linux")]
if sys.platform == "win32":
    programs.append(program("qeeditor-cli", console=True))
data.append((notices.name, str(notices), "DATA"))
folder = COLLECT(*programs, kept, data, name="qeeditor", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="qeeditor.app",
        icon=icon,
        bundle_identifier="qeeditor",
        version=version("qeeditor"),
        info_plist=integration.info_plist(),
    )
