-- The form ids of the sentences in a JSON array of [first, last], as one text: [1,2][3,1,4].
SELECT group_concat(n.words, '')
FROM json_each(:ranges) j CROSS JOIN sentences n ON n.id BETWEEN j.value ->> 0 AND j.value ->> 1
