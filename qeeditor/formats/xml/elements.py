"""The names and the text of parsed elements."""

from xml.etree.ElementTree import Element

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Tags(dict[str, str]):
    """By local name, the full names of the elements or attributes in a namespace."""

    def __init__(self, namespace: str) -> None:
        self._prefix = f"{{{namespace}}}" if namespace else ""

    def __missing__(self, name: str) -> str:
        return self.setdefault(name, self._prefix + name)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def namespace_of(element: Element) -> str:
    return element.tag.rpartition("}")[0][1:]


def text_of(element: Element) -> str:
    return "".join(element.itertext()) if len(element) else element.text or ""
