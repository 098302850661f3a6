"""The battle page: a stage, the tray, the log and the action bar, for any ruleset."""
