@echo off
rem Runs the flowopt command.
rem JAVA_HOME picks the JVM, and FLOWOPT_JAVA_OPTIONS adds to or overrides its flags.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

rem Only these two compute for long enough to repay the optimizing compiler.
set "JIT=-XX:TieredStopAtLevel=1"
if "%~1"=="solve" set "JIT="
if "%~1"=="scan" set "JIT="

"%JAVA%" -Xmx512m -XX:+UseSerialGC -XX:-UsePerfData %JIT% %FLOWOPT_JAVA_OPTIONS% -cp "%~dp0*;%~dp0lib\*" flowopt.cli.Main %*
exit /b %ERRORLEVEL%
