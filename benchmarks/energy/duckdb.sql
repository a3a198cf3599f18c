COPY (
  SELECT district, tariff_name, month(read_at) AS month, count(watt_hours), sum(watt_hours),
         sum(watt_hours * cents_per_kwh)
  FROM '${DATA_DIR}/readings.csv'
  JOIN '${DATA_DIR}/meters.csv' ON meter_id = meter_no
  JOIN '${DATA_DIR}/tariffs.csv' ON tariff = tariff_code
  WHERE quality = 'actual' AND customer_type = 'household'
  GROUP BY ALL ORDER BY ALL
) TO '${OUTPUT_DIR}/energy-usage.txt' (FORMAT CSV, HEADER, DELIMITER ';');
