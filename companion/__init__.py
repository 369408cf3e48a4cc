"""The Table and its log, and what a tray event or a button press means right now."""
