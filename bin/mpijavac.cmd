@"%~dp0huddle.cmd" mpijavac %*
