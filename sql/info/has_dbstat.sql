-- Whether this build of SQLite can measure tables.
SELECT sqlite_compileoption_used('ENABLE_DBSTAT_VTAB')
