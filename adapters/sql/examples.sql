-- results: How did each game end?
SELECT game, scenario, turns, group_concat(name || ' ' || vp, ', ') AS score, result
FROM games JOIN sides USING (game)
GROUP BY game ORDER BY created, game;

-- win-rates: How often does each side win each scenario?
SELECT scenario, side, count(*) AS games, sum(winner IS side) AS wins,
    round(avg(vp), 1) AS average_vp, round(avg(lost), 1) AS average_lost
FROM games JOIN sides USING (game)
WHERE finished
GROUP BY scenario, side;

-- deadliest-units: Which units put the most men out of action?
SELECT game, hit_by AS unit, sum(max(men, 1)) AS men
FROM casualties
WHERE hit_by IS NOT NULL AND grade IN ('down', 'dead')
GROUP BY game, hit_by ORDER BY men DESC, game, hit_by LIMIT 10;

-- bloodiest-turns: When were the most men lost?
SELECT game, turn, side, sum(max(men, 1)) AS men
FROM casualties
WHERE grade IN ('down', 'dead')
GROUP BY game, turn, side ORDER BY men DESC, game, turn LIMIT 10;

-- strength-by-turn: How did each side's strength rise and fall?
SELECT game, turn, side, count(*) AS units, sum(strength) AS strength
FROM units
WHERE fate IS NULL
GROUP BY game, turn, side;

-- long-shots: Which rolls came off against the longest odds?
SELECT game, n, round(100 * chance, 1) AS percent, result, story
FROM rolls JOIN events USING (game, n)
WHERE chance IS NOT NULL AND rolls.unit IS NOT NULL
ORDER BY chance, game, n LIMIT 10;

-- dice-averages: Who rolled high, and who rolled low?
SELECT side, source, sides, count(*) AS dice, round(avg(face), 2) AS average, (sides + 1) / 2.0 AS expected
FROM dice
GROUP BY side, source, sides HAVING count(*) >= 10;

-- points-by-rule: Where did the points come from?
SELECT side, rule, count(*) AS times, sum(points) AS points
FROM points
GROUP BY side, rule ORDER BY side, points DESC;

-- house-rules: Which house rules did the most work?
SELECT rule, title, count(*) AS events, count(DISTINCT game) AS games
FROM events JOIN rules USING (game, rule)
WHERE origin = 'house'
GROUP BY rule, title ORDER BY events DESC, rule LIMIT 10;

-- disputed-rules: Which rules cause the arguments?
SELECT events.rule, count(*) AS disputes, group_concat(notes.text, ' / ') AS complaints
FROM notes LEFT JOIN events USING (game, n)
WHERE kind = 'dispute'
GROUP BY events.rule ORDER BY disputes DESC, events.rule;
