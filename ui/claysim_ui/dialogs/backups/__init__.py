"""The dialog that lists backups and restores them."""
