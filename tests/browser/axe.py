"""axe-core's WCAG 2.2 AA rules."""

from pathlib import Path

SOURCE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# axe can't judge text on a gradient, so it is given the felt's lightest colour.
FLATTEN = """() => {
    for (const felt of document.querySelectorAll(".felt")) {
        felt.style.backgroundImage = "none";
    }
}"""
# Behind a modal dialog everything is inert, so the dialog is all there is to judge.
RUN = """tags => axe.run(
    document.querySelector("dialog[open]") ?? document,
    {runOnly: tags, resultTypes: ["violations"]},
)"""


def assert_accessible(visitor):
    page = visitor.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(SOURCE.read_text())
    page.evaluate(FLATTEN)
    report = page.evaluate(RUN, TAGS)
    assert report["passes"]
    found = [
        (node["html"], node["failureSummary"])
        for rule in report["violations"]
        for node in rule["nodes"]
    ]
    assert found == [], found
