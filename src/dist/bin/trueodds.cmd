@echo off
rem Runs trueodds. TRUEODDS_OPTS holds options for Java, such as -Xmx8g.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -XX:+UseSerialGC -XX:MaxRAMPercentage=75 %TRUEODDS_OPTS% -jar "%~dp0..\lib\trueodds.jar" %*
exit /b %ERRORLEVEL%
