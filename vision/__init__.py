"""Pixels to readings, and frames to tray events. Pictures are 8-bit BGR, as in OpenCV."""
