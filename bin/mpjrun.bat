@"%~dp0huddle.cmd" mpjrun %*
