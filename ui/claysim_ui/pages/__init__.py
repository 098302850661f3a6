"""The window's pages. They reach each other only through routes."""
