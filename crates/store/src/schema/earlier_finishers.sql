-- The people of the games that were finished before version 3.
WITH ended AS (
    SELECT id, players, winners, updated, state FROM games JOIN rooms ON rooms.game = id
    WHERE json_valid(winners) AND json_valid(players) AND json_valid(state)
), seated (game, seat, holder) AS (
    SELECT ended.id, key + 1, value FROM ended, json_each(state, '$.holders')
    UNION ALL SELECT ended.id, value ->> 0, value ->> 1 FROM ended, json_each(state, '$.leavers') WHERE type = 'array'
)
INSERT INTO finishers
SELECT game, holder, coalesce(players -> (seat - 1) ->> 'name', ''),
       max(seat IN (SELECT value FROM json_each(winners))), updated
FROM seated JOIN ended ON id = game WHERE holder IS NOT NULL GROUP BY game, holder;
DELETE FROM finishers WHERE game IN (SELECT game FROM finishers GROUP BY game HAVING count(*) = 1);
