-- Books of a year, which pass the audit. `plan` says how many players and games there are, and
-- holds a finished game of Dice that player 111111111 won from 222222222.
-- Each player deposits 100 SOL and withdraws 1. Player 1 is in one game of a hundred, and group 1
-- has a tenth of the games, so that the busiest of each grow with the books.
SET LOCAL session_replication_role = replica;
SET LOCAL work_mem = '128MB';

INSERT INTO assets (id, ticker, decimals, chain) VALUES ('solana', 'SOL', 9, 'solana');
INSERT INTO groups (id, telegram_id, title)
SELECT n, -n, 'Group ' || n FROM plan, generate_series(1, players / 50) n;
INSERT INTO players (id, name, username, created_at)
SELECT n, (ARRAY['Ann', 'Bob', 'Carla', 'Dmitri', 'Eva', 'Femi', 'Gus', 'Hana'])[n % 8 + 1] || ' '
    || initcap(translate(left(md5(n::text), 7), '0123456789', 'ioulmnrsth')),
    'user' || n, now() - interval '1 year'
FROM plan, generate_series(1, players) n;

CREATE TEMP TABLE played AS
SELECT n, 'dice-' || lpad(to_hex(n), 6, '0') AS id, 3 * players + 3 * n AS posting,
    CASE WHEN n % 10 = 0 THEN 1 ELSE n % (players / 50) + 1 END AS group_id,
    CASE WHEN n % 100 = 0 THEN 1 ELSE 2 * (abs(hashint4(n)) % (players / 2)) + 1 END AS winner,
    2 * (abs(hashint4(-n)) % (players / 2)) + 2 AS loser,
    now() - interval '1 year' * (games - n) / games AS at
FROM plan, generate_series(1, games) n;
INSERT INTO games (id, group_id, stage, version, state, sealed_seed, created_at)
SELECT id, group_id, 'ended', 5, replace(replace(replace(
    state, 'dice-sample', id), '111111111', winner::text), '222222222', loser::text)::json, '', at
FROM played, plan;
INSERT INTO moves (game_id, version, move)
SELECT id, version, json_build_object('kind', kind, 'at', extract(epoch FROM at), 'player', player)
FROM played, LATERAL (
    VALUES (1, 'open', winner), (2, 'join', loser), (3, 'draw', NULL), (4, 'roll', winner),
        (5, 'roll', loser)
) move (version, kind, player);
INSERT INTO stats (group_id, asset_id, user_id, games, wins, staked, paid)
SELECT group_id, 'solana', player, count(*), sum(won), count(*) * 1e8, sum(won) * 16e7
FROM played, LATERAL (VALUES (winner, 1), (loser, 0)) seat (player, won) GROUP BY group_id, player;

INSERT INTO deposit_addresses (chain, address, key, since, user_id)
SELECT 'solana', md5('in' || id), id, 0, id FROM players;
INSERT INTO deposits (asset_id, address, key, user_id, amount, txid, final)
SELECT 'solana', md5('in' || id), 'key', id, 100e9, md5('deposit' || id), true FROM players;
INSERT INTO payouts (id, purpose, chain, asset_id, address, amount, fee, user_id, state, txid,
    finished_at)
SELECT 'W-' || id, 'withdrawal', 'solana', 'solana', md5('out' || id), 1e9, 0, id, 'done',
    md5('paid' || id), now()
FROM players;
INSERT INTO attempts (payout_id, chain, txid, raw, sender, notes, state)
SELECT id, 'solana', txid, '', 'hot', '{}', 'landed' FROM payouts;

INSERT INTO postings (id, key, kind, ref, fingerprint, created_at)
SELECT 3 * id - 2 + step, key, kind, ref, ''::bytea, created_at FROM players, LATERAL (
    VALUES (0, 'deposit:solana:' || md5('in' || id) || ':key', 'deposit', md5('deposit' || id)),
        (1, 'payout:' || id, 'withdrawal', 'W-' || id), (2, 'paid:' || id, 'paid', 'W-' || id)
) posting (step, key, kind, ref)
UNION ALL
SELECT posting + step, id || ':' || step, CASE step WHEN 2 THEN 'prize' ELSE 'stake' END, id, '', at
FROM played, generate_series(0, 2) step;

CREATE TEMP TABLE legs AS
SELECT *, dense_rank() OVER (ORDER BY user_id, kind, ref) AS account FROM (
    SELECT 3 * id - 2 + step AS posting, user_id, kind, ref, amount FROM players, LATERAL (
        VALUES (0, 0, 'custody', 'in', -100e9), (0, id, 'available', '', 100e9),
            (1, id, 'available', '', -1e9), (1, id, 'withdrawal', 'W-' || id, 1e9),
            (2, id, 'withdrawal', 'W-' || id, -1e9), (2, 0, 'custody', 'out', 1e9)
    ) leg (step, user_id, kind, ref, amount)
    UNION ALL
    SELECT posting + step, user_id, kind, ref, amount FROM played, LATERAL (
        VALUES (0, winner, 'available', '', -1e8), (0, winner, 'stake', id, 1e8),
            (1, loser, 'available', '', -1e8), (1, loser, 'stake', id, 1e8),
            (2, winner, 'stake', id, -1e8), (2, loser, 'stake', id, -1e8),
            (2, winner, 'available', '', 16e7), (2, 0, 'developer', (n % 64)::text, 1e7),
            (2, 0, 'house', (n % 64)::text, 3e7)
    ) leg (step, user_id, kind, ref, amount)
) unnumbered;
-- In the order in which they would have been opened, which scatters a player's accounts.
INSERT INTO accounts (id, user_id, kind, asset_id, ref, balance)
SELECT account, user_id, kind, 'solana', ref, sum(amount) FROM legs
GROUP BY account, user_id, kind, ref ORDER BY min(posting);
INSERT INTO entries (account_id, posting_id, amount, balance_after)
SELECT account, posting, amount, sum(amount) OVER (PARTITION BY account ORDER BY posting)
FROM legs ORDER BY posting;
