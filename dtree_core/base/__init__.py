"""What everything needs: errors, limits, files, colours and translations."""
