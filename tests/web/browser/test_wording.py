"""A page words a message for its own controls, and never for the command line."""

import ast
import re
from pathlib import Path

import warwright

REWORD = """async (messages) => {
    const { inPageWords } = await import("/static/lib/wording.js");
    return messages.map(([page, text]) => inPageWords(text, page));
}"""
CASES = [
    ("fight", "Orcs: has no bow. Leave out --missile, or add a bow.",
     "Orcs: has no bow. Choose “Melee”, or add a bow."),
    ("fight", 'shoots 18", not 20". Change --distance.',
     'shoots 18", not 20". Change “From (inches)”.'),
    ("fight", "no such rule. `warwright rules t9a` lists them.",
     "no such rule. The Rules page lists them."),
    ("fight", 'there is no unit "--missile `x`". `warwright units` lists them.',
     'there is no unit "--missile `x`".'),
    ("fight", "dispel: none is tried; `chance cast` gives the odds of one",
     "dispel: none is tried"),
    ("lab", 'the request: seed cannot be "1.5". It should be whole.',
     '“Seed” cannot be "1.5". It should be whole.'),
    ("lab", "no limit is known. Add --limit N.", "no limit is known. Fill in “Points limit”."),
    ("lab", "--against: one unit cannot be ranked.", "“Against”: one unit cannot be ranked."),
    ("design", "--against: one unit cannot be ranked.", "one unit cannot be ranked."),
    ("design", "it cannot win. Try others, with --against.", "it cannot win. Try others."),
    ("design", 'it does not say when. Add the like of when = "your hero phase".',
     "it does not say when. Choose from “When it is used”."),
    ("battle", "half is missing. `warwright import` says why. Add --partial to play the rest.",
     "half is missing. The Army page says why. Tick “Play it anyway” to play the rest."),
    ("battle", "table: wide; --scenario picks another", "table: wide; “Scenario” picks another"),
    ("army", "no profile. Import it, or pass it with --catalogue. Did you mean Orc?",
     "no profile. Import it. Did you mean Orc?"),
    ("army", "The army has no `grand_strategy`.", "The army has no “Grand strategy”."),
    ("army", "Orcs --elite: is too large.", "Orcs --elite: is too large."),
    ("army", "Start it again with `warwright serve`.", "Start it again with `warwright serve`."),
]  # fmt: skip


def messages_in_source():
    """Each text that names a flag or a command, but for the command line's own and docstrings."""
    root = Path(warwright.__file__).parent
    for path in sorted(root.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        if path.parent.name == "cli" or not re.search("--[a-z]|`warwright ", source):
            continue
        nodes = list(ast.walk(ast.parse(source)))
        skipped = {node.value for node in nodes if isinstance(node, ast.Expr)}
        skipped |= {part for n in nodes if isinstance(n, ast.JoinedStr) for part in n.values}
        for node in nodes:
            if isinstance(node, ast.Constant | ast.JoinedStr) and node not in skipped:
                parts = getattr(node, "values", [node])
                text = "".join(str(p.value) if isinstance(p, ast.Constant) else "x" for p in parts)
                if re.search(r"(^|\s)--[a-z]|`warwright ", text):
                    yield text


def test_flags_commands_and_keys_become_controls_and_pages(visit):
    page = visit("rules", game="t9a")
    assert page.evaluate(REWORD, [case[:2] for case in CASES]) == [case[2] for case in CASES]


def test_no_fix_in_the_source_sends_a_pages_user_to_the_command_line(visit):
    fixes = list(messages_in_source())
    assert len(fixes) > 50
    asked = [(name, f"It failed. {fix}") for name in ("fight", "lab", "design") for fix in fixes]
    shown = visit("rules", game="t9a").evaluate(REWORD, asked)
    assert [text for text in shown if re.search(r"\s--[a-z]|`warwright (?!serve)", text)] == []


def test_a_refusal_names_a_control_that_is_on_the_page(visit, expect):
    for name, state, label in (
        ("lab", {"tool": "exploits", "trials": "5"}, "Designs to try"),
        ("fight", {"a": "Halberdiers", "charge": "a", "distance": "-1"}, "From (inches)"),
    ):
        page = visit(name, game="whfb6", **state)
        expect(page.get_by_label(label)).to_be_visible()
        if name == "lab":
            page.locator("[type=submit]").click()
        expect(page.get_by_role("alert")).to_contain_text(f"“{label}”")
