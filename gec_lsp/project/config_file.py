"""Settings in TOML: a file of their own, or the `[tool.gec-lsp]` table of a pyproject.toml."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gec_lsp.files.atomic import update
from gec_lsp.project.settings import Settings, find_name, parse_settings

OWN = ".gec-lsp.toml"
PYPROJECT = "pyproject.toml"


def parse_config(path: Path, text: str) -> tuple[Settings, list[str]] | None:
    """As `parse_settings`, or None for a pyproject.toml that has no table for us."""
    shared = path.name == PYPROJECT
    try:
        table: Any = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        if shared and not re.search(r"(?i)tool\W+gec[-_]lsp", text):
            return None
        return Settings(), [f"{path}: not valid TOML: {error}"]
    if shared:
        tools = table.get(_key(table, "tool"))
        if not isinstance(tools, dict) or (table := tools.get(_key(tools, "gec-lsp"))) is None:
            return None
    return parse_settings(table, str(path))


def disable_category(path: Path, category: str) -> None:
    """Keeps the file's comments and layout. Raises OSError, DocumentError or ValueError."""
    import tomlkit  # Slow to import, and checking never needs it.
    from tomlkit.exceptions import TOMLKitError

    def change(text: str) -> str:
        try:
            document = tomlkit.parse(text)
            table: Any = document
            if path.name == PYPROJECT:
                tools = table[_key(table, "tool")]
                table = tools[_key(tools, "gec-lsp")]
            if (categories := table.get(_key(table, "categories"))) is not None:
                categories[_key(categories, str(category))] = False
            else:
                # A table with a header cannot go inside inline or dotted tables.
                table["categories"] = tomlkit.inline_table().append(str(category), False)
            changed = tomlkit.dumps(document)
            if tomllib.loads(changed) == document.unwrap():
                return changed
        except (TOMLKitError, tomllib.TOMLDecodeError, TypeError):
            pass
        raise ValueError(f"{path}: cannot be edited; set categories.{category} = false by hand")

    update(path, change)


def _key(table: Iterable[str], name: str) -> str:
    """The table's own spelling of a name, in whatever letter case that is."""
    return find_name(name, table) or name
