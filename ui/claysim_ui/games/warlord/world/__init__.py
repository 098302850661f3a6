"""The whole game in the window: its board, its stage, and the dialog that starts it."""
