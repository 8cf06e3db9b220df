-- Makes the role sentiglot_reader, which may read Sentiglot's tables and nothing more.
-- Run it with psql 15 or later, as the role that runs `sentiglot migrate`, with the new role's
-- password in READER_PASSWORD. Running it again changes only the password.
\set ON_ERROR_STOP on
\getenv password READER_PASSWORD
SELECT current_schema() AS schema \gset

SELECT 'CREATE ROLE sentiglot_reader'
WHERE NOT EXISTS (SELECT FROM pg_roles WHERE rolname = 'sentiglot_reader') \gexec
ALTER ROLE sentiglot_reader LOGIN PASSWORD :'password';

GRANT USAGE ON SCHEMA :"schema" TO sentiglot_reader;
GRANT SELECT ON ALL TABLES IN SCHEMA :"schema" TO sentiglot_reader;
-- For the tables of later migrations.
ALTER DEFAULT PRIVILEGES IN SCHEMA :"schema" GRANT SELECT ON TABLES TO sentiglot_reader;
