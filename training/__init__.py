"""Renders scenes, trains the networks and exports them. Run it as `python -m training`."""
