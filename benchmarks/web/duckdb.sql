CREATE TABLE seen AS
SELECT * FROM (
  SELECT logged_at, client, status, bytes, split_part(request, ' ', 1) AS method,
         split_part(split_part(request, ' ', 2), '?', 1) AS path,
         CASE WHEN regexp_matches(lower(agent), 'bot|crawler|spider|curl') THEN 'robot'
              WHEN contains(lower(agent), 'firefox') THEN 'Firefox'
              WHEN contains(lower(agent), 'chrome') THEN 'Chrome'
              WHEN contains(lower(agent), 'safari') THEN 'Safari'
              ELSE 'other' END AS browser
  FROM read_csv(['${DATA_DIR}/access-1.csv', '${DATA_DIR}/access-2.csv'])
) WHERE browser <> 'robot' AND NOT starts_with(path, '/static/');

COPY (SELECT logged_at, client, method, path, status FROM seen WHERE status >= 400)
TO '${OUTPUT_DIR}/web-errors.txt' (FORMAT CSV, HEADER, DELIMITER ';');

COPY (SELECT path, browser, count(bytes), sum(bytes) FROM seen WHERE status < 400 GROUP BY ALL ORDER BY ALL)
TO '${OUTPUT_DIR}/web-page-views.txt' (FORMAT CSV, HEADER, DELIMITER ';');
