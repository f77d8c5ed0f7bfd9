@"%~dp0huddle.cmd" mpirun %*
