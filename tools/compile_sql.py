"""Write tracker/store/sql.py from the SQLModel classes and statements. `make sql` runs it."""

import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

from sqlalchemy import Column, Insert, LargeBinary, Select, Table, Text, bindparam, cast, func, literal_column
from sqlalchemy.dialects.sqlite.base import SQLiteCompiler, SQLiteDialect
from sqlmodel import SQLModel

from tracker.store.statements import STATEMENTS

TARGET = Path(__file__).resolve().parents[1] / "tracker" / "store" / "sql.py"
HEADER = '''"""Written by `make sql`, from models.py and statements.py. Change those, and not this."""

from collections.abc import Iterable, Iterator
from itertools import starmap
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import astuple
'''
MODELS = {SQLModel.metadata.tables[str(each.__tablename__)]: each for each in SQLModel.__subclasses__()}


class Compiler(SQLiteCompiler):
    def visit_bindparam(self, bindparam: Any, *args: Any, **options: Any) -> Any:
        """A value that the statement holds is written out. The rest are the function's arguments."""
        options["literal_binds"] = not bindparam.required
        return super().visit_bindparam(bindparam, *args, **options)  # type: ignore[no-untyped-call]


def stored(table: Table) -> list[Column[Any]]:
    return [column for column in table.columns if column.computed is None]


def is_bytes(column: Any) -> bool:
    return bool(getattr(column, "info", {}).get("bytes"))


def type_of(column: Any) -> str:
    name = "bytes" if is_bytes(column) else column.type.python_type.__name__
    return f"{name} | None" if getattr(column, "nullable", False) else name


def row_class(table: Table) -> str:
    model = MODELS[table]
    optional = {
        name for name, kind in model.__annotations__.items() if kind == int | None
    }  # SQLite fills it in
    fields = [
        f"    {each.name}: {'int | None' if each.name in optional else type_of(each)}"
        for each in stored(table)
    ]
    return "\n".join([f"class {model.__name__}(Struct):", *fields])


def function(name: str, statement: Any) -> str:
    result, call = "None", "db.execute({sql}, {values})"
    if isinstance(statement, Insert):
        table = SQLModel.metadata.tables[statement.table.name]
        values = {column: bindparam(column.name, type_=Text) for column in stored(table)}
        statement = statement.values(
            {
                column.name: cast(value, Text) if is_bytes(column) else value
                for column, value in values.items()
            }
        )
        call = "db.executemany({sql}, map(astuple, rows))"
    elif isinstance(statement, Select):
        columns: list[Any] = list(statement.selected_columns)
        if isinstance(model := statement.column_descriptions[0]["expr"], type):
            columns = stored(model.__table__)  # type: ignore[attr-defined]
            result, call = model.__name__, f"return starmap({model.__name__}, {call})"
        elif len(columns) == 1:
            result, call = type_of(columns[0]), f"return (value for (value,) in {call})"
        else:
            result, call = f"tuple[{', '.join(map(type_of, columns))}]", f"return {call}"
        result, nothing = f"Iterator[{result}]", literal_column("''", Text)
        statement = statement.with_only_columns(
            *[cast(func.coalesce(each, nothing), LargeBinary) if is_bytes(each) else each for each in columns]
        )
    compiled = Compiler(
        SQLiteDialect(paramstyle="qmark" if isinstance(statement, Insert) else "named"), statement
    )
    names = {
        key: bind.type.python_type.__name__ for bind, key in compiled.bind_names.items() if bind.required
    }
    arguments = [f"{key}: {kind}" for key, kind in names.items()]
    if isinstance(statement, Insert):
        arguments = [f"rows: Iterable[{MODELS[table].__name__}]"]
    text = textwrap.fill(" ".join(compiled.string.split()), 96, subsequent_indent=" " * 12)
    body = call.format(sql=f'"""{text}"""', values="{" + ", ".join(f'"{key}": {key}' for key in names) + "}")
    return f"def {name}({', '.join(['db: Connection', *arguments])}) -> {result}:\n    {body}"


def module() -> str:
    names = sorted(
        str(name) for table in MODELS for name in (table.name, *[each.name for each in table.indexes])
    )
    parts = [f"{HEADER}\nSCHEMA_NAMES = {names}", *map(row_class, MODELS)]
    parts += [function(name, statement) for name, statement in STATEMENTS.items()]
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(TARGET)]
    return subprocess.check_output(formatter, input="\n\n".join(parts), text=True)


if __name__ == "__main__":
    TARGET.write_text(module())
