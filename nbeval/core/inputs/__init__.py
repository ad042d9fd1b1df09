"""From whatever users hand in to checked, encoded rows. `reading` is the way in."""
