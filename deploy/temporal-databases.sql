-- Run by Postgres at its first start. Temporal gets a role of its own, which cannot open the ledger.
\set password `cat /run/secrets/temporal_password`
CREATE ROLE temporal LOGIN PASSWORD :'password';
CREATE DATABASE temporal OWNER temporal;
CREATE DATABASE temporal_visibility OWNER temporal;
REVOKE CONNECT ON DATABASE croupier FROM PUBLIC;
