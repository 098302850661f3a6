"""The parts of the Campaigns page that belong to one group: its party, log, rules and awards."""
