-- The whole job from its staged extracts. Unlike the job, it needs an empty warehouse.
INSERT INTO dim_product (sku, product_name, category, list_price)
SELECT sku, product_name, category, list_price
FROM (SELECT DISTINCT ON (sku) *, min(n) OVER (PARTITION BY sku) AS first_n
      FROM stage_products ORDER BY sku, n DESC) latest
ORDER BY first_n;

INSERT INTO dim_customer (customer_key, version) VALUES (0, 1);
INSERT INTO dim_customer
SELECT row_number() OVER (ORDER BY n),
       row_number() OVER w,
       CASE WHEN row_number() OVER w = 1 THEN TIMESTAMP '1900-01-01' ELSE changed_on END,
       coalesce(lead(changed_on) OVER w, TIMESTAMP '2199-12-31 23:59:59.999'),
       customer_no, last_name, city, segment
FROM (SELECT *,
             (city, segment) IS DISTINCT FROM (lag(city) OVER w, lag(segment) OVER w) AS changed,
             first_value(customer_name) OVER (PARTITION BY customer_no ORDER BY n DESC) AS last_name
      FROM stage_customers WINDOW w AS (PARTITION BY customer_no ORDER BY n)) versions
WHERE changed
WINDOW w AS (PARTITION BY customer_no ORDER BY n);

INSERT INTO exchange_rate SELECT * FROM stage_rates;

INSERT INTO dim_order_type
SELECT row_number() OVER (ORDER BY min(n)), channel, payment, currency
FROM stage_orders GROUP BY channel, payment, currency;

ANALYZE stage_orders, stage_shipments, stage_cancellations, dim_product, dim_customer, dim_order_type;

INSERT INTO fact_sales
WITH rates AS MATERIALIZED (
  SELECT currency, ordered_on,
         (SELECT rate FROM exchange_rate r
          WHERE r.currency = d.currency AND r.rate_date <= d.ordered_on
          ORDER BY rate_date DESC LIMIT 1) AS rate
  FROM (SELECT DISTINCT currency, ordered_on FROM stage_orders) d)
SELECT o.order_no, o.ordered_on, coalesce(p.product_key, 0), coalesce(c.customer_key, 0),
       t.order_type_key, o.quantity, o.unit_price * o.quantity * r.rate::FLOAT8, s.shipped_on, s.carrier
FROM stage_orders o
JOIN dim_order_type t USING (channel, payment, currency)
JOIN rates r USING (currency, ordered_on)
LEFT JOIN dim_product p USING (sku)
LEFT JOIN dim_customer c
  ON c.customer_no = o.customer_no AND c.date_from <= o.ordered_on AND o.ordered_on < c.date_to
LEFT JOIN stage_shipments s USING (order_no)
WHERE NOT EXISTS (SELECT FROM stage_cancellations x WHERE x.order_no = o.order_no);

DROP TABLE stage_products, stage_customers, stage_rates, stage_orders, stage_shipments, stage_cancellations;
