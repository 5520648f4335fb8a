"""The class report as a page to print."""

from collections.abc import Iterator

from rollbook.domain.views.class_report import Markbook
from rollbook.infrastructure.present.html import rendering
from rollbook.infrastructure.present.html.assets import inlined


def report_page(report: Markbook) -> Iterator[bytes]:
    template = rendering.templates().get_template("class_report.html")
    return (chunk.encode() for chunk in template.generate(report=report, **inlined("printing", "class_report.css")))
