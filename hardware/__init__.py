"""Cameras and panels. Libraries that exist only on a Pi are imported where they are used."""
