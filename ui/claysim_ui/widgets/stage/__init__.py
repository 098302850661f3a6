"""Stages: the widgets that draw a battle's fighters."""
