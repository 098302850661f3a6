"""Painted charts. Each can be read value by value, with the pointer or the arrow keys."""
