@echo off
rem Runs trueodds. TRUEODDS_OPTS holds options for Java, such as -Xmx8g.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"

rem Java takes one collector, so ours gives way to the user's.
set "COLLECTOR=-XX:+UseSerialGC"
if not defined TRUEODDS_OPTS if not defined JAVA_TOOL_OPTIONS if not defined _JAVA_OPTIONS if not defined JDK_JAVA_OPTIONS goto run
"%JAVA%" %COLLECTOR% %TRUEODDS_OPTS% -version >nul 2>&1
if errorlevel 1 set "COLLECTOR="

:run
rem A Java that cannot start exits 1, which means that a check failed. The offset tells them apart.
"%JAVA%" %COLLECTOR% -XX:MaxRAMPercentage=75 %TRUEODDS_OPTS% -Dtrueodds.exitOffset=64 -jar "%~dp0..\lib\trueodds.jar" %*
set "CODE=%ERRORLEVEL%"
set /a "OWN=CODE - 64"
if %CODE% geq 64 if %CODE% leq 107 exit /b %OWN%
if %CODE% equ 130 if not "%~1"=="check" exit /b 130
echo trueodds: Java did not run to its end, and gave exit code %CODE%; it needs JDK 17 or later, and options that it accepts 1>&2
rem In a checker's protocols, 1 and 2 would blame the contestant.
if "%~1"=="check" exit /b 3
exit /b 2
