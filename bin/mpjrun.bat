@java -jar "%~dp0..\lib\starter.jar" %*
