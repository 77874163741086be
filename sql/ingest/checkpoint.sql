-- How far a file was read, if neither it nor the options have changed since.
SELECT pages, articles, finished FROM checkpoints WHERE input = :input AND fingerprint = :fingerprint
