\restrict croupier
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.note_payout_state() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
        IF (NEW.state, NEW.cause) IS DISTINCT FROM (OLD.state, OLD.cause) THEN
            INSERT INTO payout_events (payout_id, what, detail)
            VALUES (NEW.id, NEW.state, concat_ws(': ', NEW.cause, nullif(NEW.detail, '')));
        END IF;
        RETURN NULL;
    END $$;
CREATE FUNCTION public.present_place() RETURNS text
    LANGUAGE sql STABLE
    AS $$
    SELECT system_identifier || ':' || to_regclass('origin')::oid FROM pg_control_system()
$$;
CREATE FUNCTION public.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
        RAISE check_violation USING MESSAGE = TG_TABLE_NAME || ' can only be added to';
    END $$;
CREATE FUNCTION public.refuse_unbalanced_entries() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
        IF EXISTS (
            SELECT FROM added
            GROUP BY posting_id, (SELECT asset_id FROM accounts WHERE id = account_id)
            HAVING sum(amount) <> 0
        ) THEN
            RAISE check_violation USING MESSAGE = 'a posting must add up to zero in each asset';
        END IF;
        RETURN NULL;
    END $$;
CREATE FUNCTION public.search_words(name text, username text) RETURNS tsvector
    LANGUAGE sql IMMUTABLE COST 10000 PARALLEL SAFE
    RETURN array_to_tsvector(ARRAY(SELECT "left"(word.word[1], 64) AS "left" FROM regexp_matches(regexp_replace(lower(NORMALIZE(((search_words.name || ' '::text) || COALESCE(search_words.username, ''::text)), NFKD)), '[\u0300-\u036f\u200b-\u200f\ufe0f]'::text, ''::text, 'g'::text), '[[:alnum:]]+|[^\u0001-\u007f[:space:]]'::text, 'g'::text) word(word)));
CREATE FUNCTION public.search_query(typed text) RETURNS tsquery
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (SELECT (string_agg((quote_literal(word.word) || ':*'::text), ' & '::text))::tsquery AS string_agg FROM unnest(tsvector_to_array(public.search_words(search_query.typed, NULL::text))) word(word));
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    kind text NOT NULL,
    asset_id text NOT NULL,
    ref text NOT NULL,
    balance numeric(78,0) DEFAULT '0'::numeric NOT NULL,
    open_until timestamp with time zone DEFAULT 'infinity'::timestamp with time zone NOT NULL,
    CONSTRAINT no_overdraft CHECK (((balance >= (0)::numeric) OR (kind = ANY (ARRAY['mint'::text, 'custody'::text]))))
);
CREATE SEQUENCE public.accounts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.accounts_id_seq OWNED BY public.accounts.id;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.assets (
    id text NOT NULL,
    ticker text NOT NULL,
    decimals integer NOT NULL,
    chain text,
    address text,
    enabled boolean DEFAULT true NOT NULL
);
CREATE TABLE public.attempts (
    id bigint NOT NULL,
    payout_id text NOT NULL,
    chain text NOT NULL,
    txid text NOT NULL,
    raw bytea NOT NULL,
    sender text NOT NULL,
    nonce bigint,
    notes json NOT NULL,
    state text DEFAULT 'live'::text NOT NULL,
    unscanned boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE SEQUENCE public.attempts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.attempts_id_seq OWNED BY public.attempts.id;
CREATE TABLE public.audit_log (
    id bigint NOT NULL,
    actor text NOT NULL,
    actor_id bigint,
    via text NOT NULL,
    action text NOT NULL,
    subject text NOT NULL,
    reason text NOT NULL,
    facts json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE SEQUENCE public.audit_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_log_id_seq OWNED BY public.audit_log.id;
CREATE TABLE public.burns (
    game_id text NOT NULL,
    payout_id text NOT NULL,
    amount numeric(78,0) NOT NULL
);
CREATE TABLE public.corrections (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    asset_id text NOT NULL,
    amount numeric(78,0) NOT NULL,
    reason text NOT NULL,
    state text DEFAULT 'proposed'::text NOT NULL,
    proposer_id bigint NOT NULL,
    proposer text NOT NULL,
    decider_id bigint,
    decider text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT two_people CHECK (((state <> 'approved'::text) OR COALESCE((decider_id <> proposer_id), false)))
);
CREATE SEQUENCE public.corrections_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.corrections_id_seq OWNED BY public.corrections.id;
CREATE TABLE public.denials (
    subject text NOT NULL,
    reason text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.deposit_addresses (
    chain text NOT NULL,
    address text NOT NULL,
    key integer NOT NULL,
    since bigint NOT NULL,
    user_id bigint
);
CREATE TABLE public.deposits (
    asset_id text NOT NULL,
    address text NOT NULL,
    key text NOT NULL,
    user_id bigint NOT NULL,
    amount numeric(78,0) NOT NULL,
    txid text,
    final boolean DEFAULT false NOT NULL,
    sweep_id text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.entries (
    account_id bigint NOT NULL,
    posting_id bigint NOT NULL,
    amount numeric(78,0) NOT NULL,
    balance_after numeric(78,0) NOT NULL
);
CREATE TABLE public.games (
    id text NOT NULL,
    group_id bigint NOT NULL,
    topic bigint,
    rematch_of text,
    stage text NOT NULL,
    version integer NOT NULL,
    state json NOT NULL,
    sealed_seed bytea NOT NULL,
    announced_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.groups (
    id bigint NOT NULL,
    telegram_id bigint NOT NULL,
    former_telegram_id bigint,
    title text NOT NULL,
    bot_is_admin boolean DEFAULT false NOT NULL,
    language text,
    rules json DEFAULT '{}'::json NOT NULL
);
CREATE SEQUENCE public.groups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.groups_id_seq OWNED BY public.groups.id;
CREATE TABLE public.inbox (
    key text NOT NULL,
    chat_id bigint NOT NULL,
    body json,
    arrived_at timestamp with time zone NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    done_at timestamp with time zone
);
CREATE TABLE public.moves (
    game_id text NOT NULL,
    version integer NOT NULL,
    move json NOT NULL
);
CREATE TABLE public.networks (
    chain text NOT NULL,
    network_id text NOT NULL,
    hot_address text NOT NULL,
    cursor json,
    scans bigint DEFAULT '0'::bigint NOT NULL,
    surveyed bigint DEFAULT '0'::bigint NOT NULL,
    doubts bigint DEFAULT '0'::bigint NOT NULL,
    doubts_settled bigint DEFAULT '0'::bigint NOT NULL
);
CREATE TABLE public.onchain_calls (
    payout_id text NOT NULL,
    round_id text NOT NULL,
    step text NOT NULL,
    group_id bigint,
    paid numeric(78,0),
    settled_at timestamp with time zone
);
CREATE TABLE public.onchain_cards (
    id bigint NOT NULL,
    round_id text NOT NULL,
    group_id bigint NOT NULL,
    topic bigint
);
CREATE SEQUENCE public.onchain_cards_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.onchain_cards_id_seq OWNED BY public.onchain_cards.id;
CREATE TABLE public.onchain_rounds (
    id text NOT NULL,
    chain text NOT NULL,
    address text NOT NULL,
    number numeric(78,0) NOT NULL,
    deployment json NOT NULL,
    phase text DEFAULT 'opening'::text NOT NULL,
    events json DEFAULT '[]'::json NOT NULL,
    state json,
    settled bigint,
    head bigint DEFAULT '0'::bigint NOT NULL,
    looked_at double precision DEFAULT '0'::double precision NOT NULL,
    late_join boolean DEFAULT false NOT NULL,
    finished boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.origin (
    place text NOT NULL,
    restored_at timestamp with time zone,
    first_free_key bigint DEFAULT '0'::bigint NOT NULL,
    last_lost_key bigint DEFAULT '0'::bigint NOT NULL
);
CREATE TABLE public.outbox (
    kind text NOT NULL,
    facts json NOT NULL,
    role text NOT NULL,
    user_id bigint,
    group_id bigint,
    game_id text,
    route json NOT NULL,
    key text,
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    done_at timestamp with time zone,
    chat_id bigint,
    message_id bigint
);
CREATE SEQUENCE public.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.outbox_id_seq OWNED BY public.outbox.id;
CREATE TABLE public.pauses (
    switch text NOT NULL,
    set_by text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.payout_events (
    id bigint NOT NULL,
    payout_id text NOT NULL,
    what text NOT NULL,
    detail text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE SEQUENCE public.payout_events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.payout_events_id_seq OWNED BY public.payout_events.id;
CREATE TABLE public.payouts (
    purpose text NOT NULL,
    chain text NOT NULL,
    asset_id text NOT NULL,
    address text NOT NULL,
    amount numeric(78,0) NOT NULL,
    user_id bigint,
    fee numeric(78,0) NOT NULL,
    fee_asset_id text,
    pay_rent boolean DEFAULT false NOT NULL,
    lane text,
    id text NOT NULL,
    event text,
    state text NOT NULL,
    cause text,
    detail text,
    announced_cause text,
    txid text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone,
    data text,
    gas bigint,
    source text,
    cleared_at timestamp with time zone,
    approved boolean DEFAULT false NOT NULL,
    recall text,
    CONSTRAINT payouts_positive CHECK (((amount >= (((data IS NULL))::integer)::numeric) AND (fee >= (0)::numeric)))
);
CREATE TABLE public.players (
    id bigint NOT NULL,
    name text NOT NULL,
    username text,
    username_changed_at timestamp with time zone,
    language text,
    topped_up_on date,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    language_chosen boolean DEFAULT false NOT NULL,
    nameless boolean DEFAULT false NOT NULL,
    limits json DEFAULT '[]'::json NOT NULL,
    break_until timestamp with time zone,
    denied boolean DEFAULT false NOT NULL,
    accepted_terms text,
    accepted_terms_at timestamp with time zone,
    frozen boolean DEFAULT false NOT NULL
);
CREATE SEQUENCE public.players_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.players_id_seq OWNED BY public.players.id;
CREATE TABLE public.postings (
    id bigint NOT NULL,
    key text NOT NULL,
    kind text NOT NULL,
    ref text NOT NULL,
    fingerprint bytea NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE SEQUENCE public.postings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.postings_id_seq OWNED BY public.postings.id;
CREATE TABLE public.prize_rules (
    user_id bigint NOT NULL,
    asset_id text NOT NULL,
    above numeric(78,0) NOT NULL,
    after_posting bigint NOT NULL
);
CREATE TABLE public.questions (
    id text NOT NULL,
    user_id bigint,
    options json NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    answered_at timestamp with time zone
);
CREATE TABLE public.reserves (
    asset_id text NOT NULL,
    owed numeric(78,0) NOT NULL,
    hot numeric(78,0) NOT NULL,
    unswept numeric(78,0) NOT NULL,
    cold numeric(78,0) NOT NULL,
    trouble text,
    trouble_since timestamp with time zone,
    checked_at timestamp with time zone NOT NULL
);
CREATE TABLE public.saved_wallets (
    user_id bigint NOT NULL,
    chain text NOT NULL,
    address text NOT NULL
);
CREATE TABLE public.sign_ins (
    digest text NOT NULL,
    user_id bigint NOT NULL,
    is_session boolean DEFAULT false NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    notice json
);
CREATE TABLE public.staff (
    user_id bigint NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.stats (
    group_id bigint NOT NULL,
    asset_id text NOT NULL,
    user_id bigint NOT NULL,
    games integer NOT NULL,
    wins integer NOT NULL,
    staked numeric(78,0) NOT NULL,
    paid numeric(78,0) NOT NULL
);
CREATE TABLE public.strays (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    chain text NOT NULL,
    address text NOT NULL,
    token text NOT NULL,
    decimals integer NOT NULL,
    amount numeric(78,0) NOT NULL,
    height bigint NOT NULL,
    payout_id text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE SEQUENCE public.strays_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.strays_id_seq OWNED BY public.strays.id;
CREATE TABLE public.target_setups (
    id text NOT NULL,
    user_id bigint NOT NULL,
    chat_id bigint NOT NULL,
    topic bigint,
    sealed_plan bytea NOT NULL,
    used_at timestamp with time zone,
    touched_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.target_tippers (
    game_id text NOT NULL,
    user_id bigint NOT NULL
);
CREATE TABLE public.unknown_transactions (
    id bigint NOT NULL,
    chain text NOT NULL,
    sender text NOT NULL,
    nonce bigint,
    txid text,
    token text,
    source text,
    address text,
    data text,
    resolution text,
    amount numeric(78,0),
    notes json DEFAULT '{}'::json NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE SEQUENCE public.unknown_transactions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.unknown_transactions_id_seq OWNED BY public.unknown_transactions.id;
CREATE TABLE public.wakeups (
    id bigint NOT NULL,
    workflow text NOT NULL,
    workflow_id text NOT NULL,
    payload json,
    due_at timestamp with time zone NOT NULL
);
CREATE SEQUENCE public.wakeups_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.wakeups_id_seq OWNED BY public.wakeups.id;
CREATE TABLE public.watches (
    asset_id text NOT NULL,
    address text NOT NULL,
    cursor json NOT NULL
);
CREATE TABLE public.wins (
    game_id text NOT NULL,
    user_id bigint NOT NULL,
    username text,
    amount numeric(78,0) NOT NULL,
    balance_before numeric(78,0) NOT NULL,
    balance_after numeric(78,0) NOT NULL
);
ALTER TABLE ONLY public.accounts ALTER COLUMN id SET DEFAULT nextval('public.accounts_id_seq'::regclass);
ALTER TABLE ONLY public.attempts ALTER COLUMN id SET DEFAULT nextval('public.attempts_id_seq'::regclass);
ALTER TABLE ONLY public.audit_log ALTER COLUMN id SET DEFAULT nextval('public.audit_log_id_seq'::regclass);
ALTER TABLE ONLY public.corrections ALTER COLUMN id SET DEFAULT nextval('public.corrections_id_seq'::regclass);
ALTER TABLE ONLY public.groups ALTER COLUMN id SET DEFAULT nextval('public.groups_id_seq'::regclass);
ALTER TABLE ONLY public.onchain_cards ALTER COLUMN id SET DEFAULT nextval('public.onchain_cards_id_seq'::regclass);
ALTER TABLE ONLY public.outbox ALTER COLUMN id SET DEFAULT nextval('public.outbox_id_seq'::regclass);
ALTER TABLE ONLY public.payout_events ALTER COLUMN id SET DEFAULT nextval('public.payout_events_id_seq'::regclass);
ALTER TABLE ONLY public.players ALTER COLUMN id SET DEFAULT nextval('public.players_id_seq'::regclass);
ALTER TABLE ONLY public.postings ALTER COLUMN id SET DEFAULT nextval('public.postings_id_seq'::regclass);
ALTER TABLE ONLY public.strays ALTER COLUMN id SET DEFAULT nextval('public.strays_id_seq'::regclass);
ALTER TABLE ONLY public.unknown_transactions ALTER COLUMN id SET DEFAULT nextval('public.unknown_transactions_id_seq'::regclass);
ALTER TABLE ONLY public.wakeups ALTER COLUMN id SET DEFAULT nextval('public.wakeups_id_seq'::regclass);
COPY public.accounts (id, user_id, kind, asset_id, ref, balance, open_until) FROM stdin;
1	0	mint	CHIP	7	-100000	infinity
7	0	mint	CHIP	17	-100000	infinity
3	0	custody	solana	30	-2000000000	infinity
5	0	custody	evm	30	-2000000000000000000	infinity
14	107583157368	stake	CHIP	dice-r7tt2u	0	2027-01-02 19:19:54.039318+00
16	107583157369	stake	CHIP	dice-r7tt2u	0	2027-01-02 19:19:54.039318+00
17	0	developer	CHIP	23	100	infinity
18	0	house	CHIP	23	300	infinity
23	107583157369	stake	CHIP	target-q7jjb5	700	infinity
2	107583157368	available	CHIP		99600	infinity
25	107583157368	stake	CHIP	ruglette-k9qb3u	1000	infinity
27	107583157368	stake	evm	survivor-c2tm2t	10000000000000000	infinity
29	107583157368	stake	solana	dice-4jkea9	100000000	infinity
10	107583157369	available	solana		900000000	infinity
31	107583157369	stake	solana	dice-4jkea9	100000000	infinity
8	107583157369	available	CHIP		97300	infinity
12	107583157369	available	evm		990000000000000000	infinity
34	107583157369	stake	CHIP	ruglette-k9qb3u	1000	infinity
35	107583157369	stake	evm	survivor-c2tm2t	10000000000000000	infinity
37	107583157368	withdrawal	solana	W-Z4JWTQCQFJ	100005300	infinity
39	107583157368	withdrawal	solana	W-3PRN5HTMHG	100005300	infinity
4	107583157368	available	solana		599984100	infinity
41	107583157368	withdrawal	solana	W-A74ZHG29H9	100005300	infinity
43	107583157368	withdrawal	evm	W-RP452EWGUT	100024818000000000	infinity
45	107583157368	withdrawal	evm	W-HAC7EBF64Q	100024818000000000	infinity
6	107583157368	available	evm		689925546000000000	infinity
47	107583157368	withdrawal	evm	W-95HGD5WFBQ	100024818000000000	infinity
\.
COPY public.alembic_version (version_num) FROM stdin;
0011
\.
COPY public.assets (id, ticker, decimals, chain, address, enabled) FROM stdin;
CHIP	CHIP	2	\N	\N	t
solana	SOL	9	solana	\N	t
solana:4XxrLXvougfP7iDSWBCR1T3NMYVh46s7g2yVav7jMN8e	DD	6	solana	4XxrLXvougfP7iDSWBCR1T3NMYVh46s7g2yVav7jMN8e	t
solana:7rDdJ4Tu5J9t1ecKQ5nzj4cZszKDm8AVVFDfAr7k19gm	MORE	9	solana	7rDdJ4Tu5J9t1ecKQ5nzj4cZszKDm8AVVFDfAr7k19gm	t
evm	ETH	18	evm	\N	t
evm:0x82C7Ba3F48322830295572b26633d059E655ed49	USD	6	evm	0x82C7Ba3F48322830295572b26633d059E655ed49	t
\.
COPY public.attempts (id, payout_id, chain, txid, raw, sender, nonce, notes, state, unscanned, created_at) FROM stdin;
1	S-UYM4SWJR6N	solana	4cTbqVJAXBuRe57ETFxRzd8LUJrf43D5axiYZkNDwMeofvgM42euiBBhCmeJy2WbE9ZAJyePc2tX1546CHPUe8do	\\x02b4a11179809b197a31d6e5123484439afeb357d3bd709f94f6325c29bd5b2cb955512b1def9c567d28ed824d9d9690d32e624150426c5de699ed35679376c30a9f606272650dfae75994152ea1c586697f44267042281e354c3907b07aa4131a75131da23d0cf363bb4163d6526274cf8a790fdd6828f027c69850dd0841180080020003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22d9245441f4a752ea6328c6d8d2d2afcb36d131db998a47ca04d6d5d8587d0b01200000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448d78577b775eac527c1c63478bc667993cb5071755e745395e000000000000039004030005025c07000003000903102700000000000004001c63726f757069657220532d55594d3453574a52364e20326432636634020201000c0200000000ca9a3b0000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1062}	landed	f	2027-01-02 19:19:49.129093+00
3	S-9U7YNEDRT4	solana	4h1uwwjn8ftmBxctZNj9AnrCWYQ2rHg9dhQiEfvwtFh3GQ5PnCEFsdarmKYNDuoSyZeNv88sY9vxCMxW3TRjfsgV	\\x02b88f1de409abd6ff9cbe69dd5fe8b817fc433f61b7727dfbc20f6d45e4496615e13c0a4240fe8a98b85bedd99933a85aa145b3fa7f46821d9617402e0e5a6a0a692f874353b37b8b2aab0a920022bffe6196d0eb41366adddc6e81e2b8aa39a8a648ae005266916520e04c32f7e66343f86b1d40174259883ff45e97293dde0f80020003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22dafd3b86041f0efc7b85ca8452ef84a18e511924c9beaf756afe3ab57df10b32b00000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448d183f5fe4826591aa23e5ce39f7d0f6e3ac5172d5ab1645ae000000000000039c04030005025c07000003000903102700000000000004001c63726f757069657220532d395537594e454452543420393636626138020201000c0200000000ca9a3b0000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1074}	landed	f	2027-01-02 19:19:51.734484+00
2	S-WDKNM6BC22	evm	0x288db34976f13470343d66cfc9fb1993c2313ad2efb160c694807e9c519fca2c	\\x02f874827a6980843b9aca0084572de91882668a94f39fd6e51aad88f6f4ce6ab8827279cfffb92266880de093c85dc4c91080c001a07000ed18216f2ba0b3f6e418bd19e5f513d09d456d5fc6903cfbb4bb1baa6189a03953a32e599b9d266e847d75c402bb87d15e60df4bf2659d2f1230bcf99f2e7d	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	0	{"key":1,"to":"0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266","value":999961606052170000,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1462626584,"tip":1000000000},"time":1798917590}	landed	f	2027-01-02 19:19:51.241171+00
4	S-9GDX4EZYRE	evm	0x32161c5b4e4457148e66e8ebb6668ba982aa07815da183010ac5808075f4dccf	\\x02f874827a6980843b9aca00844bc65f3282668a94f39fd6e51aad88f6f4ce6ab8827279cfffb92266880de09859c486c30c80c080a0798c0f60d82a418b163188170bf938b4334697ca880ad56f5f1ae654ce28d368a06be38e4adc8f6ddd4609f342f12b1ca27bdd904915764e7a63bd9bf57dd8fc66	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	0	{"key":2,"to":"0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266","value":999966628592927500,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1271291698,"tip":1000000000},"time":1798917593}	landed	t	2027-01-02 19:19:53.913209+00
5	W-Z4JWTQCQFJ	solana	QEynidJQtVBg7DdQTQp67PsNrt3x8yaFSrtMeJmagMyD1AiLsUeZyAtssexEDn45vpgb6GZT6Uy5RpqcoiDSjDT	\\x01140acbd3e4f66eabbb74b86c10f6a4a257fae57770cd017156a5d83488c1dde7146fc19b7eaa77d73e8d2f44151f79b80c7a8edfcbf369d16892dd0a900cb10280010003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22d9bd69b68dfe8562c42afea45b3d751fd2f6791de58976a0cd26f842e9d0668e400000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448ddc050112058adbe2cd95002235269f0fd35ce69b4cda4e5c00000000000003b404030005025c07000003000903102700000000000004001c63726f757069657220572d5a344a5754514351464a20313631393735020200010c0200000000e1f5050000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1098}	live	f	2027-01-02 19:19:57.00786+00
6	W-3PRN5HTMHG	solana	66r8w2YHkHy4iXczdTa6MUjWgxaATdZUv8NA4yupKwenBHavJy3KMgNLMTcXDZE4fos4LXBcKnF5DqQ31BymaNau	\\x01ff209c257ae180843543c2a2bef81a604ced8f726883bc17d0669bde906957e446d63a7888119ab2c786bb685d1ba75cfe7821bad816bf4a254f26f9d3af6b0a80010003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22d3ae9a089efe26b810c69d907ff6846c8f6c48caeaa31a13b7c2e9da706163cdb00000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448ddc050112058adbe2cd95002235269f0fd35ce69b4cda4e5c00000000000003b404030005025c07000003000903102700000000000004001c63726f757069657220572d3350524e3548544d484720663930336337020200010c0200000000e1f5050000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1098}	live	f	2027-01-02 19:19:57.034016+00
7	W-RP452EWGUT	evm	0x66b9c695bca0d2f9ee8f504dd63afaf4b02a1d5464fac021a42dae6d7f4804bc	\\x02f874827a6980843b9aca008446708a7282668a94b9e27a579ac90121c9094c42f02a4ee63c6114b788016345785d8a000080c001a0fe910af56ab3691a9e9bdd1cccf8fc36bc563759444a8c14a037941a73003853a00c4ee821d22cf1fef85e114fe1af38e34820d631c18215ad575985d97f7404b6	0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266	0	{"key":0,"to":"0xB9E27A579AC90121C9094C42F02a4EE63C6114B7","value":100000000000000000,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1181780594,"tip":1000000000},"time":1798917596}	live	f	2027-01-02 19:19:57.076162+00
8	W-HAC7EBF64Q	evm	0xae0fd16704eb247244164b60f48a93633883d20b0ee416b1e8888f477daf1654	\\x02f874827a6901843b9aca008446708a7282668a9414ae85059ceadc4fef340bab1200e47132f0021188016345785d8a000080c080a0c79d7b9c526428b0626a652b37b8263aa393bfb0289204abe4b4c15495324eada0475369c363d1af2ce2db33134d5616654ac94a0161409af912fb81ebdb0a7ade	0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266	1	{"key":0,"to":"0x14AE85059ceAdC4FEF340bAB1200e47132f00211","value":100000000000000000,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1181780594,"tip":1000000000},"time":1798917596}	live	f	2027-01-02 19:19:57.121409+00
\.
COPY public.audit_log (id, actor, actor_id, via, action, subject, reason, facts, created_at) FROM stdin;
\.
COPY public.burns (game_id, payout_id, amount) FROM stdin;
\.
COPY public.corrections (id, user_id, asset_id, amount, reason, state, proposer_id, proposer, decider_id, decider, created_at) FROM stdin;
\.
COPY public.denials (subject, reason, created_at) FROM stdin;
\.
COPY public.deposit_addresses (chain, address, key, since, user_id) FROM stdin;
solana	9Tj3srBSxH7RFRCm8uharreY7ZBS49XSfpwCeYa7Xaqp	3	1008	\N
evm	0x90F79bf6EB2c4f870365E785982E1f101E93b906	3	6	\N
solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	1	1008	107583157368
evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	1	6	107583157368
solana	6gYw7q94fJdEwL8WkT1a6LHBdTMbix1aciALwEWPx3Wp	4	1010	\N
evm	0x15d34AAf54267DB7D7c367839AAf71A00a2C6A65	4	6	\N
solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	2	1008	107583157369
evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	2	6	107583157369
solana	7EeV8eiRuGoR8bFHCjdCRGQd1RM5sR2dAkdiTEtC9ko7	5	1026	\N
evm	0x9965507D1a55bcC2695C58ba16FB37d819B0A4dc	5	11	\N
\.
COPY public.deposits (asset_id, address, key, user_id, amount, txid, final, sweep_id, created_at) FROM stdin;
solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	pmwaLWCA1XzQxAabYRTgXR2YnNC9DnRUFfiTg2po5PdR1cyPEuB3NbBWB34FC8SYePhUHwWALTqiesog5UBP8Rj	107583157368	1000000000	pmwaLWCA1XzQxAabYRTgXR2YnNC9DnRUFfiTg2po5PdR1cyPEuB3NbBWB34FC8SYePhUHwWALTqiesog5UBP8Rj	t	S-UYM4SWJR6N	2027-01-02 19:19:49.033458+00
evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	after 0	107583157368	1000000000000000000	\N	t	S-WDKNM6BC22	2027-01-02 19:19:51.143322+00
solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	x8xsj1GTAifaJD1jb2fu1Jdk4SD5foXcMxuSaxAc1EteUZSnxq7UT5KMusVDHh9kQpBDuvrVU8j7QuFTY8KxDVg	107583157369	1000000000	x8xsj1GTAifaJD1jb2fu1Jdk4SD5foXcMxuSaxAc1EteUZSnxq7UT5KMusVDHh9kQpBDuvrVU8j7QuFTY8KxDVg	t	S-9U7YNEDRT4	2027-01-02 19:19:51.653895+00
evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	after 0	107583157369	1000000000000000000	\N	t	S-9GDX4EZYRE	2027-01-02 19:19:53.828427+00
\.
COPY public.entries (account_id, posting_id, amount, balance_after) FROM stdin;
2	1	100000	100000
1	1	-100000	-100000
3	2	-1000000000	-1000000000
4	2	1000000000	1000000000
5	3	-1000000000000000000	-1000000000000000000
6	3	1000000000000000000	1000000000000000000
8	4	100000	100000
7	4	-100000	-100000
3	5	-1000000000	-2000000000
10	5	1000000000	1000000000
5	6	-1000000000000000000	-2000000000000000000
12	6	1000000000000000000	1000000000000000000
2	7	-1000	99000
14	7	1000	1000
16	8	1000	1000
8	8	-1000	99000
16	9	-1000	0
14	9	-1000	0
2	9	1600	100600
18	9	300	300
17	9	100	100
23	10	700	700
8	10	-700	98300
2	11	-1000	99600
25	11	1000	1000
6	12	-10000000000000000	990000000000000000
27	12	10000000000000000	10000000000000000
4	13	-100000000	900000000
29	13	100000000	100000000
31	14	100000000	100000000
10	14	-100000000	900000000
34	15	1000	1000
8	15	-1000	97300
35	16	10000000000000000	10000000000000000
12	16	-10000000000000000	990000000000000000
4	17	-100005300	799994700
37	17	100005300	100005300
4	18	-100005300	699989400
39	18	100005300	100005300
4	19	-100005300	599984100
41	19	100005300	100005300
6	20	-100024818000000000	889975182000000000
43	20	100024818000000000	100024818000000000
6	21	-100024818000000000	789950364000000000
45	21	100024818000000000	100024818000000000
47	22	100024818000000000	100024818000000000
6	22	-100024818000000000	689925546000000000
\.
COPY public.games (id, group_id, topic, rematch_of, stage, version, state, sealed_seed, announced_at, created_at) FROM stdin;
ruglette-k9qb3u	1	\N	\N	closed	2	{"deal":{"id":"ruglette-k9qb3u","opened_by":107583157368,"opened_at":1798917595.6147237,"commitment":"479944c353ef44918bec5749b99b7e87ca5ef41425ae25c62bf521d4e3dfb49e","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"CHIP","ticker":"CHIP","decimals":2,"chain":null,"address":null},"stake":"1000","seats":2,"lobby_seconds":600.0,"losers":1},"creator":107583157368,"stage":"closed","roster":[107583157368,107583157369],"stakes":{"107583157368":"1000","107583157369":"1000"},"alarm":{"kind":"draw","at":1798841600.0,"minds_outages":false},"closed_at":1798917596.820212,"beacon_round":1145,"signature":null,"ending":null,"losers":[],"remainder_from":null}	\\x67414141414142724f55336232435378755f6170384b676239305933496c5265426f6c437435522d653578476a49692d366e6b302d45435f303543444c584d71526152424f6433673359447a754f4a5f755747666855634a5070795931575f58624558353054774f363765564c617277417661596f4679685a554f785f75716b692d71724778726658655846	\N	2027-01-02 19:19:55.613188+00
target-q7jjb5	1	\N	\N	playing	3	{"deal":{"id":"target-q7jjb5","opened_by":107583157368,"opened_at":1798917594.488427,"commitment":"8a300cc7de6f27e7a9e69e76e5c1f24cee65a2a5d0ab0aa96ee6fc3fbe06f3c4","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"CHIP","ticker":"CHIP","decimals":2,"chain":null,"address":null},"stake":"0","seats":0,"lobby_seconds":0.2,"least":"100","most":"10000","grid":null,"seconds":60.0,"burn_percent":10,"reopen_seconds":2.0},"creator":107583157368,"stage":"playing","roster":[],"stakes":{"107583157369":"700"},"alarm":{"kind":"remind","at":1798917625.5325365,"minds_outages":false},"closed_at":null,"beacon_round":null,"signature":null,"ending":null,"attempts":{"107583157369":1},"leaders":[{"player":107583157369,"amount":"700"}],"starts_at":1798917595.5325365,"deadline":1798917655.5325365,"count":0,"target":null}	\\x67414141414142724f55336139426366654736785f7469556675344876722d424c35615358376b4b714d4c33423166565f75465630774f426c56545965586b4d4a476d79477a6565363032725135326263334c573061552d775a6b456338633272566257734a2d4455386341525a595569454830436967467333396b675473596f4c5f43525275647138346b436256704a713066417a6f7a6e5a72485030324569773d3d	2027-01-02 19:19:54+00	2027-01-02 19:19:54.48667+00
dice-r7tt2u	1	\N	\N	ended	5	{"deal":{"id":"dice-r7tt2u","opened_by":107583157368,"opened_at":1798917593.863589,"commitment":"6972ae275c0d137a99415cf356972fff7c25aca1db51cd593d2e337f2735e08e","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"CHIP","ticker":"CHIP","decimals":2,"chain":null,"address":null},"stake":"1000","seats":2,"lobby_seconds":15.0,"warning_seconds":59.0,"turn_seconds":60.0,"developer_percent":5,"house_percent":15},"creator":107583157368,"stage":"ended","roster":[107583157368,107583157369],"stakes":{"107583157368":"1000","107583157369":"1000"},"alarm":null,"closed_at":1798917593.922889,"beacon_round":1145,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70","ending":{"reason":"played","winners":[107583157368],"payouts":{"107583157368":"1600"},"developer":"100","house":"300","burned":"0"},"rounds":[[{"player":107583157368,"face":6,"automatic":false},{"player":107583157369,"face":4,"automatic":false}]],"to_roll":[],"turn_ends_at":1798917654.0111675}	\\x67414141414142724f55335a657952647741336369556231363666334e5f7a39357a5970464c375336545a50734d794a58736e626469534e417a5a415863337a5159565a4c526f4a6e5534694d6d6f644747444e4c6579304265536676474164564f786a385a4f6d754b64316336335071636c3567437766536758366c6c6c2d7a30746c64416a444e6f4b65	2027-01-02 19:19:53+00	2027-01-02 19:19:53.859111+00
dice-4jkea9	1	\N	\N	playing	4	{"deal":{"id":"dice-4jkea9","opened_by":107583157368,"opened_at":1798917595.6815066,"commitment":"276cac4a51152b1730fabdff4049761bbea21afa1e050a034763a5368c4315d8","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"solana","ticker":"SOL","decimals":9,"chain":"solana","address":null},"stake":"100000000","seats":2,"lobby_seconds":15.0,"warning_seconds":59.0,"turn_seconds":60.0,"developer_percent":5,"house_percent":15},"creator":107583157368,"stage":"playing","roster":[107583157368,107583157369],"stakes":{"107583157368":"100000000","107583157369":"100000000"},"alarm":{"kind":"warn","at":1798917654.780887,"minds_outages":false},"closed_at":1798917595.71772,"beacon_round":1145,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70","ending":null,"rounds":[[{"player":107583157368,"face":3,"automatic":false}]],"to_roll":[107583157369],"turn_ends_at":1798917655.780887}	\\x67414141414142724f55336272325f5f37725f734b5839684c79555852725876635f543778785967626e5539747750396978476c6937476f53496e4453515a5a7a412d785450646257704f5063526e593067654c51724a355f78437a706365432d4d714175337268467767626f74794a4554524c2d4430314a415f6a786e4e52317378365042537a46342d32	2027-01-02 19:19:55+00	2027-01-02 19:19:55.680559+00
survivor-c2tm2t	2	\N	\N	open	2	{"deal":{"id":"survivor-c2tm2t","opened_by":107583157368,"opened_at":1798917595.6499536,"commitment":"41e2378fa52bc3245d41d0aa6bbb6b16ce42b0ce6eb354da3a158e36dffa13b6","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"evm","ticker":"ETH","decimals":18,"chain":"evm","address":null},"stake":"10000000000000000","seats":100,"lobby_seconds":600.0,"wait_seconds":6.0,"elimination_seconds":0.4,"cooldown_seconds":11.0,"overdue_seconds":0.4},"creator":107583157368,"stage":"open","roster":[107583157368,107583157369],"stakes":{"107583157368":"10000000000000000","107583157369":"10000000000000000"},"alarm":{"kind":"close","at":1798917602.8202255,"minds_outages":false},"closed_at":null,"beacon_round":null,"signature":null,"ending":null,"joined_at":1798917596.8202255,"alive":[],"eliminations":[],"just_out":[],"began_at":0.0,"advanced_at":0.0,"cooled_at":0.0}	\\x67414141414142724f553362642d58756d49675f4e5478326a4c7442733056516e376f49316436567a4a7a68455937453370556c436d317a38784a455f6d6e587a5535664b6c79705871735341545056666e4f5a3876716a366163554c636439494e754f364772764c6f43584342344f58725351556b63696d6c63766a4c7733362d31705565734537754677	\N	2027-01-02 19:19:55.648675+00
\.
COPY public.groups (id, telegram_id, former_telegram_id, title, bot_is_admin, language, rules) FROM stdin;
1	-1107583157370	\N	Table	t	\N	{}
2	-1107583157371	\N	Second table	f	\N	{}
\.
COPY public.inbox (key, chat_id, body, arrived_at, failures, done_at) FROM stdin;
message:107583157368:1	107583157368	\N	2027-01-02 19:19:48.325019+00	0	2027-01-02 19:19:48.383278+00
message:107583157368:4	107583157368	\N	2027-01-02 19:19:49.078404+00	0	2027-01-02 19:19:49.081302+00
message:107583157369:1	107583157369	\N	2027-01-02 19:19:51.185316+00	0	2027-01-02 19:19:51.190398+00
message:107583157369:4	107583157369	\N	2027-01-02 19:19:51.684973+00	0	2027-01-02 19:19:51.687356+00
message:-1107583157370:1	-1107583157370	\N	2027-01-02 19:19:53.854291+00	0	2027-01-02 19:19:53.859111+00
press:2614249725660716235	-1107583157370	\N	2027-01-02 19:19:53.916894+00	0	2027-01-02 19:19:53.920653+00
press:3365736847168385289	-1107583157370	\N	2027-01-02 19:19:54.008213+00	0	2027-01-02 19:19:54.010763+00
press:352529496036051054	-1107583157370	\N	2027-01-02 19:19:54.037184+00	0	2027-01-02 19:19:54.039318+00
message:-1107583157370:7	-1107583157370	\N	2027-01-02 19:19:54.079594+00	0	2027-01-02 19:19:54.089528+00
message:107583157368:7	107583157368	\N	2027-01-02 19:19:54.11756+00	0	2027-01-02 19:19:54.120231+00
message:107583157368:9	107583157368	\N	2027-01-02 19:19:54.158592+00	0	2027-01-02 19:19:54.161947+00
message:107583157368:11	107583157368	\N	2027-01-02 19:19:54.209751+00	0	2027-01-02 19:19:54.214687+00
message:107583157368:13	107583157368	\N	2027-01-02 19:19:54.263615+00	0	2027-01-02 19:19:54.266885+00
message:107583157368:15	107583157368	\N	2027-01-02 19:19:54.314319+00	0	2027-01-02 19:19:54.317257+00
message:107583157368:17	107583157368	\N	2027-01-02 19:19:54.36477+00	0	2027-01-02 19:19:54.368906+00
message:107583157368:19	107583157368	\N	2027-01-02 19:19:54.397022+00	0	2027-01-02 19:19:54.401513+00
message:107583157368:21	107583157368	\N	2027-01-02 19:19:54.451264+00	0	2027-01-02 19:19:54.453903+00
press:323082284787270124	107583157368	\N	2027-01-02 19:19:54.480963+00	0	2027-01-02 19:19:54.48667+00
message:-1107583157370:12	-1107583157370	\N	2027-01-02 19:19:55.573662+00	0	2027-01-02 19:19:55.580774+00
message:-1107583157370:13	-1107583157370	\N	2027-01-02 19:19:55.608929+00	0	2027-01-02 19:19:55.613188+00
message:-1107583157371:1	-1107583157371	\N	2027-01-02 19:19:55.645133+00	0	2027-01-02 19:19:55.648675+00
message:-1107583157370:15	-1107583157370	\N	2027-01-02 19:19:55.677597+00	0	2027-01-02 19:19:55.680559+00
press:3228268183402296043	-1107583157370	\N	2027-01-02 19:19:55.712885+00	0	2027-01-02 19:19:55.717282+00
press:6869999445406827702	-1107583157370	\N	2027-01-02 19:19:55.777413+00	0	2027-01-02 19:19:55.780529+00
press:1390918757807659134	-1107583157370	\N	2027-01-02 19:19:56.817327+00	0	2027-01-02 19:19:56.819674+00
press:6568804487629595625	-1107583157371	\N	2027-01-02 19:19:56.817328+00	0	2027-01-02 19:19:56.819674+00
\.
COPY public.moves (game_id, version, move) FROM stdin;
dice-r7tt2u	1	{"kind":"open","at":1798917593.863589,"player":107583157368}
dice-r7tt2u	2	{"kind":"join","at":1798917593.922889,"player":107583157369,"arrived":1798917593.916894}
dice-r7tt2u	3	{"kind":"draw","at":1798917593.97549,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70"}
dice-r7tt2u	4	{"kind":"roll","at":1798917594.0111675,"player":107583157368,"arrived":1798917594.008213,"turn":0}
dice-r7tt2u	5	{"kind":"roll","at":1798917594.04001,"player":107583157369,"arrived":1798917594.037184,"turn":1}
target-q7jjb5	1	{"kind":"open","at":1798917594.488427,"player":107583157368}
target-q7jjb5	2	{"kind":"count_in","at":1798917595.5325365}
target-q7jjb5	3	{"kind":"guess","at":1798917595.581215,"player":107583157369,"arrived":1798917595.573662,"amount":"700"}
ruglette-k9qb3u	1	{"kind":"open","at":1798917595.6147237,"player":107583157368}
survivor-c2tm2t	1	{"kind":"open","at":1798917595.6499536,"player":107583157368}
dice-4jkea9	1	{"kind":"open","at":1798917595.6815066,"player":107583157368}
dice-4jkea9	2	{"kind":"join","at":1798917595.71772,"player":107583157369,"arrived":1798917595.712885}
dice-4jkea9	3	{"kind":"draw","at":1798917595.751494,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70"}
dice-4jkea9	4	{"kind":"roll","at":1798917595.780887,"player":107583157368,"arrived":1798917595.777413,"turn":0}
ruglette-k9qb3u	2	{"kind":"join","at":1798917596.820212,"player":107583157369,"arrived":1798917596.817327}
survivor-c2tm2t	2	{"kind":"join","at":1798917596.8202255,"player":107583157369,"arrived":1798917596.817328}
\.
COPY public.networks (chain, network_id, hot_address, cursor, scans, surveyed, doubts, doubts_settled) FROM stdin;
solana	GBmehoy4QzHwNDuedNmgHAvYR6Cehtk1HahuQqsMX9TJ	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	17	1028	0	0
evm	31337	0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266	{"block":16}	16	1	0	0
\.
COPY public.onchain_calls (payout_id, round_id, step, group_id, paid, settled_at) FROM stdin;
\.
COPY public.onchain_cards (id, round_id, group_id, topic) FROM stdin;
\.
COPY public.onchain_rounds (id, chain, address, number, deployment, phase, events, state, settled, head, looked_at, late_join, finished, created_at) FROM stdin;
\.
COPY public.origin (place, restored_at, first_free_key, last_lost_key) FROM stdin;
7726291963113431826:19379	\N	0	0
\.
COPY public.outbox (kind, facts, role, user_id, group_id, game_id, route, key, id, created_at, done_at, chat_id, message_id) FROM stdin;
deposit.address	{"address":"AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD","chain":"Solana","tickers":"SOL, DD, MORE","seconds":15}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	1	2027-01-02 19:19:48.383278+00	2027-01-02 19:19:48.500583+00	107583157368	2
deposit.credited	{"amount":"1 SOL","balance":"1 SOL","url":"http://127.0.0.1:36167/tx/pmwaLWCA1XzQxAabYRTgXR2YnNC9DnRUFfiTg2po5PdR1cyPEuB3NbBWB34FC8SYePhUHwWALTqiesog5UBP8Rj","round":null}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	2	2027-01-02 19:19:49.033458+00	2027-01-02 19:19:49.079635+00	107583157368	3
deposit.address	{"address":"0x70997970C51812dc3A010C7d01b50e0d17dc79C8","chain":"Local Ethereum","tickers":"ETH, USD","seconds":3}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	3	2027-01-02 19:19:49.081302+00	2027-01-02 19:19:49.118229+00	107583157368	5
deposit.credited	{"amount":"1 ETH","balance":"1 ETH","url":null,"round":null}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	4	2027-01-02 19:19:51.143322+00	2027-01-02 19:19:51.184518+00	107583157368	6
deposit.address	{"address":"CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k","chain":"Solana","tickers":"SOL, DD, MORE","seconds":15}	reply	107583157369	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	5	2027-01-02 19:19:51.190398+00	2027-01-02 19:19:51.226054+00	107583157369	2
deposit.credited	{"amount":"1 SOL","balance":"1 SOL","url":"http://127.0.0.1:36167/tx/x8xsj1GTAifaJD1jb2fu1Jdk4SD5foXcMxuSaxAc1EteUZSnxq7UT5KMusVDHh9kQpBDuvrVU8j7QuFTY8KxDVg","round":null}	reply	107583157369	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	6	2027-01-02 19:19:51.653895+00	2027-01-02 19:19:51.690585+00	107583157369	3
deposit.address	{"address":"0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC","chain":"Local Ethereum","tickers":"ETH, USD","seconds":3}	reply	107583157369	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	7	2027-01-02 19:19:51.687356+00	2027-01-02 19:19:51.723266+00	107583157369	5
deposit.credited	{"amount":"1 ETH","balance":"1 ETH","url":null,"round":null}	reply	107583157369	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	8	2027-01-02 19:19:53.828427+00	2027-01-02 19:19:53.854698+00	107583157369	6
card	{"new":1}	card	\N	1	dice-r7tt2u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	9	2027-01-02 19:19:53.859111+00	2027-01-02 19:19:53.914642+00	-1107583157370	2
closed	{}	witness	\N	1	dice-r7tt2u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	10	2027-01-02 19:19:53.920653+00	2027-01-02 19:19:53.958015+00	-1107583157370	3
turn	{"turn":0}	prompt	\N	1	dice-r7tt2u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	12	2027-01-02 19:19:53.974863+00	2027-01-02 19:19:54.008786+00	-1107583157370	4
turn	{"turn":1}	prompt	\N	1	dice-r7tt2u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	14	2027-01-02 19:19:54.010763+00	2027-01-02 19:19:54.036986+00	-1107583157370	5
result	{}	result	\N	1	dice-r7tt2u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	15	2027-01-02 19:19:54.039318+00	2027-01-02 19:19:54.079262+00	-1107583157370	6
cleanup	{}	cleanup	\N	1	dice-r7tt2u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	16	2027-01-02 19:19:54.039318+00	2027-01-02 19:19:54.084787+00	-1107583157370	\N
target.setup	{"setup":"d04b7ed1b8c2","revision":1}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	18	2027-01-02 19:19:54.120231+00	2027-01-02 19:19:54.146039+00	107583157368	8
target.setup	{"setup":"d04b7ed1b8c2","revision":2}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	19	2027-01-02 19:19:54.161947+00	2027-01-02 19:19:54.187521+00	107583157368	10
target.setup	{"setup":"d04b7ed1b8c2","revision":3}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	20	2027-01-02 19:19:54.214687+00	2027-01-02 19:19:54.241342+00	107583157368	12
card	{}	card	\N	1	dice-r7tt2u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	11	2027-01-02 19:19:53.920653+00	2027-01-02 19:19:54.256155+00	\N	\N
card	{}	card	\N	1	dice-r7tt2u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	13	2027-01-02 19:19:53.974863+00	2027-01-02 19:19:54.256155+00	\N	\N
target.setup	{"setup":"d04b7ed1b8c2","revision":4}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	21	2027-01-02 19:19:54.266885+00	2027-01-02 19:19:54.292902+00	107583157368	14
target.setup	{"setup":"d04b7ed1b8c2","revision":5}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	22	2027-01-02 19:19:54.317257+00	2027-01-02 19:19:54.342958+00	107583157368	16
target.setup	{"setup":"d04b7ed1b8c2","revision":6}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	23	2027-01-02 19:19:54.368906+00	2027-01-02 19:19:54.395697+00	107583157368	18
target.setup	{"setup":"d04b7ed1b8c2","revision":7}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	24	2027-01-02 19:19:54.401513+00	2027-01-02 19:19:54.429995+00	107583157368	20
target.invitation	{"setup":"d04b7ed1b8c2","player":107583157368}	notice	\N	1	target-q7jjb5	{"topic":null,"reply_to":7,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	setup:d04b7ed1b8c2	17	2027-01-02 19:19:54.089528+00	2027-01-02 19:19:54.117204+00	-1107583157370	8
target.setup	{"setup":"d04b7ed1b8c2","revision":8}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	25	2027-01-02 19:19:54.453903+00	2027-01-02 19:19:54.480405+00	107583157368	22
card	{"new":1}	card	\N	1	target-q7jjb5	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	29	2027-01-02 19:19:55.53161+00	2027-01-02 19:19:55.572693+00	-1107583157370	11
card	{}	card	\N	1	target-q7jjb5	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	31	2027-01-02 19:19:55.580774+00	2027-01-02 19:19:55.910004+00	-1107583157370	\N
target.launched	{"id":"target-q7jjb5","group":"Table"}	reply	107583157368	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	28	2027-01-02 19:19:54.48667+00	2027-01-02 19:19:54.516633+00	107583157368	23
closed	{}	witness	\N	1	target-q7jjb5	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	26	2027-01-02 19:19:54.48667+00	2027-01-02 19:19:54.518349+00	-1107583157370	9
count_in	{"new":1}	frame	\N	1	target-q7jjb5	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	27	2027-01-02 19:19:54.48667+00	2027-01-02 19:19:54.521733+00	-1107583157370	10
card	{"new":1}	card	\N	1	ruglette-k9qb3u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	33	2027-01-02 19:19:55.613188+00	2027-01-02 19:19:55.644619+00	-1107583157370	14
card	{"new":1}	card	\N	2	survivor-c2tm2t	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	34	2027-01-02 19:19:55.648675+00	2027-01-02 19:19:55.677194+00	-1107583157371	2
card	{"new":1}	card	\N	1	dice-4jkea9	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	35	2027-01-02 19:19:55.680559+00	2027-01-02 19:19:55.709663+00	-1107583157370	16
count_in	{}	frame	\N	1	target-q7jjb5	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	30	2027-01-02 19:19:55.53161+00	2027-01-02 19:19:55.585636+00	-1107583157370	\N
turn	{"turn":0}	prompt	\N	1	dice-4jkea9	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	38	2027-01-02 19:19:55.751234+00	2027-01-02 19:19:55.777359+00	-1107583157370	18
card	{}	card	\N	1	dice-4jkea9	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	39	2027-01-02 19:19:55.751234+00	2027-01-02 19:19:56.042758+00	-1107583157370	\N
target.receipt	{"amount":"7 CHIP","id":"target-q7jjb5","attempts":4,"left":3}	reply	107583157369	1	\N	{"topic":null,"reply_to":12,"whisper":true,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	32	2027-01-02 19:19:55.580774+00	2027-01-02 19:19:55.609076+00	107583157369	\N
closed	{}	witness	\N	1	dice-4jkea9	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	36	2027-01-02 19:19:55.717282+00	2027-01-02 19:19:55.743148+00	-1107583157370	17
turn	{"turn":1}	prompt	\N	1	dice-4jkea9	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	40	2027-01-02 19:19:55.780529+00	2027-01-02 19:19:55.805773+00	-1107583157370	19
card	{}	card	\N	1	dice-4jkea9	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	37	2027-01-02 19:19:55.717282+00	2027-01-02 19:19:56.042758+00	\N	\N
closed	{}	witness	\N	1	ruglette-k9qb3u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	41	2027-01-02 19:19:56.819674+00	\N	\N	\N
card	{}	card	\N	1	ruglette-k9qb3u	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	42	2027-01-02 19:19:56.819674+00	\N	\N	\N
card	{}	card	\N	2	survivor-c2tm2t	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	43	2027-01-02 19:19:56.819674+00	\N	\N	\N
\.
COPY public.pauses (switch, set_by, created_at) FROM stdin;
\.
COPY public.payout_events (id, payout_id, what, detail, created_at) FROM stdin;
1	S-UYM4SWJR6N	queued		2027-01-02 19:19:49.056445+00
2	S-UYM4SWJR6N	sent		2027-01-02 19:19:49.129093+00
3	S-UYM4SWJR6N	done		2027-01-02 19:19:49.582853+00
4	S-WDKNM6BC22	queued		2027-01-02 19:19:51.17025+00
5	S-WDKNM6BC22	sent		2027-01-02 19:19:51.241171+00
6	S-9U7YNEDRT4	queued		2027-01-02 19:19:51.658228+00
7	S-9U7YNEDRT4	sent		2027-01-02 19:19:51.734484+00
8	S-9U7YNEDRT4	done		2027-01-02 19:19:52.08374+00
9	S-WDKNM6BC22	done		2027-01-02 19:19:52.787638+00
10	S-9GDX4EZYRE	queued		2027-01-02 19:19:53.841511+00
11	S-9GDX4EZYRE	sent		2027-01-02 19:19:53.913209+00
12	S-9GDX4EZYRE	done		2027-01-02 19:19:56.786219+00
13	W-Z4JWTQCQFJ	queued		2027-01-02 19:19:56.975954+00
14	W-Z4JWTQCQFJ	sent		2027-01-02 19:19:57.00786+00
15	W-3PRN5HTMHG	queued		2027-01-02 19:19:57.021128+00
16	W-3PRN5HTMHG	sent		2027-01-02 19:19:57.034016+00
17	W-A74ZHG29H9	queued		2027-01-02 19:19:57.039821+00
18	W-RP452EWGUT	queued		2027-01-02 19:19:57.05539+00
19	W-RP452EWGUT	sent		2027-01-02 19:19:57.076162+00
20	W-HAC7EBF64Q	queued		2027-01-02 19:19:57.100261+00
21	W-HAC7EBF64Q	sent		2027-01-02 19:19:57.121409+00
22	W-95HGD5WFBQ	queued		2027-01-02 19:19:57.142461+00
\.
COPY public.payouts (purpose, chain, asset_id, address, amount, user_id, fee, fee_asset_id, pay_rent, lane, id, event, state, cause, detail, announced_cause, txid, created_at, finished_at, data, gas, source, cleared_at, approved, recall) FROM stdin;
sweep	solana	solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	1000000000	\N	0	\N	t	sweep:solana:AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	S-UYM4SWJR6N	\N	done	\N	\N	\N	4cTbqVJAXBuRe57ETFxRzd8LUJrf43D5axiYZkNDwMeofvgM42euiBBhCmeJy2WbE9ZAJyePc2tX1546CHPUe8do	2027-01-02 19:19:49.056445+00	2027-01-02 19:19:49.582853+00	\N	\N	\N	\N	f	\N
sweep	solana	solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	1000000000	\N	0	\N	t	sweep:solana:CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	S-9U7YNEDRT4	\N	done	\N	\N	\N	4h1uwwjn8ftmBxctZNj9AnrCWYQ2rHg9dhQiEfvwtFh3GQ5PnCEFsdarmKYNDuoSyZeNv88sY9vxCMxW3TRjfsgV	2027-01-02 19:19:51.658228+00	2027-01-02 19:19:52.08374+00	\N	\N	\N	\N	f	\N
sweep	evm	evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	1000000000000000000	\N	0	\N	t	sweep:evm:0x70997970C51812dc3A010C7d01b50e0d17dc79C8	S-WDKNM6BC22	\N	done	\N	\N	\N	0x288db34976f13470343d66cfc9fb1993c2313ad2efb160c694807e9c519fca2c	2027-01-02 19:19:51.17025+00	2027-01-02 19:19:52.787638+00	\N	\N	\N	\N	f	\N
sweep	evm	evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	1000000000000000000	\N	0	\N	t	sweep:evm:0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	S-9GDX4EZYRE	\N	done	\N	\N	\N	0x32161c5b4e4457148e66e8ebb6668ba982aa07815da183010ac5808075f4dccf	2027-01-02 19:19:53.841511+00	2027-01-02 19:19:56.786219+00	\N	\N	\N	\N	f	\N
withdrawal	solana	solana	BVKzaZ5CifNf6QXQ4g4GghtzStEfBnv8SjbQhEaXZ2P5	100000000	107583157368	5300	solana	f	\N	W-Z4JWTQCQFJ	7GqKT3cmbbkoDXoLBNk6ufmwUxs2d8wi4gUD15ZrchxS	sent	\N	\N	\N	\N	2027-01-02 19:19:56.975954+00	\N	\N	\N	\N	2027-01-02 19:19:56.992887+00	f	\N
withdrawal	solana	solana	4xyGWkpEs5HtDb6sPMv4kwg1UVp3J2KRQx2dp4APj5ir	100000000	107583157368	5300	solana	f	\N	W-3PRN5HTMHG	8YWETd6sZNiRG1ZvKTfD8J2AtAtBMri2qpoYA5u11ut1	sent	\N	\N	\N	\N	2027-01-02 19:19:57.021128+00	\N	\N	\N	\N	2027-01-02 19:19:57.02426+00	f	\N
withdrawal	solana	solana	FBkLeYodg8kvNjZK913KzYmXnhp6WMrA3cc4Xwx9Prfq	100000000	107583157368	5300	solana	f	\N	W-A74ZHG29H9	H9WdxxpmgyecGZfk8BfUN1YybskXjLnvpd2BCAEi1CXb	queued	\N	\N	\N	\N	2027-01-02 19:19:57.039821+00	\N	\N	\N	\N	\N	f	\N
withdrawal	evm	evm	0xB9E27A579AC90121C9094C42F02a4EE63C6114B7	100000000000000000	107583157368	24818000000000	evm	f	\N	W-RP452EWGUT	0x2C9C124B1596CA45207adABd1a3B811111A2A07c	sent	\N	\N	\N	\N	2027-01-02 19:19:57.05539+00	\N	\N	21000	\N	2027-01-02 19:19:57.058093+00	f	\N
withdrawal	evm	evm	0x14AE85059ceAdC4FEF340bAB1200e47132f00211	100000000000000000	107583157368	24818000000000	evm	f	\N	W-HAC7EBF64Q	0xdb171A7B0bd358E7b8285e4c092951155a3eCCb6	sent	\N	\N	\N	\N	2027-01-02 19:19:57.100261+00	\N	\N	21000	\N	2027-01-02 19:19:57.102946+00	f	\N
withdrawal	evm	evm	0x4D7887edDB7682015982fCAC1f7FcB370905147e	100000000000000000	107583157368	24818000000000	evm	f	\N	W-95HGD5WFBQ	0xd7a7955F90d7a04612e404A9449e712aa02Ec785	queued	\N	\N	\N	\N	2027-01-02 19:19:57.142461+00	\N	\N	21000	\N	\N	f	\N
\.
COPY public.players (id, name, username, username_changed_at, language, topped_up_on, created_at, language_chosen, nameless, limits, break_until, denied, accepted_terms, accepted_terms_at, frozen) FROM stdin;
107583157368	Ann	uf433a8b2b4	\N	en	2027-01-02	2027-01-02 19:19:48.370626+00	f	f	[]	\N	f	\N	\N	f
107583157369	Bob	u58a55d81a6	\N	en	2027-01-02	2027-01-02 19:19:51.187767+00	f	f	[]	\N	f	\N	\N	f
\.
COPY public.postings (id, key, kind, ref, fingerprint, created_at) FROM stdin;
1	welcome:107583157368:2027-01-02	welcome		\\x971f327cc6dfa0ccfd69ca27f6a83587cfd0302ed8b76579c807b9c62ea1bce8	2027-01-02 19:19:48.370626+00
2	deposit:solana:AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD:pmwaLWCA1XzQxAabYRTgXR2YnNC9DnRUFfiTg2po5PdR1cyPEuB3NbBWB34FC8SYePhUHwWALTqiesog5UBP8Rj	deposit	pmwaLWCA1XzQxAabYRTgXR2YnNC9DnRUFfiTg2po5PdR1cyPEuB3NbBWB34FC8SYePhUHwWALTqiesog5UBP8Rj	\\x950271a3b3ea096899d66002cd832f246f0b5a0be535650ec2d3ad6cabd1ddf9	2027-01-02 19:19:49.033458+00
3	deposit:evm:0x70997970C51812dc3A010C7d01b50e0d17dc79C8:after 0	deposit		\\xa2d533af7b79d014f9b21e1b6d0cd3c58141a77d06bea74daeef6eae58c28b54	2027-01-02 19:19:51.143322+00
4	welcome:107583157369:2027-01-02	welcome		\\x952f329953aa4f78df97ca82fdb4a4ae6824c65941f411166a581121f44d8d79	2027-01-02 19:19:51.187767+00
5	deposit:solana:CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k:x8xsj1GTAifaJD1jb2fu1Jdk4SD5foXcMxuSaxAc1EteUZSnxq7UT5KMusVDHh9kQpBDuvrVU8j7QuFTY8KxDVg	deposit	x8xsj1GTAifaJD1jb2fu1Jdk4SD5foXcMxuSaxAc1EteUZSnxq7UT5KMusVDHh9kQpBDuvrVU8j7QuFTY8KxDVg	\\x3df4ea53a255e3de9efa15aa946a883d004b856e64429443477ac35522596c1f	2027-01-02 19:19:51.653895+00
6	deposit:evm:0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC:after 0	deposit		\\xe3e1e703a0ab3062e887bf94979ab33ee3b9fc0c6a5417e2f8379250563a308d	2027-01-02 19:19:53.828427+00
7	game:dice-r7tt2u:1:107583157368	stake	dice-r7tt2u	\\xb7dd374e73befd9fbafc9c1d5b1160fd57231ceec380151c17358052f0d13ef2	2027-01-02 19:19:53.859111+00
8	game:dice-r7tt2u:2:107583157369	stake	dice-r7tt2u	\\x267d7867d9330200613c0d7b93e54a2549d538e47863eb972c1e322de281946d	2027-01-02 19:19:53.920653+00
9	game:dice-r7tt2u:end	prize	dice-r7tt2u	\\x08dab958d8a38d25d6034a5e7f942cbec3fb2f385f236bcbe58bdfcdd2d70205	2027-01-02 19:19:54.039318+00
10	game:target-q7jjb5:3:107583157369	stake	target-q7jjb5	\\xfdcfbc2937240ca9081c337a2a598a4f56ba0c0046aabb19e6770a740226ec97	2027-01-02 19:19:55.580774+00
11	game:ruglette-k9qb3u:1:107583157368	stake	ruglette-k9qb3u	\\x0dbf1a5b5f6f16e817945d1eb6f68ed23c2ffdc633aec9fcd2e60a40d82c20f3	2027-01-02 19:19:55.613188+00
12	game:survivor-c2tm2t:1:107583157368	stake	survivor-c2tm2t	\\x34251b993021da05ee19bb13f94f1ac23419d2ed6781c52d1824afb583e896e4	2027-01-02 19:19:55.648675+00
13	game:dice-4jkea9:1:107583157368	stake	dice-4jkea9	\\x8aea2eaac4c8a73cb523366d70d507676c88b7b4f61efbe70a9706b532513b77	2027-01-02 19:19:55.680559+00
14	game:dice-4jkea9:2:107583157369	stake	dice-4jkea9	\\x8c7a73258d7b2e864ca8d1daa39e4e2e278bfd98c057d209c4a6faf878ec45e6	2027-01-02 19:19:55.717282+00
15	game:ruglette-k9qb3u:2:107583157369	stake	ruglette-k9qb3u	\\x79a1b41a3dcf65a2490705de8fb64c54ce2b33fcd1c5f04d4d86e93b58a67c82	2027-01-02 19:19:56.819674+00
16	game:survivor-c2tm2t:2:107583157369	stake	survivor-c2tm2t	\\x07c75b98c594177c72d270144d73eafb36255dcbbed9c43651de37a45ae757bc	2027-01-02 19:19:56.819674+00
17	payout:W-Z4JWTQCQFJ	withdrawal	W-Z4JWTQCQFJ	\\xe29cd72d05c76223e718422cf331027386b60f9d0f5b20204334db5113724f03	2027-01-02 19:19:56.975954+00
18	payout:W-3PRN5HTMHG	withdrawal	W-3PRN5HTMHG	\\xf5a6979ee9e033dbd07fcdcff6d219aca574b661411563b84a411b34d82d1656	2027-01-02 19:19:57.021128+00
19	payout:W-A74ZHG29H9	withdrawal	W-A74ZHG29H9	\\xc76753dd5205929d337cb690baf4d1bd5e18a7994122c63dc5247da4d3b52bc4	2027-01-02 19:19:57.039821+00
20	payout:W-RP452EWGUT	withdrawal	W-RP452EWGUT	\\x89b16497679f28e8b8101cc408c0f56f3887bc80e0a20a3d64cb4a3083c9dd52	2027-01-02 19:19:57.05539+00
21	payout:W-HAC7EBF64Q	withdrawal	W-HAC7EBF64Q	\\x4e6a41dd1fe2efdfd19fe5029cb52cc263ae19d3aff932da45234ff20e984f9c	2027-01-02 19:19:57.100261+00
22	payout:W-95HGD5WFBQ	withdrawal	W-95HGD5WFBQ	\\x2a5dfc46cbf377f37ec78fb5934f8b53188ecd5edde816cd4249b2280f7dbf32	2027-01-02 19:19:57.142461+00
\.
COPY public.prize_rules (user_id, asset_id, above, after_posting) FROM stdin;
\.
COPY public.questions (id, user_id, options, expires_at, answered_at) FROM stdin;
\.
COPY public.reserves (asset_id, owed, hot, unswept, cold, trouble, trouble_since, checked_at) FROM stdin;
solana	1000000000	10999989981	0	0	\N	\N	2027-01-02 19:19:50.063135+00
evm	0	10000000000000000000	0	0	\N	\N	2027-01-02 19:19:50.072335+00
solana:4XxrLXvougfP7iDSWBCR1T3NMYVh46s7g2yVav7jMN8e	0	0	0	0	\N	\N	2027-01-02 19:19:50.072052+00
evm:0x82C7Ba3F48322830295572b26633d059E655ed49	0	0	0	0	\N	\N	2027-01-02 19:19:50.07426+00
solana:7rDdJ4Tu5J9t1ecKQ5nzj4cZszKDm8AVVFDfAr7k19gm	0	0	0	0	\N	\N	2027-01-02 19:19:50.074867+00
\.
COPY public.saved_wallets (user_id, chain, address) FROM stdin;
\.
COPY public.sign_ins (digest, user_id, is_session, expires_at, notice) FROM stdin;
\.
COPY public.staff (user_id, name, role, created_at) FROM stdin;
\.
COPY public.stats (group_id, asset_id, user_id, games, wins, staked, paid) FROM stdin;
1	CHIP	107583157368	1	1	1000	1600
1	CHIP	107583157369	1	0	1000	0
\.
COPY public.strays (id, user_id, chain, address, token, decimals, amount, height, payout_id, created_at) FROM stdin;
\.
COPY public.target_setups (id, user_id, chat_id, topic, sealed_plan, used_at, touched_at) FROM stdin;
\.
COPY public.target_tippers (game_id, user_id) FROM stdin;
\.
COPY public.unknown_transactions (id, chain, sender, nonce, txid, token, source, address, data, resolution, amount, notes, created_at) FROM stdin;
\.
COPY public.wakeups (id, workflow, workflow_id, payload, due_at) FROM stdin;
12	Target	target-q7jjb5	{"game_id":"target-q7jjb5","version":3,"stage":"playing","alarm":"remind","alarm_at":1798917625.5325365,"group_id":1,"asset":"CHIP","pot":"7 CHIP","players":[],"names":{}}	2027-01-02 19:20:03.580774+00
13	Ruglette	ruglette-k9qb3u	{"game_id":"ruglette-k9qb3u","version":1,"stage":"open","alarm":"expire","alarm_at":1798918195.6147237,"group_id":1,"asset":"CHIP","pot":"10 CHIP","players":[107583157368],"names":{}}	2027-01-02 19:20:03.613188+00
14	Survivor	survivor-c2tm2t	{"game_id":"survivor-c2tm2t","version":1,"stage":"open","alarm":"expire","alarm_at":1798918195.6499536,"group_id":2,"asset":"ETH","pot":"0.01 ETH","players":[107583157368],"names":{}}	2027-01-02 19:20:03.648675+00
17	Dice	dice-4jkea9	{"game_id":"dice-4jkea9","version":4,"stage":"playing","alarm":"warn","alarm_at":1798917654.780887,"group_id":1,"asset":"SOL","pot":"0.2 SOL","players":[107583157368,107583157369],"names":{}}	2027-01-02 19:20:03.780529+00
18	Ruglette	ruglette-k9qb3u	{"game_id":"ruglette-k9qb3u","version":2,"stage":"closed","alarm":"draw","alarm_at":1798841600.0,"group_id":1,"asset":"CHIP","pot":"20 CHIP","players":[107583157368,107583157369],"names":{}}	2027-01-02 19:19:56.819674+00
19	Survivor	survivor-c2tm2t	{"game_id":"survivor-c2tm2t","version":2,"stage":"open","alarm":"close","alarm_at":1798917602.8202255,"group_id":2,"asset":"ETH","pot":"0.02 ETH","players":[107583157368,107583157369],"names":{}}	2027-01-02 19:19:56.819674+00
20	Payout	payout-W-Z4JWTQCQFJ	"W-Z4JWTQCQFJ"	2027-01-02 19:19:56.975954+00
21	Payout	payout-W-3PRN5HTMHG	"W-3PRN5HTMHG"	2027-01-02 19:19:57.021128+00
22	Payout	payout-W-A74ZHG29H9	"W-A74ZHG29H9"	2027-01-02 19:19:57.039821+00
23	Payout	payout-W-RP452EWGUT	"W-RP452EWGUT"	2027-01-02 19:19:57.05539+00
24	Payout	payout-W-HAC7EBF64Q	"W-HAC7EBF64Q"	2027-01-02 19:19:57.100261+00
25	Payout	payout-W-95HGD5WFBQ	"W-95HGD5WFBQ"	2027-01-02 19:19:57.142461+00
\.
COPY public.watches (asset_id, address, cursor) FROM stdin;
solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	{"slot":1015,"balance":0}
solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	{"slot":1028,"balance":0}
evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	{"balance":13143566079000,"received":1000000000000000000,"fell_at":0}
evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	{"balance":1000000000000000000,"received":1000000000000000000,"fell_at":0}
\.
COPY public.wins (game_id, user_id, username, amount, balance_before, balance_after) FROM stdin;
dice-r7tt2u	107583157368	uf433a8b2b4	1600	99000	100600
\.
SELECT pg_catalog.setval('public.accounts_id_seq', 47, true);
SELECT pg_catalog.setval('public.attempts_id_seq', 8, true);
SELECT pg_catalog.setval('public.audit_log_id_seq', 1, false);
SELECT pg_catalog.setval('public.corrections_id_seq', 1, false);
SELECT pg_catalog.setval('public.groups_id_seq', 2, true);
SELECT pg_catalog.setval('public.onchain_cards_id_seq', 1, false);
SELECT pg_catalog.setval('public.outbox_id_seq', 43, true);
SELECT pg_catalog.setval('public.payout_events_id_seq', 22, true);
SELECT pg_catalog.setval('public.players_id_seq', 1, false);
SELECT pg_catalog.setval('public.postings_id_seq', 22, true);
SELECT pg_catalog.setval('public.strays_id_seq', 1, false);
SELECT pg_catalog.setval('public.unknown_transactions_id_seq', 1, false);
SELECT pg_catalog.setval('public.wakeups_id_seq', 25, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_user_id_kind_asset_id_ref_key UNIQUE (user_id, kind, asset_id, ref);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.assets
    ADD CONSTRAINT assets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.assets
    ADD CONSTRAINT assets_ticker_key UNIQUE (ticker);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_chain_txid_key UNIQUE (chain, txid);
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.burns
    ADD CONSTRAINT burns_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.corrections
    ADD CONSTRAINT corrections_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.denials
    ADD CONSTRAINT denials_pkey PRIMARY KEY (subject);
ALTER TABLE ONLY public.deposit_addresses
    ADD CONSTRAINT deposit_addresses_chain_key_key UNIQUE (chain, key);
ALTER TABLE ONLY public.deposit_addresses
    ADD CONSTRAINT deposit_addresses_pkey PRIMARY KEY (chain, address);
ALTER TABLE ONLY public.deposits
    ADD CONSTRAINT deposits_pkey PRIMARY KEY (asset_id, address, key);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (account_id, posting_id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_former_telegram_id_key UNIQUE (former_telegram_id);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.groups
    ADD CONSTRAINT groups_telegram_id_key UNIQUE (telegram_id);
ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (key);
ALTER TABLE ONLY public.moves
    ADD CONSTRAINT moves_pkey PRIMARY KEY (game_id, version);
ALTER TABLE ONLY public.networks
    ADD CONSTRAINT networks_pkey PRIMARY KEY (chain);
ALTER TABLE ONLY public.onchain_calls
    ADD CONSTRAINT onchain_calls_pkey PRIMARY KEY (payout_id);
ALTER TABLE ONLY public.onchain_cards
    ADD CONSTRAINT onchain_cards_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.onchain_rounds
    ADD CONSTRAINT onchain_rounds_chain_address_number_key UNIQUE (chain, address, number);
ALTER TABLE ONLY public.onchain_rounds
    ADD CONSTRAINT onchain_rounds_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.origin
    ADD CONSTRAINT origin_pkey PRIMARY KEY (place);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (switch);
ALTER TABLE ONLY public.payout_events
    ADD CONSTRAINT payout_events_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.payouts
    ADD CONSTRAINT payouts_event_key UNIQUE (event);
ALTER TABLE ONLY public.payouts
    ADD CONSTRAINT payouts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.players
    ADD CONSTRAINT players_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_key_key UNIQUE (key);
ALTER TABLE ONLY public.postings
    ADD CONSTRAINT postings_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.prize_rules
    ADD CONSTRAINT prize_rules_pkey PRIMARY KEY (user_id, asset_id);
ALTER TABLE ONLY public.questions
    ADD CONSTRAINT questions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reserves
    ADD CONSTRAINT reserves_pkey PRIMARY KEY (asset_id);
ALTER TABLE ONLY public.saved_wallets
    ADD CONSTRAINT saved_wallets_pkey PRIMARY KEY (user_id, chain);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY public.staff
    ADD CONSTRAINT staff_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.stats
    ADD CONSTRAINT stats_pkey PRIMARY KEY (group_id, asset_id, user_id);
ALTER TABLE ONLY public.strays
    ADD CONSTRAINT strays_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.target_setups
    ADD CONSTRAINT target_setups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.target_tippers
    ADD CONSTRAINT target_tippers_pkey PRIMARY KEY (game_id, user_id);
ALTER TABLE ONLY public.unknown_transactions
    ADD CONSTRAINT unknown_transactions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.wakeups
    ADD CONSTRAINT wakeups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_pkey PRIMARY KEY (asset_id, address);
ALTER TABLE ONLY public.wins
    ADD CONSTRAINT wins_pkey PRIMARY KEY (game_id, user_id);
CREATE INDEX accounts_open ON public.accounts USING btree (user_id, open_until);
CREATE INDEX attempts_nonce ON public.attempts USING btree (chain, sender, nonce);
CREATE UNIQUE INDEX attempts_one_a_nonce ON public.attempts USING btree (chain, sender, nonce) WHERE (state = 'live'::text);
CREATE UNIQUE INDEX attempts_one_live ON public.attempts USING btree (payout_id) WHERE (state = ANY (ARRAY['live'::text, 'landed'::text]));
CREATE INDEX attempts_search ON public.attempts USING btree (lower(txid));
CREATE INDEX attempts_unscanned ON public.attempts USING btree (chain) WHERE unscanned;
CREATE UNIQUE INDEX corrections_proposed ON public.corrections USING btree (user_id, asset_id, amount) WHERE (state = 'proposed'::text);
CREATE INDEX deposit_addresses_player ON public.deposit_addresses USING btree (user_id);
CREATE INDEX deposit_addresses_search ON public.deposit_addresses USING btree (lower(address));
CREATE INDEX deposits_pending ON public.deposits USING btree (user_id) WHERE (NOT final);
CREATE INDEX deposits_player ON public.deposits USING btree (user_id, created_at);
CREATE INDEX deposits_search ON public.deposits USING btree (lower(txid));
CREATE INDEX deposits_unswept ON public.deposits USING btree (asset_id, address) WHERE (final AND (sweep_id IS NULL));
CREATE INDEX entries_posting ON public.entries USING btree (posting_id);
CREATE INDEX games_unfinished ON public.games USING btree (group_id) WHERE (stage <> 'ended'::text);
CREATE INDEX inbox_pending ON public.inbox USING btree (chat_id) WHERE (done_at IS NULL);
CREATE INDEX ix_attempts_payout_id ON public.attempts USING btree (payout_id);
CREATE INDEX ix_audit_log_subject ON public.audit_log USING btree (subject);
CREATE INDEX ix_burns_payout_id ON public.burns USING btree (payout_id);
CREATE INDEX ix_corrections_user_id ON public.corrections USING btree (user_id);
CREATE INDEX ix_inbox_arrived_at ON public.inbox USING btree (arrived_at);
CREATE INDEX ix_onchain_calls_round_id ON public.onchain_calls USING btree (round_id);
CREATE INDEX ix_onchain_cards_group_id ON public.onchain_cards USING btree (group_id);
CREATE INDEX ix_onchain_cards_round_id ON public.onchain_cards USING btree (round_id);
CREATE INDEX ix_payout_events_payout_id ON public.payout_events USING btree (payout_id);
CREATE INDEX ix_questions_expires_at ON public.questions USING btree (expires_at);
CREATE INDEX ix_stats_user_id ON public.stats USING btree (user_id);
CREATE INDEX ix_target_setups_user_id ON public.target_setups USING btree (user_id);
CREATE INDEX ix_wakeups_due_at ON public.wakeups USING btree (due_at);
CREATE INDEX ix_wakeups_workflow_id ON public.wakeups USING btree (workflow_id);
CREATE INDEX onchain_rounds_unfinished ON public.onchain_rounds USING btree (id) WHERE (NOT finished);
CREATE INDEX outbox_done ON public.outbox USING btree (done_at) WHERE (done_at IS NOT NULL);
CREATE INDEX outbox_game ON public.outbox USING btree (game_id) WHERE (message_id IS NOT NULL);
CREATE UNIQUE INDEX outbox_key ON public.outbox USING btree (key) WHERE (key IS NOT NULL);
CREATE INDEX outbox_pending ON public.outbox USING btree (id) WHERE (done_at IS NULL);
CREATE INDEX outbox_results ON public.outbox USING btree (group_id, id) WHERE (role = 'result'::text);
CREATE INDEX payouts_cleared ON public.payouts USING btree (asset_id, cleared_at) WHERE (cleared_at IS NOT NULL);
CREATE INDEX payouts_finished ON public.payouts USING btree (finished_at);
CREATE UNIQUE INDEX payouts_lane ON public.payouts USING btree (lane) WHERE (finished_at IS NULL);
CREATE INDEX payouts_player ON public.payouts USING btree (user_id, created_at);
CREATE INDEX payouts_search ON public.payouts USING btree (lower(address), created_at);
CREATE INDEX payouts_unswept ON public.payouts USING btree (asset_id) WHERE ((purpose = 'sweep'::text) AND ((finished_at IS NULL) OR (state = 'dropped'::text)));
CREATE UNIQUE INDEX players_username ON public.players USING btree (lower(username));
CREATE INDEX players_words ON public.players USING gin (public.search_words(name, username)) WITH (fastupdate=off);
CREATE INDEX postings_prizes ON public.postings USING btree (created_at) WHERE (kind = 'prize'::text);
CREATE INDEX stats_leaders ON public.stats USING btree (group_id, asset_id, ((paid - staked)) DESC, wins DESC, user_id);
CREATE UNIQUE INDEX strays_unreturned ON public.strays USING btree (chain, address, token) WHERE (payout_id IS NULL);
CREATE UNIQUE INDEX unknown_by_nonce ON public.unknown_transactions USING btree (chain, sender, nonce);
CREATE UNIQUE INDEX unknown_by_txid ON public.unknown_transactions USING btree (chain, txid);
CREATE INDEX unknown_open ON public.unknown_transactions USING btree (chain) WHERE (resolution IS NULL);
CREATE INDEX wins_player ON public.wins USING btree (user_id);
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.audit_log FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.entries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.moves FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.postings FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change();
CREATE TRIGGER balanced AFTER INSERT ON public.entries REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_unbalanced_entries();
CREATE TRIGGER timeline AFTER INSERT OR UPDATE OF state, cause ON public.payouts FOR EACH ROW EXECUTE FUNCTION public.note_payout_state();
ALTER TABLE ONLY public.attempts
    ADD CONSTRAINT attempts_payout_id_fkey FOREIGN KEY (payout_id) REFERENCES public.payouts(id);
ALTER TABLE ONLY public.burns
    ADD CONSTRAINT burns_payout_id_fkey FOREIGN KEY (payout_id) REFERENCES public.payouts(id);
ALTER TABLE ONLY public.corrections
    ADD CONSTRAINT corrections_asset_id_fkey FOREIGN KEY (asset_id) REFERENCES public.assets(id);
ALTER TABLE ONLY public.corrections
    ADD CONSTRAINT corrections_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.players(id);
ALTER TABLE ONLY public.deposits
    ADD CONSTRAINT deposits_sweep_id_fkey FOREIGN KEY (sweep_id) REFERENCES public.payouts(id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_posting_id_fkey FOREIGN KEY (posting_id) REFERENCES public.postings(id);
ALTER TABLE ONLY public.games
    ADD CONSTRAINT games_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.moves
    ADD CONSTRAINT moves_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id);
ALTER TABLE ONLY public.onchain_calls
    ADD CONSTRAINT onchain_calls_payout_id_fkey FOREIGN KEY (payout_id) REFERENCES public.payouts(id);
ALTER TABLE ONLY public.onchain_calls
    ADD CONSTRAINT onchain_calls_round_id_fkey FOREIGN KEY (round_id) REFERENCES public.onchain_rounds(id);
ALTER TABLE ONLY public.onchain_cards
    ADD CONSTRAINT onchain_cards_group_id_fkey FOREIGN KEY (group_id) REFERENCES public.groups(id);
ALTER TABLE ONLY public.onchain_cards
    ADD CONSTRAINT onchain_cards_round_id_fkey FOREIGN KEY (round_id) REFERENCES public.onchain_rounds(id);
ALTER TABLE ONLY public.payout_events
    ADD CONSTRAINT payout_events_payout_id_fkey FOREIGN KEY (payout_id) REFERENCES public.payouts(id);
ALTER TABLE ONLY public.payouts
    ADD CONSTRAINT payouts_asset_id_fkey FOREIGN KEY (asset_id) REFERENCES public.assets(id);
ALTER TABLE ONLY public.payouts
    ADD CONSTRAINT payouts_fee_asset_id_fkey FOREIGN KEY (fee_asset_id) REFERENCES public.assets(id);
ALTER TABLE ONLY public.prize_rules
    ADD CONSTRAINT prize_rules_asset_id_fkey FOREIGN KEY (asset_id) REFERENCES public.assets(id);
ALTER TABLE ONLY public.reserves
    ADD CONSTRAINT reserves_asset_id_fkey FOREIGN KEY (asset_id) REFERENCES public.assets(id);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.staff(user_id) ON DELETE CASCADE;
ALTER TABLE ONLY public.strays
    ADD CONSTRAINT strays_payout_id_fkey FOREIGN KEY (payout_id) REFERENCES public.payouts(id);
ALTER TABLE ONLY public.target_tippers
    ADD CONSTRAINT target_tippers_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id);
ALTER TABLE ONLY public.wins
    ADD CONSTRAINT wins_game_id_fkey FOREIGN KEY (game_id) REFERENCES public.games(id);
\unrestrict croupier
