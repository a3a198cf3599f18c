<?xml version="1.0" encoding="UTF-8"?>
<Configuration>
  <Loggers>
    <Root level="off"/>
  </Loggers>
</Configuration>
