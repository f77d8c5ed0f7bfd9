@echo off
rem The huddle command. Unlike the shell script, it neither builds lib\ nor makes class archives.
setlocal
set "HUDDLE_JAVA=java"
if defined JAVA_HOME set "HUDDLE_JAVA=%JAVA_HOME%\bin\java"
if not exist "%~dp0..\lib\starter.jar" (
  echo huddle: lib\ has not been built. Run: mvn package -Dquick 1>&2
  exit /b 1
)
"%HUDDLE_JAVA%" -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp "%~dp0..\lib\starter.jar" dev.huddlempi.cli.Main %*
exit /b %ERRORLEVEL%
