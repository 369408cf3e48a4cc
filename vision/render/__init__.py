"""Draws dice. The demo tray, the tests and all training data come from here.

Space is right-handed: x right, y down, z into the table, so "up" is -z. One unit is one pixel
on the table at the picture's centre. Colours are BGR floats from 0 to 1.
"""
