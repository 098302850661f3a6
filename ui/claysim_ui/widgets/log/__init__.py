"""The log widget, used for a battle's log, a hero's journal and the Dice page's history."""
