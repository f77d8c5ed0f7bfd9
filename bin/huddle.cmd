@echo off
rem The huddle command. Its variables have a prefix, so that they change none that the ranks inherit.
setlocal
set "HUDDLE_HOME=%~dp0.."
set "HUDDLE_JAVA=java"
if defined JAVA_HOME set "HUDDLE_JAVA=%JAVA_HOME:"=%\bin\java"

set HUDDLE_BUILD="%HUDDLE_HOME%\cli\src\checkout\java\BuildIfStale.java"
if exist "%HUDDLE_HOME%\cli\target\checkout\BuildIfStale.class" set HUDDLE_BUILD=-cp "%HUDDLE_HOME%\cli\target\checkout" BuildIfStale
if not exist "%HUDDLE_HOME%\cli\pom.xml" goto built
"%HUDDLE_JAVA%" -XX:TieredStopAtLevel=1 %HUDDLE_BUILD% "%HUDDLE_HOME%" <nul >&2
if errorlevel 1 exit /b 1

:built
set HUDDLE_ARCHIVE=
if exist "%HUDDLE_HOME%\lib\archives\launcher.args" set HUDDLE_ARCHIVE="@%HUDDLE_HOME%\lib\archives\launcher.args"
"%HUDDLE_JAVA%" %HUDDLE_ARCHIVE% "@%HUDDLE_HOME%\config\launcher.args" -Dhuddle.script=cmd -jar "%HUDDLE_HOME%\lib\huddle-cli.jar" %*
exit /b %ERRORLEVEL%
