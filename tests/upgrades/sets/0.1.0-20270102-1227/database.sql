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
1	0	mint	CHIP	25	-100000
7	0	mint	CHIP	15	-100000
3	0	custody	solana	30	-2000000000
5	0	custody	evm	30	-2000000000000000000
14	56657177304	stake	CHIP	dice-sp2axr	0
16	56657177305	stake	CHIP	dice-sp2axr	0
17	0	developer	CHIP	61	100
18	0	house	CHIP	61	300
23	56657177305	stake	CHIP	target-tbyqpr	700
2	56657177304	available	CHIP		98000
25	56657177304	stake	CHIP	ruglette-5h7pxx	1000
27	56657177304	stake	evm	survivor-avnfdg	10000000000000000
29	56657177304	stake	solana	dice-hk3qr8	100000000
10	56657177305	available	solana		900000000
31	56657177305	stake	solana	dice-hk3qr8	100000000
8	56657177305	available	CHIP		98900
33	56657177305	stake	CHIP	ruglette-5h7pxx	1000
12	56657177305	available	evm		990000000000000000
35	56657177305	stake	evm	survivor-avnfdg	10000000000000000
37	56657177304	withdrawal	solana	W-NZDX48KPTM	100005300
39	56657177304	withdrawal	solana	W-GDHUBFWJEA	100005300
4	56657177304	available	solana		599984100
41	56657177304	withdrawal	solana	W-AWQE6PYJ6F	100005300
43	56657177304	withdrawal	evm	W-N52YWDP5VC	100022499074416000
45	56657177304	withdrawal	evm	W-4KB4H8EP5J	100022499074416000
6	56657177304	available	evm		689932502776752000
47	56657177304	withdrawal	evm	W-6E8VESGXYM	100022499074416000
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
1	S-R2JZS3G5KB	solana	2yuQdtzpJuZXjwZTy1WhUXW2AFWLwf7rRXxozwTZ8E8U5FNmEsSiXxxGZKb3hzkhufzhX28cNn51yjuvzhwYdq2x	\\x026316a6e305f1591e0c8fa654781f3a0e889673789c5db490d663905bbf2d37ae055ce1422ac336b5f21ebb7f38d7d9bbd77286de6b3bdd0961158e10a04edf0105d333c0bf8b971d20480edc9ec9ec97ad76103fb3b323afde76aa030c31ec7f690ccd1137d1fd68c5e0446425e3da3df9220516f57e38a2b4891e08ceb65a0f80020003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22d9245441f4a752ea6328c6d8d2d2afcb36d131db998a47ca04d6d5d8587d0b01200000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448df3c8a794e0608e69cad57e996aa00bffb71eb075fc79af0a00000000000003b404030005025c07000003000903102700000000000004001c63726f757069657220532d52324a5a533347354b4220363936633538020201000c0200000000ca9a3b0000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1098}	landed	f	2027-01-02 12:30:39.147082+00
3	S-CVM3A78PP8	solana	4aXygZGtoKpcWBzbLh1NFPdwnFcVGrziG6NAFQNEYpT77iiMWYubRk18QrYC48czbEX9DS4PLktCDbMmp2zumpc4	\\x02b2f8329cbfa4219bc2797af5e8262a6ee7c7be64d8374e20266834fd41683422f22e923c72382fd1f5ed28af330940e215fe86563a98f0501b50504efefca80d0e8a78c9db184c62271dd1e5140c47369ee757ef88f5bf20b522e67fb6670a4312c3e17bcbebc496b52bc5cf43f84459be23b7dd74e5189b580987490002c30280020003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22dafd3b86041f0efc7b85ca8452ef84a18e511924c9beaf756afe3ab57df10b32b00000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448d7f8f8c47d1b467841fb4003773f9a8cd15563daeb20838bb00000000000003bf04030005025c07000003000903102700000000000004001c63726f757069657220532d43564d3341373850503820396165376530020201000c0200000000ca9a3b0000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1109}	landed	f	2027-01-02 12:30:41.467737+00
2	S-CAT8MCMTPK	evm	0x7360616a2aab5c24abc929ecb6f321dc1c89e5770f502c64bd16f14c81b13544	\\x02f874827a6980843b9aca008445145dbe82668a94f39fd6e51aad88f6f4ce6ab8827279cfffb92266880de09b084d0fc39480c001a057d835bb70b1778536fb0ef8602cfda902b7fc485c50218cef5ff2a990f51f1ea023dc0953304f268d88d7b1ba4282a03bb27750ca013ffa0fcb1d83d3071e7514	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	0	{"key":1,"to":"0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266","value":999969577231172500,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1158962622,"tip":1000000000},"time":1798893040}	landed	f	2027-01-02 12:30:40.929235+00
4	S-BASCU9JK3K	evm	0x40af8862f300cf44177576b5ce88b661dd40b63ad97abe30137d1ffc9f0be717	\\x02f874827a6980843b9aca008441f462e282668a94f39fd6e51aad88f6f4ce6ab8827279cfffb92266880de09c48ba40a62c80c080a07428eabe1920d402ff163e9c8e9d58ea067d2efc33232c3c58fff16929cdd6c5a03f78cbf1b656847cf383723d7d415a307e024d007125dd907257a2a29d2cc12b	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	0	{"key":2,"to":"0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266","value":999970953452627500,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1106535138,"tip":1000000000},"time":1798893042}	landed	f	2027-01-02 12:30:43.26801+00
5	W-NZDX48KPTM	solana	3WcwCrpXnkkzksa4tTwj3y1GZmLFtWjDYpyLmEApdnUbQw3piVWJVC6WXhti7mSM5WJ7895DjnyyTCquroXinoYz	\\x017d93a7ff113cbc130fb8dd173699d73bd88d95ffd5860a9522116e41365aa75bcc4e81ea8d646c55caae78ccc17d5b0a5134025e9733cac18c1211dd95364f0f80010003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22d3672676c8e2776cc472447cb736e055dbb8ae914e2239f25b36ee72a05a3476b00000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448d176d4ac7d7de26cca61d20ceccbeba460e35d335de2c5a9700000000000003d504030005025c07000003000903102700000000000004001c63726f757069657220572d4e5a445834384b50544d20623636616631020200010c0200000000e1f5050000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1131}	live	f	2027-01-02 12:30:46.297521+00
6	W-GDHUBFWJEA	solana	2RBZxsn1JXLTsjF8H64CBo8nLCAN91vWdUTUYhLTgUsmjfVTiJ4jyfLp47LdUVxN8e7sr2HdaBBHe8JwuUHrsZ54	\\x0146deee1a16486f52762383355a8f6bb359ed7714d6d5005ee6016dfb166faba706567b93a8c37098035e3f96528daa7f6acd68003a104e624106677f8c923a0b80010003050bf32b9f0db09672038fea36139b18f98a5f0149ef4ce0332e44b9a77e83c22d5c38a3c79f555e37f939abc0d1afe02a71689f72d100ceafa8fbc45dea4ce9b500000000000000000000000000000000000000000000000000000000000000000306466fe5211732ffecadba72c39be7bc8ce5bbc5f7126b2c439b3a40000000054a535a992921064d24e87160da387c7c35b5ddbc92bb81e41fa8404105448d176d4ac7d7de26cca61d20ceccbeba460e35d335de2c5a9700000000000003d504030005025c07000003000903102700000000000004001c63726f757069657220572d474448554246574a454120363561646363020200010c0200000000e1f5050000000000	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	{"last_valid_height":1131}	live	f	2027-01-02 12:30:46.35194+00
7	W-N52YWDP5VC	evm	0xac7931ac71e79d71fce05f6be739032a242d92b8b2b98f20ffd7077e7d98aec0	\\x02f874827a6980843b9aca00843fdc07b082668a949f07da6d55242afa8cd3c1ece92357fce461f69a88016345785d8a000080c080a0d74b7fe860e8e69830e06e74e60024d1636c3fe4cb71170115ba23dbeefd40eda009dfef57c806bbccb8c23392f4a8b1eacc3331d9b5dc2f952bd0eebebc5af3ac	0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266	0	{"key":0,"to":"0x9F07da6D55242afa8CD3C1EcE92357FCe461f69A","value":100000000000000000,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1071384496,"tip":1000000000},"time":1798893045}	live	f	2027-01-02 12:30:46.4289+00
8	W-4KB4H8EP5J	evm	0x7a70e26c753b51a878a0558c9e19c64861b8667bc984a536087d188f0825a665	\\x02f874827a6901843b9aca00843fdc07b082668a9444c93883e910c00075a5b6a9bb6aaeb3194e0dc488016345785d8a000080c001a099bd709437b708d35e84eab2f075c2fa204a00d20d2c9ff46513004beb304156a059bb1c6eebf57ccb3c65174e4213f2ee103395c8cffa1550cefab4d9b10eb82c	0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266	1	{"key":0,"to":"0x44c93883e910C00075a5B6a9Bb6AAEb3194e0Dc4","value":100000000000000000,"data":"0x","expected":null,"cancels":false,"gas":26250,"price":{"max_fee":1071384496,"tip":1000000000},"time":1798893045}	live	f	2027-01-02 12:30:46.567767+00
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
solana	9Tj3srBSxH7RFRCm8uharreY7ZBS49XSfpwCeYa7Xaqp	3	1047	\N
evm	0x90F79bf6EB2c4f870365E785982E1f101E93b906	3	14	\N
solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	1	1047	56657177304
evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	1	14	56657177304
solana	6gYw7q94fJdEwL8WkT1a6LHBdTMbix1aciALwEWPx3Wp	4	1050	\N
evm	0x15d34AAf54267DB7D7c367839AAf71A00a2C6A65	4	14	\N
solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	2	1047	56657177305
evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	2	14	56657177305
solana	7EeV8eiRuGoR8bFHCjdCRGQd1RM5sR2dAkdiTEtC9ko7	5	1064	\N
evm	0x9965507D1a55bcC2695C58ba16FB37d819B0A4dc	5	18	\N
\.
COPY public.deposits (asset_id, address, key, user_id, amount, txid, final, sweep_id, created_at) FROM stdin;
solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	4xYK4DeSUHvWUMRPC2Le1L3CNa785h8m3gSFmpephJmR4kmrav32tyBm7TTn4TqbHWHYaTk6kG12yVspJbLJJyoi	56657177304	1000000000	4xYK4DeSUHvWUMRPC2Le1L3CNa785h8m3gSFmpephJmR4kmrav32tyBm7TTn4TqbHWHYaTk6kG12yVspJbLJJyoi	t	S-R2JZS3G5KB	2027-01-02 12:30:39.038471+00
evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	after 0	56657177304	1000000000000000000	\N	t	S-CAT8MCMTPK	2027-01-02 12:30:40.7715+00
solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	576XWjK2ki5CZno5bnvBt6197R1pnH3Ck1r7QHv5Rhx7YXqWKQ1CLnqPhQT6DxA8cg6ojE7gzVykdkxyzr4cdKmY	56657177305	1000000000	576XWjK2ki5CZno5bnvBt6197R1pnH3Ck1r7QHv5Rhx7YXqWKQ1CLnqPhQT6DxA8cg6ojE7gzVykdkxyzr4cdKmY	t	S-CVM3A78PP8	2027-01-02 12:30:41.297556+00
evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	after 0	56657177305	1000000000000000000	\N	t	S-BASCU9JK3K	2027-01-02 12:30:43.097691+00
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
8	9	1600	100600
14	9	-1000	0
16	9	-1000	0
17	9	100	100
18	9	300	300
8	10	-700	99900
23	10	700	700
2	11	-1000	98000
25	11	1000	1000
6	12	-10000000000000000	990000000000000000
27	12	10000000000000000	10000000000000000
4	13	-100000000	900000000
29	13	100000000	100000000
10	14	-100000000	900000000
31	14	100000000	100000000
8	15	-1000	98900
33	15	1000	1000
12	16	-10000000000000000	990000000000000000
35	16	10000000000000000	10000000000000000
4	17	-100005300	799994700
37	17	100005300	100005300
4	18	-100005300	699989400
39	18	100005300	100005300
4	19	-100005300	599984100
41	19	100005300	100005300
6	20	-100022499074416000	889977500925584000
43	20	100022499074416000	100022499074416000
6	21	-100022499074416000	789955001851168000
45	21	100022499074416000	100022499074416000
6	22	-100022499074416000	689932502776752000
47	22	100022499074416000	100022499074416000
\.
COPY public.games (id, group_id, topic, rematch_of, stage, version, state, sealed_seed, announced_at, created_at) FROM stdin;
dice-hk3qr8	1	\N	\N	playing	4	{"deal":{"id":"dice-hk3qr8","opened_by":56657177304,"opened_at":1798893044.6706562,"commitment":"8ca7469807c8a8f6918098a240ae9648c83161b19baf29d3f3c889eb2d7e093c","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"solana","ticker":"SOL","decimals":9,"chain":"solana","address":null},"stake":"100000000","seats":2,"lobby_seconds":600.0,"warning_seconds":59.0,"turn_seconds":60.0,"developer_percent":5,"house_percent":15},"creator":56657177304,"stage":"playing","roster":[56657177304,56657177305],"stakes":{"56657177304":"100000000","56657177305":"100000000"},"alarm":{"kind":"warn","at":1798893103.821403,"minds_outages":false},"closed_at":1798893044.7414682,"beacon_round":1145,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70","ending":null,"rounds":[[{"player":56657177304,"face":5,"automatic":false}]],"to_roll":[56657177305],"turn_ends_at":1798893104.821403}	\\x67414141414142724f4f3330583179674e3563685133705539303447524971385a517554494661335068745368795741305253466565523954384d383543677567687130616f4d696230674f546d7249506d4c43703959394752355756507530594579646e574c326e32583346446e335269466a724b706c78504a7848566556514d6761575f704777484c7a	2027-01-02 12:30:44+00	2027-01-02 12:30:44.669573+00
ruglette-5h7pxx	1	\N	\N	closed	2	{"deal":{"id":"ruglette-5h7pxx","opened_by":56657177304,"opened_at":1798893044.6078556,"commitment":"0548c829303a5e3d27995245433743fb2cd8f48a39e9b70ed91ab42a19222a5c","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"CHIP","ticker":"CHIP","decimals":2,"chain":null,"address":null},"stake":"1000","seats":2,"lobby_seconds":300.0,"losers":1},"creator":56657177304,"stage":"closed","roster":[56657177304,56657177305],"stakes":{"56657177304":"1000","56657177305":"1000"},"alarm":{"kind":"draw","at":1798841600.0,"minds_outages":false},"closed_at":1798893046.0403697,"beacon_round":1145,"signature":null,"ending":null,"losers":[],"remainder_from":null}	\\x67414141414142724f4f33304d4a6d6e5135316f3734473776694956534b756f6f7a616b505a774b63444e6e41317050343379664c764b735f75774966375631335456516248364346366a2d6343477679616e6d71325179306e6d52396338574e67623966485359724b644d4d49304d53506f626f584b53386547327151396f74344a425837727031536e37	\N	2027-01-02 12:30:44.606122+00
survivor-avnfdg	2	\N	\N	open	2	{"deal":{"id":"survivor-avnfdg","opened_by":56657177304,"opened_at":1798893044.6389697,"commitment":"255c027e74ac90996aecc43bd33c2f81fec8cf40939e33fc13fbc5098907f761","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"evm","ticker":"ETH","decimals":18,"chain":"evm","address":null},"stake":"10000000000000000","seats":100,"lobby_seconds":1800.0,"wait_seconds":60.0,"elimination_seconds":10.0,"cooldown_seconds":11.0,"overdue_seconds":60.0},"creator":56657177304,"stage":"open","roster":[56657177304,56657177305],"stakes":{"56657177304":"10000000000000000","56657177305":"10000000000000000"},"alarm":{"kind":"close","at":1798893106.0488682,"minds_outages":false},"closed_at":null,"beacon_round":null,"signature":null,"ending":null,"joined_at":1798893046.0488682,"alive":[],"eliminations":[],"just_out":[],"began_at":0.0,"advanced_at":0.0,"cooled_at":0.0}	\\x67414141414142724f4f33306676656437757944365356357747537a3535726230394b4c766f7a624a352d4a6578554f366a67714e552d4d6b2d754e35684f6435346f79706771556b715336374a47394c516e6c3359494f386e6f687133584f4d3155543559564d66556b324c3068747a6d4361416e49697249345f6b6c495274486664355a5869504a4355	\N	2027-01-02 12:30:44.637464+00
dice-sp2axr	1	\N	\N	ended	5	{"deal":{"id":"dice-sp2axr","opened_by":56657177304,"opened_at":1798893043.142629,"commitment":"303f083e9d17da298d0fa3ff43d4bc69aa0e4615e9197816867457312a50f5ce","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"CHIP","ticker":"CHIP","decimals":2,"chain":null,"address":null},"stake":"1000","seats":2,"lobby_seconds":600.0,"warning_seconds":59.0,"turn_seconds":60.0,"developer_percent":5,"house_percent":15},"creator":56657177304,"stage":"ended","roster":[56657177304,56657177305],"stakes":{"56657177304":"1000","56657177305":"1000"},"alarm":null,"closed_at":1798893043.1813934,"beacon_round":1145,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70","ending":{"reason":"played","winners":[56657177305],"payouts":{"56657177305":"1600"},"developer":"100","house":"300","burned":"0"},"rounds":[[{"player":56657177304,"face":2,"automatic":false},{"player":56657177305,"face":6,"automatic":false}]],"to_roll":[],"turn_ends_at":1798893103.243957}	\\x67414141414142724f4f337a7876546642656a424c39484663616e6875626a6f465a635f513863357a317457694b345f58416f534642343176653461776758415369587a34526c344a6d4746676d765335366b4a384a686e765230765f61626748366b53624557784f49446a58686334307a7442313542316832787764384669532d5557475f485867613746	2027-01-02 12:30:43+00	2027-01-02 12:30:43.139326+00
target-tbyqpr	1	\N	\N	playing	3	{"deal":{"id":"target-tbyqpr","opened_by":56657177304,"opened_at":1798893043.533259,"commitment":"e62e3dd95c860a372691254fe58dddfd084c87922c7301406ead84983a33824b","beacon":{"public_key":"937fa1cf33e7d0296cb9af2efae2c1723568e9527c864a7dc3df7a3a837b91fb619ef2719eb3d3c467612d1e0a0cf71400a60e049717b49ab52721cac86444e53feaf9b1f6bf15decc5c6cc4c6b97e9c07823988f3c55c834a13cd22440b3eec","genesis_time":1700000000,"period":86400},"beacon_lead_seconds":-86400.0,"stall_seconds":604800.0},"terms":{"asset":{"id":"CHIP","ticker":"CHIP","decimals":2,"chain":null,"address":null},"stake":"0","seats":0,"lobby_seconds":0.2,"least":"100","most":"10000","grid":null,"seconds":60.0,"burn_percent":10,"reopen_seconds":2.0},"creator":56657177304,"stage":"playing","roster":[],"stakes":{"56657177305":"700"},"alarm":{"kind":"remind","at":1798893074.5668774,"minds_outages":false},"closed_at":null,"beacon_round":null,"signature":null,"ending":null,"attempts":{"56657177305":1},"leaders":[{"player":56657177305,"amount":"700"}],"starts_at":1798893044.5668774,"deadline":1798893104.5668774,"count":0,"target":null}	\\x67414141414142724f4f337a783277654f4c4d30796b6d594c41453030776949564939464942775333456658506e444961696276376762545f467246394148364344436c3456373132394e75317465543842785f53587a6c6d6931315f4931726a6b3363707575415854464c6e53454b6c6743714e4e4f617a6f6546656a35382d7637796654644b77746c4d646b684f374b323261715541344d564b754e777937773d3d	2027-01-02 12:30:43+00	2027-01-02 12:30:43.531291+00
\.
COPY public.groups (id, telegram_id, former_telegram_id, title, bot_is_admin, language, rules) FROM stdin;
1	-1056657177306	\N	Table	t	\N	{}
2	-1056657177307	\N	Second table	f	\N	{}
\.
COPY public.inbox (key, chat_id, body, arrived_at, failures, done_at) FROM stdin;
message:56657177304:1	56657177304	\N	2027-01-02 12:30:38.239648+00	0	2027-01-02 12:30:38.339076+00
message:56657177304:4	56657177304	\N	2027-01-02 12:30:39.068079+00	0	2027-01-02 12:30:39.078457+00
message:56657177305:1	56657177305	\N	2027-01-02 12:30:40.818416+00	0	2027-01-02 12:30:40.827036+00
message:56657177305:4	56657177305	\N	2027-01-02 12:30:41.332959+00	0	2027-01-02 12:30:41.34259+00
message:-1056657177306:1	-1056657177306	\N	2027-01-02 12:30:43.133631+00	0	2027-01-02 12:30:43.139326+00
press:584708676183485202	-1056657177306	\N	2027-01-02 12:30:43.176059+00	0	2027-01-02 12:30:43.180528+00
press:7352725202392383083	-1056657177306	\N	2027-01-02 12:30:43.239659+00	0	2027-01-02 12:30:43.243422+00
press:961933666236996975	-1056657177306	\N	2027-01-02 12:30:43.252579+00	0	2027-01-02 12:30:43.2564+00
message:-1056657177306:7	-1056657177306	\N	2027-01-02 12:30:43.292634+00	0	2027-01-02 12:30:43.302371+00
message:56657177304:7	56657177304	\N	2027-01-02 12:30:43.315086+00	0	2027-01-02 12:30:43.318687+00
message:56657177304:9	56657177304	\N	2027-01-02 12:30:43.335534+00	0	2027-01-02 12:30:43.339108+00
message:56657177304:11	56657177304	\N	2027-01-02 12:30:43.362607+00	0	2027-01-02 12:30:43.366678+00
message:56657177304:13	56657177304	\N	2027-01-02 12:30:43.400588+00	0	2027-01-02 12:30:43.409994+00
message:56657177304:15	56657177304	\N	2027-01-02 12:30:43.423864+00	0	2027-01-02 12:30:43.428678+00
message:56657177304:17	56657177304	\N	2027-01-02 12:30:43.447526+00	0	2027-01-02 12:30:43.45193+00
message:56657177304:19	56657177304	\N	2027-01-02 12:30:43.47201+00	0	2027-01-02 12:30:43.477207+00
message:56657177304:21	56657177304	\N	2027-01-02 12:30:43.496076+00	0	2027-01-02 12:30:43.498761+00
press:4536632983966322761	56657177304	\N	2027-01-02 12:30:43.523254+00	0	2027-01-02 12:30:43.531291+00
message:-1056657177306:12	-1056657177306	\N	2027-01-02 12:30:44.580145+00	0	2027-01-02 12:30:44.591728+00
message:-1056657177306:13	-1056657177306	\N	2027-01-02 12:30:44.602428+00	0	2027-01-02 12:30:44.606122+00
message:-1056657177307:1	-1056657177307	\N	2027-01-02 12:30:44.631096+00	0	2027-01-02 12:30:44.637464+00
message:-1056657177306:15	-1056657177306	\N	2027-01-02 12:30:44.659107+00	0	2027-01-02 12:30:44.669573+00
press:2558734687355305962	-1056657177306	\N	2027-01-02 12:30:44.722429+00	0	2027-01-02 12:30:44.735515+00
press:264175224550493109	-1056657177306	\N	2027-01-02 12:30:44.813173+00	0	2027-01-02 12:30:44.8199+00
press:994799555127319464	-1056657177306	\N	2027-01-02 12:30:46.033356+00	0	2027-01-02 12:30:46.039805+00
press:6032895824454972727	-1056657177307	\N	2027-01-02 12:30:46.033357+00	0	2027-01-02 12:30:46.046552+00
\.
COPY public.moves (game_id, version, move) FROM stdin;
dice-sp2axr	1	{"kind":"open","at":1798893043.142629,"player":56657177304}
dice-sp2axr	2	{"kind":"join","at":1798893043.1813934,"player":56657177305,"arrived":1798893043.176059}
dice-sp2axr	3	{"kind":"draw","at":1798893043.2305996,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70"}
dice-sp2axr	4	{"kind":"roll","at":1798893043.243957,"player":56657177304,"arrived":1798893043.239659,"turn":0}
dice-sp2axr	5	{"kind":"roll","at":1798893043.256873,"player":56657177305,"arrived":1798893043.252579,"turn":1}
target-tbyqpr	1	{"kind":"open","at":1798893043.533259,"player":56657177304}
target-tbyqpr	2	{"kind":"count_in","at":1798893044.5668774}
target-tbyqpr	3	{"kind":"guess","at":1798893044.5925477,"player":56657177305,"arrived":1798893044.580145,"amount":"700"}
ruglette-5h7pxx	1	{"kind":"open","at":1798893044.6078556,"player":56657177304}
survivor-avnfdg	1	{"kind":"open","at":1798893044.6389697,"player":56657177304}
dice-hk3qr8	1	{"kind":"open","at":1798893044.6706562,"player":56657177304}
dice-hk3qr8	2	{"kind":"join","at":1798893044.7414682,"player":56657177305,"arrived":1798893044.722429}
dice-hk3qr8	3	{"kind":"draw","at":1798893044.7986028,"signature":"89ee8e5c12775452e513847f294d336d52125f5f80160fc75613803410eb6702abe99c1ca6e790cbd00d47e5890c5f70"}
dice-hk3qr8	4	{"kind":"roll","at":1798893044.821403,"player":56657177304,"arrived":1798893044.813173,"turn":0}
ruglette-5h7pxx	2	{"kind":"join","at":1798893046.0403697,"player":56657177305,"arrived":1798893046.033356}
survivor-avnfdg	2	{"kind":"join","at":1798893046.0488682,"player":56657177305,"arrived":1798893046.033357}
\.
COPY public.networks (chain, network_id, hot_address, cursor, scans) FROM stdin;
solana	C6JL1U7MFKeDpyK9ApwbSgPdrQQ4HHU8pq22SCa5WGtk	oeYf6KAJkLYhBuR8CiGc6L4D4Xtfepr85fuDgA9kq96	\N	14
evm	31337	0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266	{"block":24}	14
\.
COPY public.onchain_calls (payout_id, round_id, step, group_id, paid, settled_at) FROM stdin;
\.
COPY public.onchain_cards (id, round_id, group_id, topic) FROM stdin;
\.
COPY public.onchain_rounds (id, chain, address, number, deployment, phase, events, state, settled, head, looked_at, late_join, finished, created_at) FROM stdin;
\.
COPY public.outbox (kind, facts, role, user_id, group_id, game_id, route, key, id, created_at, done_at, chat_id, message_id) FROM stdin;
deposit.address	{"address":"AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD","chain":"Solana","tickers":"SOL, DD, MORE","seconds":15}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	1	2027-01-02 12:30:38.339076+00	2027-01-02 12:30:38.474956+00	56657177304	2
deposit.credited	{"amount":"1 SOL","balance":"1 SOL","url":"http://127.0.0.1:39461/tx/4xYK4DeSUHvWUMRPC2Le1L3CNa785h8m3gSFmpephJmR4kmrav32tyBm7TTn4TqbHWHYaTk6kG12yVspJbLJJyoi"}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	2	2027-01-02 12:30:39.038471+00	2027-01-02 12:30:39.081114+00	56657177304	3
deposit.address	{"address":"0x70997970C51812dc3A010C7d01b50e0d17dc79C8","chain":"Local Ethereum","tickers":"ETH, USD","seconds":3}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	3	2027-01-02 12:30:39.078457+00	2027-01-02 12:30:39.126717+00	56657177304	5
deposit.credited	{"amount":"1 ETH","balance":"1 ETH","url":null}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	4	2027-01-02 12:30:40.7715+00	2027-01-02 12:30:40.82331+00	56657177304	6
deposit.address	{"address":"CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k","chain":"Solana","tickers":"SOL, DD, MORE","seconds":15}	reply	56657177305	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	5	2027-01-02 12:30:40.827036+00	2027-01-02 12:30:40.874443+00	56657177305	2
deposit.credited	{"amount":"1 SOL","balance":"1 SOL","url":"http://127.0.0.1:39461/tx/576XWjK2ki5CZno5bnvBt6197R1pnH3Ck1r7QHv5Rhx7YXqWKQ1CLnqPhQT6DxA8cg6ojE7gzVykdkxyzr4cdKmY"}	reply	56657177305	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	6	2027-01-02 12:30:41.297556+00	2027-01-02 12:30:41.335116+00	56657177305	3
deposit.address	{"address":"0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC","chain":"Local Ethereum","tickers":"ETH, USD","seconds":3}	reply	56657177305	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"link","link_command":"deposit"}	\N	7	2027-01-02 12:30:41.34259+00	2027-01-02 12:30:41.378559+00	56657177305	5
deposit.credited	{"amount":"1 ETH","balance":"1 ETH","url":null}	reply	56657177305	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	8	2027-01-02 12:30:43.097691+00	2027-01-02 12:30:43.140168+00	56657177305	6
card	{"new":1}	card	\N	1	dice-sp2axr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	9	2027-01-02 12:30:43.139326+00	2027-01-02 12:30:43.160654+00	-1056657177306	2
closed	{}	witness	\N	1	dice-sp2axr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	10	2027-01-02 12:30:43.180528+00	2027-01-02 12:30:43.20392+00	-1056657177306	3
turn	{"turn":0}	prompt	\N	1	dice-sp2axr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	12	2027-01-02 12:30:43.229474+00	2027-01-02 12:30:43.242819+00	-1056657177306	4
turn	{"turn":1}	prompt	\N	1	dice-sp2axr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	14	2027-01-02 12:30:43.243422+00	2027-01-02 12:30:43.253292+00	-1056657177306	5
result	{}	result	\N	1	dice-sp2axr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	15	2027-01-02 12:30:43.2564+00	2027-01-02 12:30:43.289696+00	-1056657177306	6
cleanup	{}	cleanup	\N	1	dice-sp2axr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	16	2027-01-02 12:30:43.2564+00	2027-01-02 12:30:43.297959+00	-1056657177306	\N
target.setup	{"setup":"12f9d25b10ff","revision":1}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	18	2027-01-02 12:30:43.318687+00	2027-01-02 12:30:43.335645+00	56657177304	8
target.setup	{"setup":"12f9d25b10ff","revision":2}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	19	2027-01-02 12:30:43.339108+00	2027-01-02 12:30:43.362658+00	56657177304	10
target.setup	{"setup":"12f9d25b10ff","revision":3}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	20	2027-01-02 12:30:43.366678+00	2027-01-02 12:30:43.40281+00	56657177304	12
target.setup	{"setup":"12f9d25b10ff","revision":4}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	21	2027-01-02 12:30:43.409994+00	2027-01-02 12:30:43.424824+00	56657177304	14
target.setup	{"setup":"12f9d25b10ff","revision":5}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	22	2027-01-02 12:30:43.428678+00	2027-01-02 12:30:43.44661+00	56657177304	16
target.setup	{"setup":"12f9d25b10ff","revision":6}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	23	2027-01-02 12:30:43.45193+00	2027-01-02 12:30:43.47205+00	56657177304	18
card	{}	card	\N	1	dice-sp2axr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	11	2027-01-02 12:30:43.180528+00	2027-01-02 12:30:43.490789+00	\N	\N
card	{}	card	\N	1	dice-sp2axr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	13	2027-01-02 12:30:43.229474+00	2027-01-02 12:30:43.490789+00	\N	\N
target.setup	{"setup":"12f9d25b10ff","revision":7}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	24	2027-01-02 12:30:43.477207+00	2027-01-02 12:30:43.495911+00	56657177304	20
target.invitation	{"setup":"12f9d25b10ff","player":56657177304}	notice	\N	1	target-tbyqpr	{"topic":null,"reply_to":7,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	setup:12f9d25b10ff	17	2027-01-02 12:30:43.302371+00	2027-01-02 12:30:43.314744+00	-1056657177306	8
target.setup	{"setup":"12f9d25b10ff","revision":8}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	25	2027-01-02 12:30:43.498761+00	2027-01-02 12:30:43.523329+00	56657177304	22
target.launched	{"id":"target-tbyqpr","group":"Table"}	reply	56657177304	\N	\N	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	28	2027-01-02 12:30:43.531291+00	2027-01-02 12:30:43.550886+00	56657177304	23
closed	{}	witness	\N	1	target-tbyqpr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	26	2027-01-02 12:30:43.531291+00	2027-01-02 12:30:43.553357+00	-1056657177306	9
count_in	{"new":1}	frame	\N	1	target-tbyqpr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	27	2027-01-02 12:30:43.531291+00	2027-01-02 12:30:43.5625+00	-1056657177306	10
target.receipt	{"amount":"7 CHIP","id":"target-tbyqpr","left":3,"attempts":4}	reply	56657177305	1	\N	{"topic":null,"reply_to":12,"whisper":true,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	32	2027-01-02 12:30:44.591728+00	2027-01-02 12:30:44.601738+00	56657177305	\N
card	{"new":1}	card	\N	1	ruglette-5h7pxx	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	33	2027-01-02 12:30:44.606122+00	2027-01-02 12:30:44.632734+00	-1056657177306	14
card	{"new":1}	card	\N	2	survivor-avnfdg	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	34	2027-01-02 12:30:44.637464+00	2027-01-02 12:30:44.658285+00	-1056657177307	2
card	{"new":1}	card	\N	1	dice-hk3qr8	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	35	2027-01-02 12:30:44.669573+00	2027-01-02 12:30:44.70908+00	-1056657177306	16
closed	{}	witness	\N	1	dice-hk3qr8	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	36	2027-01-02 12:30:44.735515+00	2027-01-02 12:30:44.766708+00	-1056657177306	17
turn	{"turn":1}	prompt	\N	1	dice-hk3qr8	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	40	2027-01-02 12:30:44.8199+00	2027-01-02 12:30:44.829842+00	-1056657177306	19
card	{}	card	\N	1	target-tbyqpr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	31	2027-01-02 12:30:44.591728+00	2027-01-02 12:30:44.902938+00	-1056657177306	\N
card	{}	card	\N	1	dice-hk3qr8	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	37	2027-01-02 12:30:44.735515+00	2027-01-02 12:30:45.060545+00	\N	\N
closed	{}	witness	\N	1	ruglette-5h7pxx	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	41	2027-01-02 12:30:46.039805+00	\N	\N	\N
card	{}	card	\N	1	ruglette-5h7pxx	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	42	2027-01-02 12:30:46.039805+00	\N	\N	\N
card	{"new":1}	card	\N	1	target-tbyqpr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	29	2027-01-02 12:30:44.566111+00	2027-01-02 12:30:44.578449+00	-1056657177306	11
count_in	{}	frame	\N	1	target-tbyqpr	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	30	2027-01-02 12:30:44.566111+00	2027-01-02 12:30:44.591572+00	-1056657177306	\N
turn	{"turn":0}	prompt	\N	1	dice-hk3qr8	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	38	2027-01-02 12:30:44.797834+00	2027-01-02 12:30:44.814228+00	-1056657177306	18
card	{}	card	\N	1	dice-hk3qr8	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	39	2027-01-02 12:30:44.797834+00	2027-01-02 12:30:45.060545+00	-1056657177306	\N
card	{}	card	\N	2	survivor-avnfdg	{"topic":null,"reply_to":null,"whisper":false,"press_id":null,"ephemeral_reply_to":null,"edits":null,"fallback":"nothing","link_command":"start"}	\N	43	2027-01-02 12:30:46.046552+00	\N	\N	\N
\.
COPY public.pauses (switch, set_by, created_at) FROM stdin;
\.
COPY public.payout_events (id, payout_id, what, detail, created_at) FROM stdin;
1	S-R2JZS3G5KB	queued		2027-01-02 12:30:39.067326+00
2	S-R2JZS3G5KB	sent		2027-01-02 12:30:39.147082+00
3	S-R2JZS3G5KB	done		2027-01-02 12:30:39.528346+00
4	S-CAT8MCMTPK	queued		2027-01-02 12:30:40.829957+00
5	S-CAT8MCMTPK	sent		2027-01-02 12:30:40.929235+00
6	S-CVM3A78PP8	queued		2027-01-02 12:30:41.330321+00
7	S-CVM3A78PP8	sent		2027-01-02 12:30:41.467737+00
8	S-CVM3A78PP8	done		2027-01-02 12:30:42.02828+00
9	S-CAT8MCMTPK	done		2027-01-02 12:30:42.983781+00
10	S-BASCU9JK3K	queued		2027-01-02 12:30:43.144979+00
11	S-BASCU9JK3K	sent		2027-01-02 12:30:43.26801+00
12	S-BASCU9JK3K	done		2027-01-02 12:30:45.988348+00
13	W-NZDX48KPTM	queued		2027-01-02 12:30:46.250728+00
14	W-NZDX48KPTM	sent		2027-01-02 12:30:46.297521+00
15	W-GDHUBFWJEA	queued		2027-01-02 12:30:46.318973+00
16	W-GDHUBFWJEA	sent		2027-01-02 12:30:46.35194+00
17	W-AWQE6PYJ6F	queued		2027-01-02 12:30:46.375216+00
18	W-N52YWDP5VC	queued		2027-01-02 12:30:46.396612+00
19	W-N52YWDP5VC	sent		2027-01-02 12:30:46.4289+00
20	W-4KB4H8EP5J	queued		2027-01-02 12:30:46.506954+00
21	W-4KB4H8EP5J	sent		2027-01-02 12:30:46.567767+00
22	W-6E8VESGXYM	queued		2027-01-02 12:30:46.611652+00
\.
COPY public.payouts (purpose, chain, asset_id, address, amount, user_id, fee, fee_asset_id, pay_rent, lane, id, event, state, cause, detail, announced_cause, txid, created_at, finished_at, data, gas, source, cleared_at, approved, recall) FROM stdin;
sweep	solana	solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	1000000000	\N	0	\N	t	sweep:solana:AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	S-R2JZS3G5KB	\N	done	\N	\N	\N	2yuQdtzpJuZXjwZTy1WhUXW2AFWLwf7rRXxozwTZ8E8U5FNmEsSiXxxGZKb3hzkhufzhX28cNn51yjuvzhwYdq2x	2027-01-02 12:30:39.067326+00	2027-01-02 12:30:39.528346+00	\N	\N	\N	\N	f	\N
sweep	solana	solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	1000000000	\N	0	\N	t	sweep:solana:CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	S-CVM3A78PP8	\N	done	\N	\N	\N	4aXygZGtoKpcWBzbLh1NFPdwnFcVGrziG6NAFQNEYpT77iiMWYubRk18QrYC48czbEX9DS4PLktCDbMmp2zumpc4	2027-01-02 12:30:41.330321+00	2027-01-02 12:30:42.02828+00	\N	\N	\N	\N	f	\N
sweep	evm	evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	1000000000000000000	\N	0	\N	t	sweep:evm:0x70997970C51812dc3A010C7d01b50e0d17dc79C8	S-CAT8MCMTPK	\N	done	\N	\N	\N	0x7360616a2aab5c24abc929ecb6f321dc1c89e5770f502c64bd16f14c81b13544	2027-01-02 12:30:40.829957+00	2027-01-02 12:30:42.983781+00	\N	\N	\N	\N	f	\N
sweep	evm	evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	1000000000000000000	\N	0	\N	t	sweep:evm:0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	S-BASCU9JK3K	\N	done	\N	\N	\N	0x40af8862f300cf44177576b5ce88b661dd40b63ad97abe30137d1ffc9f0be717	2027-01-02 12:30:43.144979+00	2027-01-02 12:30:45.988348+00	\N	\N	\N	\N	f	\N
withdrawal	solana	solana	4fYCKWSLioLpcjHKHbGSE1ZSQpkML81eAf1LqpdPqaH8	100000000	56657177304	5300	solana	f	\N	W-NZDX48KPTM	4h5ZZsRYVeUqMm5fcKBRYt7K1Uh7CBcw6YkGmV4CMA7E	sent	\N	\N	\N	\N	2027-01-02 12:30:46.250728+00	\N	\N	\N	\N	2027-01-02 12:30:46.27956+00	f	\N
withdrawal	solana	solana	7CzbqierM1nVfcBJsmx3sWcuFqQKTp213jwFujS8DPvk	100000000	56657177304	5300	solana	f	\N	W-GDHUBFWJEA	A4rGTfgUsb2ycXajG3Kd5TFXYhcPeoAhc64xwu61jpMN	sent	\N	\N	\N	\N	2027-01-02 12:30:46.318973+00	\N	\N	\N	\N	2027-01-02 12:30:46.340143+00	f	\N
withdrawal	solana	solana	CpqBj7Vm9jRs2dPYhjjwNnu3iMNdzmzaU6Lo1W1JnjWz	100000000	56657177304	5300	solana	f	\N	W-AWQE6PYJ6F	Chcxd4K8iNhqkLC2W59JEtaWcandTXLRSvw7ZshDbd4f	queued	\N	\N	\N	\N	2027-01-02 12:30:46.375216+00	\N	\N	\N	\N	\N	f	\N
withdrawal	evm	evm	0x9F07da6D55242afa8CD3C1EcE92357FCe461f69A	100000000000000000	56657177304	22499074416000	evm	f	\N	W-N52YWDP5VC	0x1A4F08F2265A58D1DCFeAfcb87fee410c031bA93	sent	\N	\N	\N	\N	2027-01-02 12:30:46.396612+00	\N	\N	21000	\N	2027-01-02 12:30:46.400822+00	f	\N
withdrawal	evm	evm	0x44c93883e910C00075a5B6a9Bb6AAEb3194e0Dc4	100000000000000000	56657177304	22499074416000	evm	f	\N	W-4KB4H8EP5J	0x37649b81cc444c0765f24085cC2D4176c5c3432A	sent	\N	\N	\N	\N	2027-01-02 12:30:46.506954+00	\N	\N	21000	\N	2027-01-02 12:30:46.517245+00	f	\N
withdrawal	evm	evm	0xEE8575635b3C3618a4D065c22f7FCD3ae3a4dC53	100000000000000000	56657177304	22499074416000	evm	f	\N	W-6E8VESGXYM	0x323cc50113F5ECc18646c5e83A69e928dea14bfA	queued	\N	\N	\N	\N	2027-01-02 12:30:46.611652+00	\N	\N	21000	\N	\N	f	\N
\.
COPY public.players (id, name, username, username_changed_at, language, topped_up_on, created_at, language_chosen, nameless, limits, break_until, denied, accepted_terms, accepted_terms_at, frozen) FROM stdin;
56657177304	Ann	u5ce9e71fd7	\N	en	2027-01-02	2027-01-02 12:30:38.297676+00	f	f	[]	\N	f	\N	\N	f
56657177305	Bob	u6396211666	\N	en	2027-01-02	2027-01-02 12:30:40.821753+00	f	f	[]	\N	f	\N	\N	f
\.
COPY public.postings (id, key, kind, ref, fingerprint, created_at) FROM stdin;
1	welcome:56657177304:2027-01-02	welcome		\\x4576e7c4fbdaaf56e133466a30d35eb0e25aeca0dc28655f553978a8473e4555	2027-01-02 12:30:38.297676+00
2	deposit:solana:AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD:4xYK4DeSUHvWUMRPC2Le1L3CNa785h8m3gSFmpephJmR4kmrav32tyBm7TTn4TqbHWHYaTk6kG12yVspJbLJJyoi	deposit	4xYK4DeSUHvWUMRPC2Le1L3CNa785h8m3gSFmpephJmR4kmrav32tyBm7TTn4TqbHWHYaTk6kG12yVspJbLJJyoi	\\x7cb73c8ffaa72fda1f2e904434c9b5e5b5d37edc70b8072b9229130c148abd14	2027-01-02 12:30:39.038471+00
3	deposit:evm:0x70997970C51812dc3A010C7d01b50e0d17dc79C8:after 0	deposit		\\x1950f5d149eb6ac5969d13ee8ded6268ea55fdd237d2e7a36cb57a1118934eb3	2027-01-02 12:30:40.7715+00
4	welcome:56657177305:2027-01-02	welcome		\\x6fd1e5f5b10e0ad1d5796783f5c928edeeca004efe27e4da43c22958f2c9263a	2027-01-02 12:30:40.821753+00
5	deposit:solana:CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k:576XWjK2ki5CZno5bnvBt6197R1pnH3Ck1r7QHv5Rhx7YXqWKQ1CLnqPhQT6DxA8cg6ojE7gzVykdkxyzr4cdKmY	deposit	576XWjK2ki5CZno5bnvBt6197R1pnH3Ck1r7QHv5Rhx7YXqWKQ1CLnqPhQT6DxA8cg6ojE7gzVykdkxyzr4cdKmY	\\xd6c035e8ddcfbdb40726687ebfc286845998dba35242f48f82ff4bedf0e4cb78	2027-01-02 12:30:41.297556+00
6	deposit:evm:0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC:after 0	deposit		\\x319793c8356fa43da2272d94b9c85fba6daee3150bfc59df49788a9a0f12b449	2027-01-02 12:30:43.097691+00
7	game:dice-sp2axr:1:56657177304	stake	dice-sp2axr	\\x428847f7744d1fd40ee387a3225437e485f090a94cdf5bdb45beac2c42104103	2027-01-02 12:30:43.139326+00
8	game:dice-sp2axr:2:56657177305	stake	dice-sp2axr	\\x03b3180a19e800ba59979ae100e0ecf124a8cd756849e0e0403be7d68c249797	2027-01-02 12:30:43.180528+00
9	game:dice-sp2axr:end	prize	dice-sp2axr	\\x0fd0493308d0bd582696f1817a4beb16f785ce278d0588cf1baf2d3b311cfc89	2027-01-02 12:30:43.2564+00
10	game:target-tbyqpr:3:56657177305	stake	target-tbyqpr	\\xff235373ca8c2709b7c48346b65f9638f21fd2f89b38db015f000e2a21425568	2027-01-02 12:30:44.591728+00
11	game:ruglette-5h7pxx:1:56657177304	stake	ruglette-5h7pxx	\\x52d23a73893a406208cfcd79f9d5535b98f254986bccf2333fb6ed7c5b3b6d1d	2027-01-02 12:30:44.606122+00
12	game:survivor-avnfdg:1:56657177304	stake	survivor-avnfdg	\\xe0129754407e687bbe249ebd6b27615dfe71e7c985b11cfbc65d80624779d764	2027-01-02 12:30:44.637464+00
13	game:dice-hk3qr8:1:56657177304	stake	dice-hk3qr8	\\x267789bbcbff942aaacee5e8d7c11b73d23167c2dbb8139ea13d21efdc20f416	2027-01-02 12:30:44.669573+00
14	game:dice-hk3qr8:2:56657177305	stake	dice-hk3qr8	\\xafd6123a812c222d5c0300a11417ed369fe8eca10739c4878406981cf951fbbe	2027-01-02 12:30:44.735515+00
15	game:ruglette-5h7pxx:2:56657177305	stake	ruglette-5h7pxx	\\xdf7af9ec3a1a1f17cc198da07a89b686bbf93bda0a2ccdefb60ed032f48af3a7	2027-01-02 12:30:46.039805+00
16	game:survivor-avnfdg:2:56657177305	stake	survivor-avnfdg	\\xd345d8276a4f4b5c90059d3e0e6966c65ba96c67ad511c95bead3f09023d82cd	2027-01-02 12:30:46.046552+00
17	payout:W-NZDX48KPTM	withdrawal	W-NZDX48KPTM	\\x4b9bdfb8fa5815c1cf4e554893ab87731a52a436549360f898bddc92321b0760	2027-01-02 12:30:46.250728+00
18	payout:W-GDHUBFWJEA	withdrawal	W-GDHUBFWJEA	\\x4d894e5ef900f377a42a8d5010a0da8d057b60a8bbc37fb9c8ffa694786ce3ed	2027-01-02 12:30:46.318973+00
19	payout:W-AWQE6PYJ6F	withdrawal	W-AWQE6PYJ6F	\\xb6786880d47288dd6a730fed0be2fe3a58666c402cba1e4a5d30e6c0fbbe6570	2027-01-02 12:30:46.375216+00
20	payout:W-N52YWDP5VC	withdrawal	W-N52YWDP5VC	\\xc3a4f58a629652b2ba93bbec5e6471ec14963f578e71c34152909f4e841faa66	2027-01-02 12:30:46.396612+00
21	payout:W-4KB4H8EP5J	withdrawal	W-4KB4H8EP5J	\\xdc0e22733f99eb0fd8bd20ef3ee2b3a34422f1d0c059fd9a11b609dccd6f9981	2027-01-02 12:30:46.506954+00
22	payout:W-6E8VESGXYM	withdrawal	W-6E8VESGXYM	\\xa0af98324dbd3f8fcee4e54468a13c44f4c3b8dd90f9dbda1444bf81b1431e25	2027-01-02 12:30:46.611652+00
\.
COPY public.prize_rules (user_id, asset_id, above, after_posting) FROM stdin;
\.
COPY public.questions (id, user_id, options, expires_at, answered_at) FROM stdin;
\.
COPY public.reserves (asset_id, owed, hot, unswept, cold, trouble, trouble_since, checked_at) FROM stdin;
solana:4XxrLXvougfP7iDSWBCR1T3NMYVh46s7g2yVav7jMN8e	0	0	0	0	\N	\N	2027-01-02 12:30:40.172758+00
solana	1000000000	10999989981	0	0	\N	\N	2027-01-02 12:30:40.174772+00
solana:7rDdJ4Tu5J9t1ecKQ5nzj4cZszKDm8AVVFDfAr7k19gm	0	0	0	0	\N	\N	2027-01-02 12:30:40.177366+00
evm	0	10000000000000000000	0	0	\N	\N	2027-01-02 12:30:40.207522+00
evm:0x82C7Ba3F48322830295572b26633d059E655ed49	0	0	0	0	\N	\N	2027-01-02 12:30:40.222671+00
\.
COPY public.saved_wallets (user_id, chain, address) FROM stdin;
\.
COPY public.sign_ins (digest, user_id, is_session, expires_at, notice) FROM stdin;
\.
COPY public.staff (user_id, name, role, created_at) FROM stdin;
\.
COPY public.stats (group_id, asset_id, user_id, games, wins, staked, paid) FROM stdin;
1	CHIP	56657177304	1	0	1000	0
1	CHIP	56657177305	1	1	1000	1600
\.
COPY public.strays (id, user_id, chain, address, token, decimals, amount, height, payout_id, created_at) FROM stdin;
\.
COPY public.target_setups (id, user_id, chat_id, topic, sealed_plan, used_at, touched_at) FROM stdin;
\.
COPY public.target_tippers (game_id, user_id) FROM stdin;
\.
COPY public.wakeups (id, workflow, workflow_id, payload, due_at) FROM stdin;
12	Target	target-tbyqpr	{"game_id":"target-tbyqpr","version":3,"stage":"playing","alarm":"remind","alarm_at":1798893074.5668774,"group_id":1,"asset":"CHIP","pot":"7 CHIP","players":[],"names":{}}	2027-01-02 12:30:52.591728+00
17	Dice	dice-hk3qr8	{"game_id":"dice-hk3qr8","version":4,"stage":"playing","alarm":"warn","alarm_at":1798893103.821403,"group_id":1,"asset":"SOL","pot":"0.2 SOL","players":[56657177304,56657177305],"names":{}}	2027-01-02 12:30:52.8199+00
18	Ruglette	ruglette-5h7pxx	{"game_id":"ruglette-5h7pxx","version":2,"stage":"closed","alarm":"draw","alarm_at":1798841600.0,"group_id":1,"asset":"CHIP","pot":"20 CHIP","players":[56657177304,56657177305],"names":{}}	2027-01-02 12:30:46.039805+00
19	Survivor	survivor-avnfdg	{"game_id":"survivor-avnfdg","version":2,"stage":"open","alarm":"close","alarm_at":1798893106.0488682,"group_id":2,"asset":"ETH","pot":"0.02 ETH","players":[56657177304,56657177305],"names":{}}	2027-01-02 12:30:46.046552+00
20	Payout	payout-W-NZDX48KPTM	"W-NZDX48KPTM"	2027-01-02 12:30:46.250728+00
21	Payout	payout-W-GDHUBFWJEA	"W-GDHUBFWJEA"	2027-01-02 12:30:46.318973+00
22	Payout	payout-W-AWQE6PYJ6F	"W-AWQE6PYJ6F"	2027-01-02 12:30:46.375216+00
23	Payout	payout-W-N52YWDP5VC	"W-N52YWDP5VC"	2027-01-02 12:30:46.396612+00
24	Payout	payout-W-4KB4H8EP5J	"W-4KB4H8EP5J"	2027-01-02 12:30:46.506954+00
25	Payout	payout-W-6E8VESGXYM	"W-6E8VESGXYM"	2027-01-02 12:30:46.611652+00
\.
COPY public.watches (asset_id, address, cursor) FROM stdin;
solana	AqynRZwvVqUPRwRJXvm6odUb3t93fDjnWe3p6BeuUFxD	{"slot":1055,"balance":0}
solana	CqMbRgMuEhQi9BUS8xP44Wk5nENm48FqJnfjEi4eNb1k	{"slot":1067,"balance":0}
evm	0x70997970C51812dc3A010C7d01b50e0d17dc79C8	{"balance":7962299719500,"received":1000000000000000000,"fell_at":0}
evm	0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC	{"balance":7067755789500,"received":1000000000000000000,"fell_at":0}
\.
COPY public.wins (game_id, user_id, username, amount, balance_before, balance_after) FROM stdin;
dice-sp2axr	56657177305	u6396211666	1600	99000	100600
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
