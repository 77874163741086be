-- The first value of each page in a range. The index alone answers this.
SELECT group_concat(first) FROM index_pages WHERE array = :array AND page BETWEEN :first AND :last
