"""The Roster page: a list of sheets, and the editor of one."""
