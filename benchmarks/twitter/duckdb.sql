COPY (
  SELECT r.region, p.product_id, created_at::DATE AS tweet_date,
         round(avg(coalesce(len(regexp_extract_all(lower(tweet_text),
                     '\b(love|great|excellent|happy|fast|good|best|amazing|reliable|recommend)\b'))
                 - len(regexp_extract_all(lower(tweet_text),
                     '\b(hate|awful|terrible|angry|slow|bad|worst|broken|faulty|refund)\b')), 0)), 3),
         total_sales, campaign, campaign_region
  FROM '${DATA_DIR}/tweets.csv' t
  JOIN '${DATA_DIR}/products.csv' p USING (product_name)
  JOIN '${DATA_DIR}/regions.csv' r USING (place)
  JOIN '${DATA_DIR}/campaigns.csv' c ON c.product_id = p.product_id AND c.region = r.region
  LEFT JOIN '${DATA_DIR}/sales.csv' s
    ON s.product_id = p.product_id AND s.region = r.region AND sale_date = created_at::DATE
  WHERE product_type <> 'accessory' AND campaign_region = 'North'
    AND created_at::DATE BETWEEN '2024-08-01' AND '2024-08-20'
  GROUP BY ALL ORDER BY ALL
) TO '${OUTPUT_DIR}/twitter-report.txt' (FORMAT CSV, HEADER, DELIMITER ';');
