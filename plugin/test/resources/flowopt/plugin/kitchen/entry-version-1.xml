<entry>
  <name>Tune the orders</name>
  <type>FlowoptOptimize</type>
  <format_version>1</format_version>
  <location>repository</location>
  <transformation>/etl/${FLOW}</transformation>
  <costs>log</costs>
  <costs_file>/var/log/R&amp;D.log</costs_file>
  <optimizer>swap</optimizer>
  <check>N</check>
  <result>/etl/fast</result>
  <report>/srv/report.html</report>
</entry>
