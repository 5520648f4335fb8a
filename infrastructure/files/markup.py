"""Other tools' HTML, as plain text."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

_APART = "br, p, div, li, tr, td, th, h1, h2, h3, h4, h5, h6, header, footer, section, caption, button"


def text_of(html: str) -> str:
    return text_in(LexborHTMLParser(html).body) if "<" in html or "&" in html else " ".join(html.split())


def text_in(node: LexborNode | None) -> str:
    """It changes the node."""
    if node is None:
        return ""
    node.strip_tags(["script", "style", "template"])
    for each in node.css(_APART):
        each.insert_before(" ")
        each.insert_after(" ")
    return " ".join(node.text().split())
