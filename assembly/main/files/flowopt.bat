@echo off
rem Runs the flowopt command.
rem It picks the Java that Pan would. FLOWOPT_JAVA_OPTIONS adds to or overrides its flags.
setlocal
rem A folder may have been set with quotes around it.
for %%V in (PDI_HOME PENTAHO_JAVA_HOME JAVA_HOME JRE_HOME) do if defined %%V call :unquote %%V
set "PDI=%USERPROFILE%\data-integration"
if exist "%~dp0..\..\lib\kettle-engine*.jar" set "PDI=%~dp0..\.."
if defined PDI_HOME set "PDI=%PDI_HOME%"

rem In the order of set-pentaho-env.bat, from last to first, since each overrides those above it.
set "JAVA=java"
if defined JRE_HOME set "JAVA=%JRE_HOME%\bin\java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
for %%B in (..\..\java ..\..\jre ..\java ..\jre java jre) do if exist "%PDI%\%%B\bin\java.exe" set "JAVA=%PDI%\%%B\bin\java"
if defined PENTAHO_JAVA_HOME set "JAVA=%PENTAHO_JAVA_HOME%\bin\java"

rem Only these two compute for long enough to repay the optimizing compiler.
set "JIT=-XX:TieredStopAtLevel=1"
if "%~1"=="solve" set "JIT="
if "%~1"=="scan" set "JIT="

"%JAVA%" -Xmx512m -XX:+UseSerialGC -XX:-UsePerfData %JIT% %FLOWOPT_JAVA_OPTIONS% -cp "%~dp0*;%~dp0lib\*" flowopt.cli.Main %*
exit /b %ERRORLEVEL%

:unquote
for /f "tokens=1* delims==" %%A in ('set %1') do if /i "%%A"=="%1" set "%1=%%~B"
exit /b
