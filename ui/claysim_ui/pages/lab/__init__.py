"""The Lab: the odds of any battle, before it is fought."""
