"""For those who are away: their alerts, and their days off."""
