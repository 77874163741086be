"""Format 1. Its statements are in the folder `0001`, one file per topic."""

from pathlib import Path

from alembic import op

from corpusdb.db.statements import split_script

revision = "1"
down_revision = None


def upgrade() -> None:
    for script in sorted(Path(__file__).with_name("0001").glob("*.sql")):
        for statement in split_script(script.read_text(encoding="utf-8")):
            op.get_bind().exec_driver_sql(statement)
