"""Sets Claysim up and runs it for launch.py. Nothing is installed yet, so it imports only the standard library."""
