-- The tables of insurance-claims.ktr. Run it with psql, in the folder that holds the CSV files.
CREATE TABLE policies (
  policy_id bigint PRIMARY KEY,
  plan varchar(1) NOT NULL,
  deductible integer NOT NULL,
  copay_percent integer NOT NULL
);
CREATE TABLE providers (
  provider_id bigint PRIMARY KEY,
  network varchar(3) NOT NULL,
  specialty varchar(20) NOT NULL
);
\copy policies FROM 'policies.csv' CSV HEADER
\copy providers FROM 'providers.csv' CSV HEADER
ANALYZE;
