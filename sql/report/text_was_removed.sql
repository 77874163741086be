-- Whether an article was ever deleted or replaced. Its forms stay behind.
SELECT article > 0 FROM retired_ids
