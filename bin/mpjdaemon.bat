@echo huddle: there are no daemons to start or stop. mpjrun.bat runs every rank on this machine.
