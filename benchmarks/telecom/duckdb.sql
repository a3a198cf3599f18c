COPY (
  SELECT DISTINCT ON (call_id) call_id, subscriber, started_at, seconds, n.network, zone,
         seconds * cents_per_minute // 60
  FROM '${DATA_DIR}/calls.csv' c
  JOIN '${DATA_DIR}/networks.csv' n ON upper(trim(c.network)) = n.network
  WHERE zone <> 'home' AND seconds > 0
  ORDER BY call_id
) TO '${OUTPUT_DIR}/telecom-roaming.txt' (FORMAT CSV, HEADER, DELIMITER ';');
