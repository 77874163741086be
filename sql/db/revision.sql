-- The last migration that ran on this file.
SELECT version_num FROM alembic_version
