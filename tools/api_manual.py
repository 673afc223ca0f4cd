"""Writes the routes and the commands into docs/api.md, from the code. Run `python -m tools.api_manual`."""

import inspect
from pathlib import Path

from perilous.table.commands import known
from perilous.web.api import OPERATIONS

MANUAL = Path(__file__).parent.parent / "docs/api.md"
MARK = "<!-- The rest is written by `python -m tools.api_manual`. -->\n"


def _summary(thing: object) -> str:
    return " ".join((inspect.getdoc(thing) or "").partition("\n\n")[0].split()).replace("|", "\\|")


def _fields(model) -> str:
    fields = model.model_fields.items() if isinstance(model, type) else ()
    named = [(not field.is_required(), field.alias or name) for name, field in fields if name != "type"]
    return ", ".join(
        f"`{name}`" if optional else f"**`{name}`**" for optional, name in sorted(named, key=lambda each: each[0])
    )


def manual() -> str:
    lines = [
        "",
        "## Routes",
        "",
        "Fields in bold are required.",
        "",
        "| Route | Token | Fields | Does |",
        "|---" * 4 + "|",
    ]
    for each in OPERATIONS:
        fields = _fields(each.query or each.body)
        lines.append(f"| `{each.method} {each.path}` | {each.token or 'none'} | {fields} | {_summary(each.handler)} |")
    lines += ["", "## Commands"]
    parts = {}
    for name, command in known().items():
        does = ("GM. " if command.gm_only else "") + _summary(command)
        parts.setdefault(inspect.getmodule(command), []).append(f"| `{name}` | {_fields(command)} | {does} |")
    for module in sorted(parts, key=lambda each: each.__name__):
        title = module.__name__.rpartition(".")[2].replace("_", " ").capitalize()
        lines += ["", f"### {title}", "", "| `type` | Fields | Does |", "|---|---|---|", *parts[module]]
    return MANUAL.read_text("utf-8").partition(MARK)[0] + MARK + "\n".join(lines) + "\n"


if __name__ == "__main__":
    MANUAL.write_text(manual(), "utf-8", newline="\n")
