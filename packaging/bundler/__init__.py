"""Freezes the app for build.py, then builds and tests each system's download."""
