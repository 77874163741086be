"""Runs inside the caller's transaction, so a failed migration leaves the file as it was."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
