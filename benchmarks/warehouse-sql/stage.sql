CREATE UNLOGGED TABLE stage_products (
  n BIGSERIAL, sku TEXT, product_name TEXT, category TEXT, list_price FLOAT8);
CREATE UNLOGGED TABLE stage_customers (
  n BIGSERIAL, customer_no TEXT, customer_name TEXT, city TEXT, segment TEXT, changed_on TIMESTAMP);
CREATE UNLOGGED TABLE stage_rates (currency TEXT, rate_date DATE, rate FLOAT8);
CREATE UNLOGGED TABLE stage_orders (
  n BIGSERIAL, order_no BIGINT, ordered_on DATE, customer_no TEXT, sku TEXT, quantity INTEGER,
  unit_price FLOAT8, currency TEXT, channel TEXT, payment TEXT);
CREATE UNLOGGED TABLE stage_shipments (order_no BIGINT, shipped_on DATE, carrier TEXT);
CREATE UNLOGGED TABLE stage_cancellations (order_no BIGINT);
