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
    scans bigint DEFAULT '0'::bigint NOT NULL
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
ALTER TABLE ONLY public.wakeups ALTER COLUMN id SET DEFAULT nextval('public.wakeups_id_seq'::regclass);
COPY public.accounts (id, user_id, kind, asset_id, ref, balance) FROM stdin;
1	0	mint	CHIP	3	-100000
7	0	mint	CHIP	57	-100000
3	0	custody	solana	30	-2000000000
5	0	custody	evm	30	-2000000000000000000
14	42727967891	stake	CHIP	dice-bcvhr7	0
16	42727967892	stake	CHIP	dice-bcvhr7	0
17	0	developer	CHIP	33	100
18	0	house	CHIP	33	300
23	42727967892	stake	CHIP	target-jzkthb	700
2	42727967891	available	CHIP		99600
25	42727967891	stake	CHIP	ruglette-khsugk	1000
27	42727967891	stake	evm	survivor-wufptx	10000000000000000
29	42727967891	stake	solana	dice-mp3rvt	100000000
10	42727967892	available	solana		900000000
31	42727967892	stake	solana	dice-mp3rvt	100000000
8	42727967892	available	CHIP		97300
33	42727967892	stake	CHIP	ruglette-khsugk	1000
12	42727967892	available	evm		990000000000000000
35	42727967892	stake	evm	survivor-wufptx	10000000000000000
37	42727967891	withdrawal	solana	W-FAEQNSJNWX	100005300
39	42727967891	withdrawal	solana	W-ZBY3N8DV9R	100005300
4	42727967891	available	solana		599984100
41	42727967891	withdrawal	solana	W-SMDG6C9C55	100005300
43	42727967891	withdrawal	evm	W-WHZZ9NAEKT	100021000170856000
45	42727967891	withdrawal	evm	W-Y8TB6MCJZ4	100021000149520000
6	42727967891	available	evm		689936999548794000
47	42727967891	withdrawal	evm	W-586QCPQZ2S	100021000130830000
\.
COPY public.alembic_version (version_num) FROM stdin;
0009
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
1	S-PEWAXNWFF2	solana	3nKbKBrqmhnbgGn1JoC7ZNBnL79P6AwQsjVxUw44zQt5NTy5YtLZXtCqicAz7NwYBSjUsPc4DE64BHWeVyx78tcQ	\\x028b1de1007d51f13be08a3532845be1cb84b56348068924d6a6e4b1fa46c76a2aef96d47e6fc3302d69d124076d86e6b1bd79083d1899fa397ea5ac2784dd8c09d174ab57a8db3bb32c48b0db0811d7740a48e15352c924061e5b2fb81da73a01c92841fead5396bb91686447aa8eb67505fc54e72f346cbf6570ec0323c7870e80020003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22d9245441f4a752ea6328c6d8d2d2afcb36d131db998a47ca04d6d5d8587d0b01200000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448da4f632af13b6f3ff20dce5282c8ff14032c0caf8faebf2a300000000000004ec04030005025c07000003000903102700000000000004001c63726f757069657220532d50455741584e5746463220626364316339020201000c0200000000ca9a3b0000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1410}	landed	f	2027-01-02 12:47:36.235563+00
3	S-QXWRCPM9PY	solana	2Tk239RkWLW4fYuRkgJpqJLMz1t2HnYvV2ccFcLGy5qzdB5yCB3kADNvHgYxB3FXHaisgahbFfhrXy8M7Vcxhwyw	\\x024913f8c4cb5666154e48ebb7ac82fb848fd768e335d444b1035e2e6a8f89264ff632e74192a8953ec99b56d674f52490ecd307c8e6b91e692f3c16a76c6ba40e9e02359c0b801e3475db8870228f30f395b690945fc45081176193012e4c58e913f3f466c9bff454ec85ce431a8f41fab9259c98abbcfed147f359f0a1ce9f0d80020003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22dafd3b86041f0efc7b85ca8452ef84a18e511924c9beaf756afe3ab57df10b32b00000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448d5ade8a3195b007f81ce0882685c59c1621cbc4e84299c57900000000000004fc04030005025c07000003000903102700000000000004001c63726f757069657220532d5158575243504d39505920633438653266020201000c0200000000ca9a3b0000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1426}	landed	f	2027-01-02 12:47:39.787144+00
2	S-WKRJFT4HJB	evm	0xfe7aae566de7feb68f9120c8041dec09f1f6283e00b1d893c64af880544080a7	\\x02f874827a6980843b9aca00843b9b67a082668a94f39fd6e51aad88f6f4ce6ab8827279cfffb92266880de09ed39a5463c080c001a0a46c8e09c161ee37ab012daf9959f93b612860ee3c97f419ec77373ce43080a7a0499d6296c84823e8de14f6821c7ccd0a594f572e0b6d37cd82863d39ceac0f9c	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	0	{"key":1,"to":"0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266","value":999973748940760000,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1000040352,"tip":1000000000},"time":1798894058}	landed	f	2027-01-02 12:47:38.751773+00
4	S-KYRYJUZZX9	evm	0xf38eafba8d5fff7c0bf8a1496f46584d24c7e2536a798fe5b201ff07cab5c877	\\x02f874827a6980843b9aca00843b9b1ae482668a94f39fd6e51aad88f6f4ce6ab8827279cfffb92266880de09ed3b910a91880c001a0eddb1f52ad3780fcfc2970cbfa503e7a18766ff2dcba39a5f28b7e281ee9d60ca03a8729e34fed4648f9351688cd36d80344850083ad1095c8da3deaac4d00c410	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	0	{"key":2,"to":"0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266","value":999973749456415000,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1000020708,"tip":1000000000},"time":1798894062}	landed	f	2027-01-02 12:47:44.034584+00
5	W-FAEQNSJNWX	solana	2UbouiHjFUPHjb8mfpRgLsjHmtZnJaeiVNhD7EfCemkNqRFGNDWUy7XtR54MxsCG97fn7p41AqbL6MzGAFgZSzy8	\\x0149d17d7ec85e5686b2d9c71543868b2b18c2ee721f8332a0bedb2733304e310815c25eddf0c00b6e774fabe819909554847bca7ad03d3d79cd5b6f1905556c0380010003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22d0ce1b14224aa2a82f803dda42da667bf41068435a2201f09c850fb77f7d18b9800000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448d9fcc60e6416338d1e24344e18f3ad0482b79a468ea416547000000000000052d04030005025c07000003000903102700000000000004001c63726f757069657220572d464145514e534a4e575820393738393132020200010c0200000000e1f5050000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1475}	live	f	2027-01-02 12:47:50.699263+00
6	W-ZBY3N8DV9R	solana	3N46xhQuds2hRDE5knwZXnE3t388rzHLKjVKpgF8HYQnFz388fJiTEpQfrxWshhBFEoNZ2ufsZXu29YthR9zhM7A	\\x017630924ee14e4354559bb24283238299dc6c0c6f7faa9e28031514afd113dfa082bbb97f337691132ef68e8015438bae5493841cfabc01f07607a31d5012af0580010003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22d12e2790ef8856e66a82d7db0f03f130e985d11bda97987ef9f760418221c55ad00000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448d9fcc60e6416338d1e24344e18f3ad0482b79a468ea416547000000000000052d04030005025c07000003000903102700000000000004001c63726f757069657220572d5a4259334e384456395220386164636132020200010c0200000000e1f5050000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1475}	live	f	2027-01-02 12:47:50.74344+00
7	W-WHZZ9NAEKT	evm	0x427205d24695face5c2900bda7f16998472945c7d4e9c8eef27246183b9a8aeb	\\x02f874827a6980843b9aca00843b9ae5d082668a9428ea498a7be9e732258b3e8c8e76cf592e994f3188016345785d8a000080c001a050e115eab08db059ed23603c92151db763d96dbda83ef663846fbed9c390dccaa0266398a135f56e51bb7248a3eb83bce064667bf389a7f399721ad1034a6dcd49	0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266	0	{"key":0,"to":"0x28ea498a7Be9e732258B3E8C8E76Cf592E994F31","value":100000000000000000,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1000007120,"tip":1000000000},"time":1798894071}	live	f	2027-01-02 12:47:51.319769+00
8	W-Y8TB6MCJZ4	evm	0x1926ec2f5253398e82fabba813c81e75db35b649a52797cf5bd69a25af726eca	\\x02f874827a6901843b9aca00843b9ae5d082668a94f86a265b25b5ff30d32d338682123a4dc998348f88016345785d8a000080c001a07416aec89dd5cb8c59094a2fa4146ba150ad8c9ca5a43e432361bb9676db8f11a07931fb463202af0bb0f9445b1c9902be9307880b9ea3e8e0756344aaef02ed98	0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266	1	{"key":0,"to":"0xF86a265B25b5Ff30d32D338682123A4Dc998348F","value":100000000000000000,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1000007120,"tip":1000000000},"time":1798894071}	live	f	2027-01-02 12:47:51.982354+00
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
solana	9Tj3srBSxH7RFRCm8uharreY7ZBS49XSfpwCeYa7Xaqp	3	1382	\N
evm	0x90F79bf6EB2c4f870365E785982E1f101E93b906	3	74	\N
solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	1	1382	42727967891
evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	1	74	42727967891
solana	6gYw7q94fJdEwL8WkT1a6LHBdTMbix1aciALwEWPx3Wp	4	1395	\N
evm	0x15d34AAf54267DB7D7c367839AAf71A00a2C6A65	4	76	\N
solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	2	1382	42727967892
evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	2	74	42727967892
solana	7EeV8eiRuGoR8bFHCjdCRGQd1RM5sR2dAkdiTEtC9ko7	5	1409	\N
evm	0x9965507D1a55bcC2695C58ba16FB37d819B0A4dc	5	80	\N
\.
COPY public.deposits (asset_id, address, key, user_id, amount, txid, final, sweep_id, created_at) FROM stdin;
solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	24gqCUiCv2Y9hgAz1YLfVewarcqrRctsRKJRgWVj9i8ZaVS2847pjNhvgq2JGwn9nNJ6pktLi72FYwaFXspQfqgw	42727967891	1000000000	24gqCUiCv2Y9hgAz1YLfVewarcqrRctsRKJRgWVj9i8ZaVS2847pjNhvgq2JGwn9nNJ6pktLi72FYwaFXspQfqgw	t	S-PEWAXNWFF2	2027-01-02 12:47:35.606185+00
evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	after 0	42727967891	1000000000000000000	\N	t	S-WKRJFT4HJB	2027-01-02 12:47:37.791795+00
solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	46PZRRpBYS9MFvfe9innWkPUYFG8W8DpBzY2XiYcezVtLUbcfuxGKo2kJkHxDEmVm8jgehG4NkGf8szo1ExXtMbL	42727967892	1000000000	46PZRRpBYS9MFvfe9innWkPUYFG8W8DpBzY2XiYcezVtLUbcfuxGKo2kJkHxDEmVm8jgehG4NkGf8szo1ExXtMbL	t	S-QXWRCPM9PY	2027-01-02 12:47:39.03662+00
evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	after 0	42727967892	1000000000000000000	\N	t	S-KYRYJUZZX9	2027-01-02 12:47:42.327424+00
\.
COPY public.entries (account_id, posting_id, amount, balance_after) FROM stdin;
1	1	-100000	-100000
2	1	100000	100000
3	2	-1000000000	-1000000000
4	2	1000000000	1000000000
5	3	-1000000000000000000	-1000000000000000000
6	3	1000000000000000000	1000000000000000000
7	4	-100000	-100000
8	4	100000	100000
3	5	-1000000000	-2000000000
10	5	1000000000	1000000000
5	6	-1000000000000000000	-2000000000000000000
12	6	1000000000000000000	1000000000000000000
2	7	-1000	99000
14	7	1000	1000
8	8	-1000	99000
16	8	1000	1000
2	9	1600	100600
14	9	-1000	0
16	9	-1000	0
17	9	100	100
18	9	300	300
8	10	-700	98300
23	10	700	700
2	11	-1000	99600
25	11	1000	1000
6	12	-10000000000000000	990000000000000000
27	12	10000000000000000	10000000000000000
4	13	-100000000	900000000
29	13	100000000	100000000
10	14	-100000000	900000000
31	14	100000000	100000000
8	15	-1000	97300
33	15	1000	1000
12	16	-10000000000000000	990000000000000000
35	16	10000000000000000	10000000000000000
4	17	-100005300	799994700
37	17	100005300	100005300
4	18	-100005300	699989400
39	18	100005300	100005300
4	19	-100005300	599984100
41	19	100005300	100005300
6	20	-100021000170856000	889978999829144000
43	20	100021000170856000	100021000170856000
6	21	-100021000149520000	789957999679624000
45	21	100021000149520000	100021000149520000
6	22	-100021000130830000	689936999548794000
47	22	100021000130830000	100021000130830000
\.
COPY public.games (id, group_id, topic, rematch_of, stage, version, state, sealed_seed, announced_at, created_at) FROM stdin;
dice-mp3rvt	1	\N	\N	playing	4	{"deal":{"id":"dice-mp3rvt","opened_by":42727967891,"opened_at":1798894068.100934,"commitment":"5e7a7f4ddcf3dc6fe13f842c998489921d07dde6bb342202cf75132a1b2d34f4","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"solana","ticker":"SOL","decimals":9,"chain":"solana","address":null},"stake":"100000000","seats":2,"lobby_seconds":15.0,"warning_seconds":59.0,"turn_seconds":60.0,"developer_percent":5,"house_percent":15},"creator":42727967891,"stage":"playing","roster":[42727967891,42727967892],"stakes":{"42727967891":"100000000","42727967892":"100000000"},"alarm":{"kind":"warn","at":1798894127.706951,"minds_outages":false},"closed_at":1798894068.3318622,"beacon_round":1145,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70","ending":null,"rounds":[[{"player":42727967891,"face":1,"automatic":false}]],"to_roll":[42727967892],"turn_ends_at":1798894128.706951}	\\x67414141414142724f5048304977386a69634a44786f2d52537536556b51506659306b4e444279305a624870536c4e73587a7a486e366e727a7a6e6966676871364a51514c4152514f46446d506f5848307874643952325f484853786537764e2d6a49453038483651556a7233787779453372444354675743784f395a535173644a33584753596a4e335f43	2027-01-02 12:47:48+00	2027-01-02 12:47:48.087747+00
ruglette-khsugk	1	\N	\N	closed	2	{"deal":{"id":"ruglette-khsugk","opened_by":42727967891,"opened_at":1798894067.6591933,"commitment":"eb47d3c1b4299265b389541995f85dca5585575bde18253cf638dd6c283dfe93","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"CHIP","ticker":"CHIP","decimals":2,"chain":null,"address":null},"stake":"1000","seats":2,"lobby_seconds":600.0,"losers":1},"creator":42727967891,"stage":"closed","roster":[42727967891,42727967892],"stakes":{"42727967891":"1000","42727967892":"1000"},"alarm":{"kind":"draw","at":1798841600.0,"minds_outages":false},"closed_at":1798894069.0530705,"beacon_round":1145,"signature":null,"ending":null,"losers":[],"remainder_from":null}	\\x67414141414142724f50487a70572d387858497a31444b7641644d4f5858363869303955474149704e71626b79463954777367486c6147575541537836747454687042756357555769696851334c77706f6676484559304b6244484d4e326130705255354d542d6c4b384f435856436d38586f705256516c593577436c43414334354e6368465274307a4e58	\N	2027-01-02 12:47:47.65218+00
survivor-wufptx	2	\N	\N	open	2	{"deal":{"id":"survivor-wufptx","opened_by":42727967891,"opened_at":1798894067.890158,"commitment":"39bb5d557b507a1f26a82492699dc2f84767a3100b6c666c6fde5aafac7e17e3","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"evm","ticker":"ETH","decimals":18,"chain":"evm","address":null},"stake":"10000000000000000","seats":100,"lobby_seconds":600.0,"wait_seconds":6.0,"elimination_seconds":0.4,"cooldown_seconds":11.0,"overdue_seconds":0.4},"creator":42727967891,"stage":"open","roster":[42727967891,42727967892],"stakes":{"42727967891":"10000000000000000","42727967892":"10000000000000000"},"alarm":{"kind":"close","at":1798894075.1223686,"minds_outages":false},"closed_at":null,"beacon_round":null,"signature":null,"ending":null,"joined_at":1798894069.1223686,"alive":[],"eliminations":[],"just_out":[],"began_at":0.0,"advanced_at":0.0,"cooled_at":0.0}	\\x67414141414142724f50487a6f532d5a6c79394a365030444d2d517a7775664f6f635f76624e33736371714c626262564547612d6452715338524c73323667366134396156725a4a734f6f7630506e527972543830514e656b4a4258514e35665748524334656733717a4f4e78745635345878385f336b36726631746b67414d56534537774b544263565861	\N	2027-01-02 12:47:47.847921+00
dice-bcvhr7	1	\N	\N	ended	5	{"deal":{"id":"dice-bcvhr7","opened_by":42727967891,"opened_at":1798894062.6238322,"commitment":"8dddfcddc6219ba70f3d84721c0b7cf7833b7cc60f39e481aa21e71fbf75c5b0","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"CHIP","ticker":"CHIP","decimals":2,"chain":null,"address":null},"stake":"1000","seats":2,"lobby_seconds":15.0,"warning_seconds":59.0,"turn_seconds":60.0,"developer_percent":5,"house_percent":15},"creator":42727967891,"stage":"ended","roster":[42727967891,42727967892],"stakes":{"42727967891":"1000","42727967892":"1000"},"alarm":null,"closed_at":1798894062.8624172,"beacon_round":1145,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70","ending":{"reason":"played","winners":[42727967891],"payouts":{"42727967891":"1600"},"developer":"100","house":"300","burned":"0"},"rounds":[[{"player":42727967891,"face":5,"automatic":false},{"player":42727967892,"face":3,"automatic":false}]],"to_roll":[],"turn_ends_at":1798894123.3862312}	\\x67414141414142724f504875557335377862623834416239636335327461576675764d36472d5a6a6b35744651377a7a5f6439727a38466763427169456935556254366147453565374b6c4961705a6c48626968504a5a796745436a497537734c64373555363376356e4b6932556c6c6730563567417366345a5349465279376b7164353547464639423070	2027-01-02 12:47:42+00	2027-01-02 12:47:42.597301+00
target-jzkthb	1	\N	\N	playing	3	{"deal":{"id":"target-jzkthb","opened_by":42727967891,"opened_at":1798894066.0261269,"commitment":"1130ba0907577c47ef1cf1af3eda6861b7dd7311ed2377e9002c5ef1413a9b7b","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"CHIP","ticker":"CHIP","decimals":2,"chain":null,"address":null},"stake":"0","seats":0,"lobby_seconds":0.2,"least":"100","most":"10000","grid":null,"seconds":60.0,"burn_percent":10,"reopen_seconds":2.0},"creator":42727967891,"stage":"playing","roster":[],"stakes":{"42727967892":"700"},"alarm":{"kind":"remind","at":1798894097.2298067,"minds_outages":false},"closed_at":null,"beacon_round":null,"signature":null,"ending":null,"attempts":{"42727967892":1},"leaders":[{"player":42727967892,"amount":"700"}],"starts_at":1798894067.2298067,"deadline":1798894127.2298067,"count":0,"target":null}	\\x67414141414142724f50487964774e61497865493978675673616855536b6c4f6e486d5178643941456837326a6e4c575830715a4946686d42454d674c415072336657746a4e53684a4f677243363578357970786d76546f4c394d52453574506472386d566531466f4c415a7a6341423759575537494879546e4336376a43584f5a52504154676e7653674c314e4f684a5338565f324634775f374a737753332d513d3d	2027-01-02 12:47:46+00	2027-01-02 12:47:46.017064+00
\.
COPY public.groups (id, telegram_id, former_telegram_id, title, bot_is_admin, language, rules) FROM stdin;
1	-1042727967893	\N	Table	t	\N	{}
2	-1042727967894	\N	Second table	f	\N	{}
\.
COPY public.inbox (key, chat_id, body, arrived_at, failures, done_at) FROM stdin;
message:42727967891:1	42727967891	\N	2027-01-02 12:47:34.56293+00	0	2027-01-02 12:47:34.818098+00
message:42727967891:4	42727967891	\N	2027-01-02 12:47:35.908351+00	0	2027-01-02 12:47:35.9606+00
message:42727967892:1	42727967892	\N	2027-01-02 12:47:37.861083+00	0	2027-01-02 12:47:37.934917+00
message:42727967892:4	42727967892	\N	2027-01-02 12:47:39.165903+00	0	2027-01-02 12:47:39.209189+00
message:-1042727967893:1	-1042727967893	\N	2027-01-02 12:47:42.544326+00	0	2027-01-02 12:47:42.597301+00
press:8826685264580987112	-1042727967893	\N	2027-01-02 12:47:42.80642+00	0	2027-01-02 12:47:42.844345+00
press:8451415032179335769	-1042727967893	\N	2027-01-02 12:47:43.335935+00	0	2027-01-02 12:47:43.364541+00
press:1420920035058251511	-1042727967893	\N	2027-01-02 12:47:43.442987+00	0	2027-01-02 12:47:43.459175+00
message:-1042727967893:7	-1042727967893	\N	2027-01-02 12:47:43.907192+00	0	2027-01-02 12:47:43.990938+00
message:42727967891:7	42727967891	\N	2027-01-02 12:47:44.059087+00	0	2027-01-02 12:47:44.10082+00
message:42727967891:9	42727967891	\N	2027-01-02 12:47:44.281868+00	0	2027-01-02 12:47:44.332136+00
message:42727967891:11	42727967891	\N	2027-01-02 12:47:44.433198+00	0	2027-01-02 12:47:44.473007+00
message:42727967891:13	42727967891	\N	2027-01-02 12:47:44.533973+00	0	2027-01-02 12:47:44.602002+00
message:42727967891:15	42727967891	\N	2027-01-02 12:47:44.764768+00	0	2027-01-02 12:47:44.826318+00
message:42727967891:17	42727967891	\N	2027-01-02 12:47:45.0203+00	0	2027-01-02 12:47:45.232363+00
message:42727967891:19	42727967891	\N	2027-01-02 12:47:45.428449+00	0	2027-01-02 12:47:45.55188+00
message:42727967891:21	42727967891	\N	2027-01-02 12:47:45.649501+00	0	2027-01-02 12:47:45.715623+00
press:6257749777644941248	42727967891	\N	2027-01-02 12:47:45.896271+00	0	2027-01-02 12:47:46.017064+00
message:-1042727967893:12	-1042727967893	\N	2027-01-02 12:47:47.437008+00	0	2027-01-02 12:47:47.481459+00
message:-1042727967893:13	-1042727967893	\N	2027-01-02 12:47:47.604538+00	0	2027-01-02 12:47:47.65218+00
message:-1042727967894:1	-1042727967894	\N	2027-01-02 12:47:47.76359+00	0	2027-01-02 12:47:47.847921+00
message:-1042727967893:15	-1042727967893	\N	2027-01-02 12:47:48.045399+00	0	2027-01-02 12:47:48.087747+00
press:2718200502417255476	-1042727967893	\N	2027-01-02 12:47:48.248799+00	0	2027-01-02 12:47:48.286709+00
press:3283339153605859754	-1042727967893	\N	2027-01-02 12:47:48.676208+00	0	2027-01-02 12:47:48.701751+00
press:2304546736825262869	-1042727967893	\N	2027-01-02 12:47:48.965008+00	0	2027-01-02 12:47:49.023756+00
press:8966316472406418315	-1042727967894	\N	2027-01-02 12:47:48.965009+00	0	2027-01-02 12:47:49.091803+00
\.
COPY public.moves (game_id, version, move) FROM stdin;
dice-bcvhr7	1	{"kind":"open","at":1798894062.6238322,"player":42727967891}
dice-bcvhr7	2	{"kind":"join","at":1798894062.8624172,"player":42727967892,"arrived":1798894062.80642}
dice-bcvhr7	3	{"kind":"draw","at":1798894063.206823,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70"}
dice-bcvhr7	4	{"kind":"roll","at":1798894063.3862312,"player":42727967891,"arrived":1798894063.335935,"turn":0}
dice-bcvhr7	5	{"kind":"roll","at":1798894063.4841409,"player":42727967892,"arrived":1798894063.442987,"turn":1}
target-jzkthb	1	{"kind":"open","at":1798894066.0261269,"player":42727967891}
target-jzkthb	2	{"kind":"count_in","at":1798894067.2298067}
target-jzkthb	3	{"kind":"guess","at":1798894067.502789,"player":42727967892,"arrived":1798894067.437008,"amount":"700"}
ruglette-khsugk	1	{"kind":"open","at":1798894067.6591933,"player":42727967891}
survivor-wufptx	1	{"kind":"open","at":1798894067.890158,"player":42727967891}
dice-mp3rvt	1	{"kind":"open","at":1798894068.100934,"player":42727967891}
dice-mp3rvt	2	{"kind":"join","at":1798894068.3318622,"player":42727967892,"arrived":1798894068.248799}
dice-mp3rvt	3	{"kind":"draw","at":1798894068.5906422,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70"}
dice-mp3rvt	4	{"kind":"roll","at":1798894068.706951,"player":42727967891,"arrived":1798894068.676208,"turn":0}
ruglette-khsugk	2	{"kind":"join","at":1798894069.0530705,"player":42727967892,"arrived":1798894068.965008}
survivor-wufptx	2	{"kind":"join","at":1798894069.1223686,"player":42727967892,"arrived":1798894068.965009}
\.
COPY public.networks (chain, network_id, hot_address, cursor, scans) FROM stdin;
solana	FUZTsXKUmsKXvWn5hW6ombRizJrE83cVUvVdF26bs9SP	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	15
evm	31337	0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266	{"block":89}	10
\.
COPY public.onchain_calls (payout_id, round_id, step, group_id, paid, settled_at) FROM stdin;
\.
COPY public.onchain_cards (id, round_id, group_id, topic) FROM stdin;
\.
COPY public.onchain_rounds (id, chain, address, number, deployment, phase, events, state, settled, head, looked_at, late_join, finished, created_at) FROM stdin;
\.
COPY public.outbox (kind, facts, role, user_id, group_id, game_id, route, key, id, created_at, done_at, chat_id, message_id) FROM stdin;
deposit.address	{"address":"AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD","chain":"Solana","tickers":"SOL, DD, MORE","seconds":15}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	1	2027-01-02 12:47:34.818098+00	2027-01-02 12:47:35.337503+00	42727967891	2
deposit.credited	{"amount":"1 SOL","balance":"1 SOL","url":"http://127.0.0.1:42619/tx/24gqCUiCv2Y9hgAz1YLfVewarcqrRctsRKJRgWVj9i8ZaVS2847pjNhvgq2JGwn9nNJ6pktLi72FYwaFXspQfqgw"}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	2	2027-01-02 12:47:35.606185+00	2027-01-02 12:47:35.907463+00	42727967891	3
deposit.address	{"address":"0x70997970C51812dc3A010C7d01b50e0d17dc79C8","chain":"Local Ethereum","tickers":"ETH, USD","seconds":3}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	3	2027-01-02 12:47:35.9606+00	2027-01-02 12:47:36.341493+00	42727967891	5
deposit.credited	{"amount":"1 ETH","balance":"1 ETH","url":null}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	4	2027-01-02 12:47:37.791795+00	2027-01-02 12:47:37.854381+00	42727967891	6
deposit.address	{"address":"CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k","chain":"Solana","tickers":"SOL, DD, MORE","seconds":15}	reply	42727967892	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	5	2027-01-02 12:47:37.934917+00	2027-01-02 12:47:38.141761+00	42727967892	2
deposit.credited	{"amount":"1 SOL","balance":"1 SOL","url":"http://127.0.0.1:42619/tx/46PZRRpBYS9MFvfe9innWkPUYFG8W8DpBzY2XiYcezVtLUbcfuxGKo2kJkHxDEmVm8jgehG4NkGf8szo1ExXtMbL"}	reply	42727967892	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	6	2027-01-02 12:47:39.03662+00	2027-01-02 12:47:39.179853+00	42727967892	3
deposit.address	{"address":"0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC","chain":"Local Ethereum","tickers":"ETH, USD","seconds":3}	reply	42727967892	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	7	2027-01-02 12:47:39.209189+00	2027-01-02 12:47:39.368604+00	42727967892	5
deposit.credited	{"amount":"1 ETH","balance":"1 ETH","url":null}	reply	42727967892	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	8	2027-01-02 12:47:42.327424+00	2027-01-02 12:47:42.602368+00	42727967892	6
card	{"new":1}	card	\N	1	dice-bcvhr7	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	9	2027-01-02 12:47:42.597301+00	2027-01-02 12:47:42.760269+00	-1042727967893	2
closed	{}	witness	\N	1	dice-bcvhr7	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	10	2027-01-02 12:47:42.844345+00	2027-01-02 12:47:43.014768+00	-1042727967893	3
card	{}	card	\N	1	dice-bcvhr7	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	11	2027-01-02 12:47:42.844345+00	2027-01-02 12:47:43.292724+00	-1042727967893	\N
turn	{"turn":0}	prompt	\N	1	dice-bcvhr7	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	12	2027-01-02 12:47:43.158076+00	2027-01-02 12:47:43.343388+00	-1042727967893	4
turn	{"turn":1}	prompt	\N	1	dice-bcvhr7	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	14	2027-01-02 12:47:43.364541+00	2027-01-02 12:47:43.463784+00	-1042727967893	5
card	{}	card	\N	1	dice-bcvhr7	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	13	2027-01-02 12:47:43.158076+00	2027-01-02 12:47:43.679292+00	\N	\N
result	{}	result	\N	1	dice-bcvhr7	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	15	2027-01-02 12:47:43.459175+00	2027-01-02 12:47:43.905952+00	-1042727967893	6
cleanup	{}	cleanup	\N	1	dice-bcvhr7	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	16	2027-01-02 12:47:43.459175+00	2027-01-02 12:47:43.983774+00	-1042727967893	\N
target.setup	{"setup":"106884b609ea","revision":1}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	18	2027-01-02 12:47:44.10082+00	2027-01-02 12:47:44.276101+00	42727967891	8
target.setup	{"setup":"106884b609ea","revision":2}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	19	2027-01-02 12:47:44.332136+00	2027-01-02 12:47:44.426057+00	42727967891	10
target.setup	{"setup":"106884b609ea","revision":3}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	20	2027-01-02 12:47:44.473007+00	2027-01-02 12:47:44.550089+00	42727967891	12
target.setup	{"setup":"106884b609ea","revision":4}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	21	2027-01-02 12:47:44.602002+00	2027-01-02 12:47:44.760296+00	42727967891	14
target.setup	{"setup":"106884b609ea","revision":5}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	22	2027-01-02 12:47:44.826318+00	2027-01-02 12:47:45.061806+00	42727967891	16
target.setup	{"setup":"106884b609ea","revision":6}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	23	2027-01-02 12:47:45.232363+00	2027-01-02 12:47:45.420406+00	42727967891	18
target.setup	{"setup":"106884b609ea","revision":7}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	24	2027-01-02 12:47:45.55188+00	2027-01-02 12:47:45.645571+00	42727967891	20
target.invitation	{"setup":"106884b609ea","player":42727967891}	notice	\N	1	target-jzkthb	{"topic":null,"reply_to":7,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	setup:106884b609ea	17	2027-01-02 12:47:43.990938+00	2027-01-02 12:47:44.051211+00	-1042727967893	8
target.setup	{"setup":"106884b609ea","revision":8}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	25	2027-01-02 12:47:45.715623+00	2027-01-02 12:47:45.908467+00	42727967891	22
target.launched	{"id":"target-jzkthb","group":"Table"}	reply	42727967891	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	28	2027-01-02 12:47:46.017064+00	2027-01-02 12:47:46.099262+00	42727967891	23
closed	{}	witness	\N	1	target-jzkthb	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	26	2027-01-02 12:47:46.017064+00	2027-01-02 12:47:46.106005+00	-1042727967893	9
count_in	{"new":1}	frame	\N	1	target-jzkthb	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	27	2027-01-02 12:47:46.017064+00	2027-01-02 12:47:46.14642+00	-1042727967893	10
card	{"new":1}	card	\N	1	target-jzkthb	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	29	2027-01-02 12:47:47.209452+00	2027-01-02 12:47:47.426977+00	-1042727967893	11
count_in	{}	frame	\N	1	target-jzkthb	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	30	2027-01-02 12:47:47.209452+00	2027-01-02 12:47:47.487795+00	-1042727967893	\N
target.receipt	{"amount":"7 CHIP","id":"target-jzkthb","left":3,"attempts":4}	reply	42727967892	1	\N	{"topic":null,"reply_to":12,"whisper":true,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	32	2027-01-02 12:47:47.481459+00	2027-01-02 12:47:47.618871+00	42727967892	\N
card	{"new":1}	card	\N	1	ruglette-khsugk	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	33	2027-01-02 12:47:47.65218+00	2027-01-02 12:47:47.775501+00	-1042727967893	14
card	{}	card	\N	1	target-jzkthb	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	31	2027-01-02 12:47:47.481459+00	2027-01-02 12:47:47.955194+00	-1042727967893	\N
card	{"new":1}	card	\N	2	survivor-wufptx	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	34	2027-01-02 12:47:47.847921+00	2027-01-02 12:47:48.058664+00	-1042727967894	2
card	{"new":1}	card	\N	1	dice-mp3rvt	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	35	2027-01-02 12:47:48.087747+00	2027-01-02 12:47:48.254672+00	-1042727967893	16
closed	{}	witness	\N	1	dice-mp3rvt	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	36	2027-01-02 12:47:48.286709+00	2027-01-02 12:47:48.419108+00	-1042727967893	17
turn	{"turn":0}	prompt	\N	1	dice-mp3rvt	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	38	2027-01-02 12:47:48.589557+00	2027-01-02 12:47:48.678943+00	-1042727967893	18
turn	{"turn":1}	prompt	\N	1	dice-mp3rvt	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	40	2027-01-02 12:47:48.701751+00	\N	\N	\N
card	{}	card	\N	1	dice-mp3rvt	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	37	2027-01-02 12:47:48.286709+00	2027-01-02 12:47:48.721093+00	\N	\N
card	{}	card	\N	1	dice-mp3rvt	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	39	2027-01-02 12:47:48.589557+00	2027-01-02 12:47:48.721093+00	-1042727967893	\N
closed	{}	witness	\N	1	ruglette-khsugk	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	41	2027-01-02 12:47:49.023756+00	\N	\N	\N
card	{}	card	\N	1	ruglette-khsugk	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	42	2027-01-02 12:47:49.023756+00	\N	\N	\N
card	{}	card	\N	2	survivor-wufptx	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	43	2027-01-02 12:47:49.091803+00	\N	\N	\N
\.
COPY public.pauses (switch, set_by, created_at) FROM stdin;
\.
COPY public.payout_events (id, payout_id, what, detail, created_at) FROM stdin;
1	S-PEWAXNWFF2	queued		2027-01-02 12:47:35.757812+00
2	S-PEWAXNWFF2	sent		2027-01-02 12:47:36.235563+00
3	S-PEWAXNWFF2	done		2027-01-02 12:47:36.847881+00
4	S-WKRJFT4HJB	queued		2027-01-02 12:47:38.250981+00
5	S-WKRJFT4HJB	sent		2027-01-02 12:47:38.751773+00
6	S-QXWRCPM9PY	queued		2027-01-02 12:47:39.155788+00
7	S-QXWRCPM9PY	sent		2027-01-02 12:47:39.787144+00
8	S-QXWRCPM9PY	done		2027-01-02 12:47:40.142297+00
9	S-WKRJFT4HJB	done		2027-01-02 12:47:40.856658+00
10	S-KYRYJUZZX9	queued		2027-01-02 12:47:42.828049+00
11	S-KYRYJUZZX9	sent		2027-01-02 12:47:44.034584+00
12	S-KYRYJUZZX9	done		2027-01-02 12:47:47.196316+00
13	W-FAEQNSJNWX	queued		2027-01-02 12:47:50.589031+00
14	W-FAEQNSJNWX	sent		2027-01-02 12:47:50.699263+00
15	W-ZBY3N8DV9R	queued		2027-01-02 12:47:50.715561+00
16	W-ZBY3N8DV9R	sent		2027-01-02 12:47:50.74344+00
17	W-SMDG6C9C55	queued		2027-01-02 12:47:50.795762+00
18	W-WHZZ9NAEKT	queued		2027-01-02 12:47:51.12321+00
19	W-WHZZ9NAEKT	sent		2027-01-02 12:47:51.319769+00
20	W-Y8TB6MCJZ4	queued		2027-01-02 12:47:51.71782+00
21	W-Y8TB6MCJZ4	sent		2027-01-02 12:47:51.982354+00
22	W-586QCPQZ2S	queued		2027-01-02 12:47:52.259116+00
\.
COPY public.payouts (purpose, chain, asset_id, address, amount, user_id, fee, fee_asset_id, pay_rent, lane, id, event, state, cause, detail, announced_cause, txid, created_at, finished_at, data, gas, source, cleared_at, approved, recall) FROM stdin;
sweep	solana	solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	1000000000	\N	0	\N	t	sweep:solana:AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	S-PEWAXNWFF2	\N	done	\N	\N	\N	3nKbKBrqmhnbgGn1JoC7ZNBnL79P6AwQsjVxUw44zQt5NTy5YtLZXtCqicAz7NwYBSjUsPc4DE64BHWeVyx78tcQ	2027-01-02 12:47:35.757812+00	2027-01-02 12:47:36.847881+00	\N	\N	\N	\N	f	\N
sweep	solana	solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	1000000000	\N	0	\N	t	sweep:solana:CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	S-QXWRCPM9PY	\N	done	\N	\N	\N	2Tk239RkWLW4fYuRkgJpqJLMz1t2HnYvV2ccFcLGy5qzdB5yCB3kADNvHgYxB3FXHaisgahbFfhrXy8M7Vcxhwyw	2027-01-02 12:47:39.155788+00	2027-01-02 12:47:40.142297+00	\N	\N	\N	\N	f	\N
sweep	evm	evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	1000000000000000000	\N	0	\N	t	sweep:evm:0x70997970C51812dc3A010C7d01b50e0d17dc79C8	S-WKRJFT4HJB	\N	done	\N	\N	\N	0xfe7aae566de7feb68f9120c8041dec09f1f6283e00b1d893c64af880544080a7	2027-01-02 12:47:38.250981+00	2027-01-02 12:47:40.856658+00	\N	\N	\N	\N	f	\N
sweep	evm	evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	1000000000000000000	\N	0	\N	t	sweep:evm:0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	S-KYRYJUZZX9	\N	done	\N	\N	\N	0xf38eafba8d5fff7c0bf8a1496f46584d24c7e2536a798fe5b201ff07cab5c877	2027-01-02 12:47:42.828049+00	2027-01-02 12:47:47.196316+00	\N	\N	\N	\N	f	\N
withdrawal	solana	solana	sHVmAzy5oZR8m2XAfZeRwUU4ovAtSP9GbAfqkwc8M11	100000000	42727967891	5300	solana	f	\N	W-FAEQNSJNWX	H42DCMigcB2k1QVJxiAesg4ctSQJFaGLcxzPqQRRNi6x	sent	\N	\N	\N	\N	2027-01-02 12:47:50.589031+00	\N	\N	\N	\N	2027-01-02 12:47:50.681301+00	f	\N
withdrawal	solana	solana	2Gidg9avMXECD5nTM2i8GUXyRp5qXuf7q4S7G9dFMo6L	100000000	42727967891	5300	solana	f	\N	W-ZBY3N8DV9R	3jcZFsBFrKUJzgjQ7CARRmbD4xXxqSWpDnJWmRg4brKk	sent	\N	\N	\N	\N	2027-01-02 12:47:50.715561+00	\N	\N	\N	\N	2027-01-02 12:47:50.721726+00	f	\N
withdrawal	solana	solana	FECDs5DRJLJYmYKQDY5SD1di7Em533oH1fEM9UrxbUPD	100000000	42727967891	5300	solana	f	\N	W-SMDG6C9C55	ATfUyvMiZQDsaJVodVXKH2hBWbqippXrwmF3ihaNqba8	queued	\N	\N	\N	\N	2027-01-02 12:47:50.795762+00	\N	\N	\N	\N	\N	f	\N
withdrawal	evm	evm	0x28ea498a7Be9e732258B3E8C8E76Cf592E994F31	100000000000000000	42727967891	21000170856000	evm	f	\N	W-WHZZ9NAEKT	0x364814fd934A65d29a333cD8791f0cE7f750818B	sent	\N	\N	\N	\N	2027-01-02 12:47:51.12321+00	\N	\N	21000	\N	2027-01-02 12:47:51.163008+00	f	\N
withdrawal	evm	evm	0xF86a265B25b5Ff30d32D338682123A4Dc998348F	100000000000000000	42727967891	21000149520000	evm	f	\N	W-Y8TB6MCJZ4	0xD6b43B72a8e61A13d9367755802A87e42124F886	sent	\N	\N	\N	\N	2027-01-02 12:47:51.71782+00	\N	\N	21000	\N	2027-01-02 12:47:51.772574+00	f	\N
withdrawal	evm	evm	0x83418F6ee5EC1004221eFb191A8DC03415af1A7B	100000000000000000	42727967891	21000130830000	evm	f	\N	W-586QCPQZ2S	0x94816ee3e51c05d83Ed121e84383D98718814D1E	queued	\N	\N	\N	\N	2027-01-02 12:47:52.259116+00	\N	\N	21000	\N	\N	f	\N
\.
COPY public.players (id, name, username, username_changed_at, language, topped_up_on, created_at, language_chosen, nameless, limits, break_until, denied, accepted_terms, accepted_terms_at, frozen) FROM stdin;
42727967891	Ann	u59a5917057	\N	en	2027-01-02	2027-01-02 12:47:34.695161+00	f	f	[]	\N	f	\N	\N	f
42727967892	Bob	ud4a186870a	\N	en	2027-01-02	2027-01-02 12:47:37.870148+00	f	f	[]	\N	f	\N	\N	f
\.
COPY public.postings (id, key, kind, ref, fingerprint, created_at) FROM stdin;
1	welcome:42727967891:2027-01-02	welcome		\\x803bf44aba96e4d673068db248a50be5c61424bad275151639240f50c6403781	2027-01-02 12:47:34.695161+00
2	deposit:solana:AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD:24gqCUiCv2Y9hgAz1YLfVewarcqrRctsRKJRgWVj9i8ZaVS2847pjNhvgq2JGwn9nNJ6pktLi72FYwaFXspQfqgw	deposit	24gqCUiCv2Y9hgAz1YLfVewarcqrRctsRKJRgWVj9i8ZaVS2847pjNhvgq2JGwn9nNJ6pktLi72FYwaFXspQfqgw	\\xac38468c81f57e9a7397180398435c00b044e3c157c3254439814ead9f49cd5d	2027-01-02 12:47:35.606185+00
3	deposit:evm:0x70997970C51812dc3A010C7d01b50e0d17dc79C8:after 0	deposit		\\x98544cd8ceaec9c6d2bc5c5f509d7f9f1233c5a40d8edcfdd7146738348eb681	2027-01-02 12:47:37.791795+00
4	welcome:42727967892:2027-01-02	welcome		\\xafdb42f470c2cb1712ca703eb2801942a1a2a5c6303aab367afbb1d946733af5	2027-01-02 12:47:37.870148+00
5	deposit:solana:CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k:46PZRRpBYS9MFvfe9innWkPUYFG8W8DpBzY2XiYcezVtLUbcfuxGKo2kJkHxDEmVm8jgehG4NkGf8szo1ExXtMbL	deposit	46PZRRpBYS9MFvfe9innWkPUYFG8W8DpBzY2XiYcezVtLUbcfuxGKo2kJkHxDEmVm8jgehG4NkGf8szo1ExXtMbL	\\xada3025a49d602809d6fa5ee392a4027a44a4ae9998d444c49043a4e14c4f8a6	2027-01-02 12:47:39.03662+00
6	deposit:evm:0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC:after 0	deposit		\\x91cab8ab8d24ac3efcadb2f7ebdb0a07f7f81a9c20e31a69c5ed6e3ea5b9c05a	2027-01-02 12:47:42.327424+00
7	game:dice-bcvhr7:1:42727967891	stake	dice-bcvhr7	\\x26beadf4233410ed4313e9a54066e568860bcb4e1d62d44a37d53297930c275c	2027-01-02 12:47:42.597301+00
8	game:dice-bcvhr7:2:42727967892	stake	dice-bcvhr7	\\x76598ac65bcf2b5dba827ff8687f7a02a0c3322dd5fac7437e88e5c6ddbf660a	2027-01-02 12:47:42.844345+00
9	game:dice-bcvhr7:end	prize	dice-bcvhr7	\\xfe665487001c2e52fba1a2ba6c6b3f3450078befca28a6a0f58cb217955dd15e	2027-01-02 12:47:43.459175+00
10	game:target-jzkthb:3:42727967892	stake	target-jzkthb	\\x1bd0dd8b7fcfdcb92b8414c82c67bdf27c6224d62decac6ba85150f91c46cd9d	2027-01-02 12:47:47.481459+00
11	game:ruglette-khsugk:1:42727967891	stake	ruglette-khsugk	\\x65df3cd08d9576063dbc6d4e2e45b47c04296d5c767f7833c923338f47168995	2027-01-02 12:47:47.65218+00
12	game:survivor-wufptx:1:42727967891	stake	survivor-wufptx	\\x353812facb564243f4cb603316a78596e7f00427e8348615f46a2247b7cad2c4	2027-01-02 12:47:47.847921+00
13	game:dice-mp3rvt:1:42727967891	stake	dice-mp3rvt	\\x4863460d236d8e1abd7726b15e2a510e40901ae73b8a9262c495c9dacda29a92	2027-01-02 12:47:48.087747+00
14	game:dice-mp3rvt:2:42727967892	stake	dice-mp3rvt	\\x38afc3c9de30230ea3ece6fa7aa6af083229ad8aa4542437e36ff946c1e16927	2027-01-02 12:47:48.286709+00
15	game:ruglette-khsugk:2:42727967892	stake	ruglette-khsugk	\\x57117541a66e2efc41b3e68b6755c30bf39c7090162e123e05d3410f1ee5a083	2027-01-02 12:47:49.023756+00
16	game:survivor-wufptx:2:42727967892	stake	survivor-wufptx	\\x1f3b7d908847b0da95c435d4a0dc5cdf5a2edf8c6083138c4eeecbfe41f4b314	2027-01-02 12:47:49.091803+00
17	payout:W-FAEQNSJNWX	withdrawal	W-FAEQNSJNWX	\\xb61a976ce9e7f9df65934d621dd0cae2c1f75fd7c0a88a108ea8118cd7533fdf	2027-01-02 12:47:50.589031+00
18	payout:W-ZBY3N8DV9R	withdrawal	W-ZBY3N8DV9R	\\x4b686a26daf8e78e6f44f98e704018c1a36a03c70b4782ed0e73a8dea5d3ad74	2027-01-02 12:47:50.715561+00
19	payout:W-SMDG6C9C55	withdrawal	W-SMDG6C9C55	\\xbb9da10270a7072ec03c03903627d1f5b03c3ae2d384dfd901a3d405c10f648f	2027-01-02 12:47:50.795762+00
20	payout:W-WHZZ9NAEKT	withdrawal	W-WHZZ9NAEKT	\\xf0c519364c9bd905340f3afe95f2d91733df75fc6533526128ea272d894a8e12	2027-01-02 12:47:51.12321+00
21	payout:W-Y8TB6MCJZ4	withdrawal	W-Y8TB6MCJZ4	\\x0751b5473e4e6abb4487980923f939906aa7c4032d3c9e4af707d39e942e325d	2027-01-02 12:47:51.71782+00
22	payout:W-586QCPQZ2S	withdrawal	W-586QCPQZ2S	\\x4772b4ca14146d615f6c57d89e071a2e72a4d90632f10dd62cccdc3705154bd2	2027-01-02 12:47:52.259116+00
\.
COPY public.prize_rules (user_id, asset_id, above, after_posting) FROM stdin;
\.
COPY public.questions (id, user_id, options, expires_at, answered_at) FROM stdin;
\.
COPY public.reserves (asset_id, owed, hot, unswept, cold, trouble, trouble_since, checked_at) FROM stdin;
solana	2000000000	11999979962	0	0	\N	\N	2027-01-02 12:47:40.940473+00
solana:7rDdJ4Tu5J9t1ecKQ5nzj4cZszKDm8AVVFDfAr7k19gm	0	0	0	0	\N	\N	2027-01-02 12:47:41.023964+00
solana:4XxrLXvougfP7iDSWBCR1T3NMYVh46s7g2yVav7jMN8e	0	0	0	0	\N	\N	2027-01-02 12:47:41.120982+00
evm	1000000000000000000	10999973748940760000	5250688506000	0	\N	\N	2027-01-02 12:47:41.216247+00
evm:0x82C7Ba3F48322830295572b26633d059E655ed49	0	0	0	0	\N	\N	2027-01-02 12:47:41.225465+00
\.
COPY public.saved_wallets (user_id, chain, address) FROM stdin;
\.
COPY public.sign_ins (digest, user_id, is_session, expires_at, notice) FROM stdin;
\.
COPY public.staff (user_id, name, role, created_at) FROM stdin;
\.
COPY public.stats (group_id, asset_id, user_id, games, wins, staked, paid) FROM stdin;
1	CHIP	42727967891	1	1	1000	1600
1	CHIP	42727967892	1	0	1000	0
\.
COPY public.strays (id, user_id, chain, address, token, decimals, amount, height, payout_id, created_at) FROM stdin;
\.
COPY public.target_setups (id, user_id, chat_id, topic, sealed_plan, used_at, touched_at) FROM stdin;
\.
COPY public.target_tippers (game_id, user_id) FROM stdin;
\.
COPY public.wakeups (id, workflow, workflow_id, payload, due_at) FROM stdin;
12	Target	target-jzkthb	{"game_id":"target-jzkthb","version":3,"stage":"playing","alarm":"remind","alarm_at":1798894097.2298067,"group_id":1,"asset":"CHIP","pot":"7 CHIP","players":[],"names":{}}	2027-01-02 12:47:55.481459+00
17	Dice	dice-mp3rvt	{"game_id":"dice-mp3rvt","version":4,"stage":"playing","alarm":"warn","alarm_at":1798894127.706951,"group_id":1,"asset":"SOL","pot":"0.2 SOL","players":[42727967891,42727967892],"names":{}}	2027-01-02 12:47:56.701751+00
18	Ruglette	ruglette-khsugk	{"game_id":"ruglette-khsugk","version":2,"stage":"closed","alarm":"draw","alarm_at":1798841600.0,"group_id":1,"asset":"CHIP","pot":"20 CHIP","players":[42727967891,42727967892],"names":{}}	2027-01-02 12:47:49.023756+00
19	Survivor	survivor-wufptx	{"game_id":"survivor-wufptx","version":2,"stage":"open","alarm":"close","alarm_at":1798894075.1223686,"group_id":2,"asset":"ETH","pot":"0.02 ETH","players":[42727967891,42727967892],"names":{}}	2027-01-02 12:47:49.091803+00
20	Payout	payout-W-FAEQNSJNWX	"W-FAEQNSJNWX"	2027-01-02 12:47:50.589031+00
21	Payout	payout-W-ZBY3N8DV9R	"W-ZBY3N8DV9R"	2027-01-02 12:47:50.715561+00
22	Payout	payout-W-SMDG6C9C55	"W-SMDG6C9C55"	2027-01-02 12:47:50.795762+00
23	Payout	payout-W-WHZZ9NAEKT	"W-WHZZ9NAEKT"	2027-01-02 12:47:51.12321+00
24	Payout	payout-W-Y8TB6MCJZ4	"W-Y8TB6MCJZ4"	2027-01-02 12:47:51.71782+00
25	Payout	payout-W-586QCPQZ2S	"W-586QCPQZ2S"	2027-01-02 12:47:52.259116+00
\.
COPY public.watches (asset_id, address, cursor) FROM stdin;
solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	{"slot":1402,"balance":0}
solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	{"slot":1419,"balance":0}
evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	{"balance":5250688506000,"received":1000000000000000000,"fell_at":0}
evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	{"balance":5250377097000,"received":1000000000000000000,"fell_at":0}
\.
COPY public.wins (game_id, user_id, username, amount, balance_before, balance_after) FROM stdin;
dice-bcvhr7	42727967891	u59a5917057	1600	99000	100600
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
    ADD CONSTRAINT deposit_addresses_chain_user_id_key UNIQUE (chain, user_id);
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
ALTER TABLE ONLY public.wakeups
    ADD CONSTRAINT wakeups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.watches
    ADD CONSTRAINT watches_pkey PRIMARY KEY (asset_id, address);
ALTER TABLE ONLY public.wins
    ADD CONSTRAINT wins_pkey PRIMARY KEY (game_id, user_id);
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
CREATE INDEX payouts_cleared ON public.payouts USING btree (asset_id, cleared_at) WHERE (cleared_at IS NOT NULL);
CREATE UNIQUE INDEX payouts_lane ON public.payouts USING btree (lane) WHERE (finished_at IS NULL);
CREATE INDEX payouts_player ON public.payouts USING btree (user_id, created_at);
CREATE INDEX payouts_search ON public.payouts USING btree (lower(address), created_at);
CREATE UNIQUE INDEX players_username ON public.players USING btree (lower(username));
CREATE INDEX players_words ON public.players USING gin (public.search_words(name, username)) WITH (fastupdate=off);
CREATE INDEX postings_prizes ON public.postings USING btree (created_at) WHERE (kind = 'prize'::text);
CREATE INDEX stats_leaders ON public.stats USING btree (group_id, asset_id, ((paid - staked)) DESC, wins DESC, user_id);
CREATE UNIQUE INDEX strays_unreturned ON public.strays USING btree (chain, address, token) WHERE (payout_id IS NULL);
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
