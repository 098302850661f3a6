"""What each game adds to the window: the `PARTS` of the package that is named by its ruleset's id."""
