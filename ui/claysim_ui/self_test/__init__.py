"""`claysim --self-test`, which checks an installed copy."""
