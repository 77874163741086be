-- An article's first term weighs :first, and later ones evenly less, toward 1 (the thesis's 2.7.3).
UPDATE temp.stream
SET weight = weight * (:first + (1 - :first) * (place - article.start) / article.length)
FROM (
    SELECT article_id, min(place) AS start, count(*) AS length
    FROM temp.stream
    GROUP BY article_id
) AS article
WHERE article.article_id = stream.article_id
