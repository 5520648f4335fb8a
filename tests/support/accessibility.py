"""axe-core, run on a page that is open in the browser."""

from pathlib import Path

from support.systems import skip_without

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def violations(page):
    """Each rule that the page breaks, with the first places where it does."""
    if not AXE.exists():
        skip_without("no axe-core: run npm ci")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return {rule["id"]: [node["html"][:200] for node in rule["nodes"][:3]] for rule in found}
