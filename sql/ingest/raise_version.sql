-- New articles make every result stale. A trigger does the same for deleted ones.
UPDATE text_state SET version = version + :articles
