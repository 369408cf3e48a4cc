"""Renders scenes, trains both networks and exports them. Run it as `python -m training`."""
