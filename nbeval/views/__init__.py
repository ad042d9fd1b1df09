"""What to show, as plain data. The browser and matplotlib paint it; neither decides anything."""
